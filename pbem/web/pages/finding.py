"""The board or game that a page's address names, and the players that a field does."""

from collections.abc import Sequence

from pbem.club import access
from pbem.club.model.position import Position
from pbem.commands.for_pages import LOOK
from pbem.dispatch.reply import Reply
from pbem.errors import Code, Refusal
from pbem.games import load_game
from pbem.games.registry import AnyGame, is_game
from pbem.language.kinds import Numbered
from pbem.language.words import listed, plain, split
from pbem.web.game_faults import noting
from pbem.web.refusals import FieldError, NotFound
from pbem.web.visit import Visit, number_in


def game_named(visit: Visit, name: str | None = None) -> AnyGame:
    name = (visit.http.path_params["game"] if name is None else name).lower()
    if not is_game(name):
        raise NotFound("There is no such game here.")
    with noting(visit.club, name, "loading it"):
        return load_game(name)


def board_named(visit: Visit) -> tuple[int, AnyGame]:
    number = number_in(visit.http.path_params["number"])
    if not number:
        raise NotFound("There is no such board.")
    board = access.find_board(visit.viewer, number)
    if not is_game(board.game):
        raise Refusal(
            Code.UNKNOWN_GAME, "That board's game is not installed here. The board is safe."
        )
    return board.number, game_named(visit, board.game)


def name_of(visit: Visit, userid: str) -> str:
    return access.shown_names(visit.viewer).get(userid, userid)


def userids_typed(visit: Visit, field: str, most: int = 500) -> list[str]:
    """Between commas stands a real name that the visitor may know, or any number of userids.

    `most` is in characters.
    """
    userids = []
    for part in visit.field(field)[:most].split(","):
        words, found = [plain(word) for word in split(part)], access.named(visit.viewer, part)
        if len(words) == 1 and access.listed_player(visit.viewer, words[0]):
            found = []
        if found[1:]:
            names = access.shown_names(visit.viewer)
            raise FieldError(field, f"Do you mean {listed((names[u] for u in found), 'or')}?")
        userids += found or words
    return userids


def look(
    visit: Visit, number: int, game: AnyGame, at: int | None = None, line: Sequence[str] = ()
) -> tuple[Position, int | None]:
    """The position, if the visitor may see it, and the seat whose hand they may see."""
    values = {"BOARD[#N]": Numbered(str(number), at), "MOVE[#N]": [Numbered(m, None) for m in line]}
    reply: Reply = visit.do(LOOK, game, values)
    assert reply.position
    return reply.position, reply.hand
