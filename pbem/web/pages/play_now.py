"""One tap from a page to a game against robot-easy, with or without an account."""

from starlette.responses import Response

from pbem.club import access
from pbem.commands.play_now import PLAY_NOW
from pbem.web.pages.finding import game_named
from pbem.web.rendering import go_to
from pbem.web.visit import Visit


def start(visit: Visit) -> Response:
    """A guest has no list of boards, so is led back to a game that they have left unfinished."""
    game = game_named(visit, visit.field("game"))
    if visit.guest:
        visit.act_as_guest()
        if live := access.select_boards(visit.viewer, game.name, [visit.guest], "active"):
            return go_to(visit, f"/boards/{live[-1].number}")
    position = visit.do(PLAY_NOW, game).position
    assert position
    if not visit.player:
        visit.set_player(position.seated[0])
    return go_to(visit, f"/boards/{position.board.number}")
