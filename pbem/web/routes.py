"""Which view answers which request, and what it needs first."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from starlette.responses import JSONResponse, Response

from pbem.web import programs
from pbem.web.commands import command
from pbem.web.pages import (
    accounts,
    board,
    board_actions,
    class_lists,
    classroom,
    exercises,
    files,
    front,
    games,
    groups,
    help,
    play_now,
    players,
    projector,
    refereeing,
    seeks,
    settings,
    slips,
    teaching,
    tournaments,
    unsubscribing,
)
from pbem.web.visit import Visit


class Route(NamedTuple):
    method: str
    path: str
    view: Callable[[Visit], Response]
    needs_login: bool = False
    pool: str = "pages"  # what may take long stays out of the way of the rest
    needs_our_form: bool = True  # for a POST, which another site could make a browser send


def _health(visit: Visit) -> Response:
    """Anyone can ask, so it names each problem's topic and leaves the rest to `doctor`."""
    club = visit.home.club()
    outbox, topics = club.store.outbox, [p.topic for p in club.store.problems.standing(club.now)]
    health = {"ok": True, "waiting": outbox.waiting(), "relay_fault": outbox.has_relay_fault()}
    is_strict = "strict" in visit.query
    return JSONResponse(health | {"problems": topics}, 503 if is_strict and topics else 200)


ROUTES = [
    Route("GET", "/", front.show),
    Route("GET", "/next", front.next_board, True),
    Route("POST", "/seen", front.clear_news, True),
    Route("POST", "/play", play_now.start),
    Route("GET", "/games", games.index),
    Route("GET", "/games/{game}", games.show),
    Route("POST", "/games/{game}", games.challenge, True),
    Route("GET", "/games/{game}/picture.svg", files.game_picture, pool="pictures"),
    Route("GET", "/games/{game}/sheet.pdf", files.sheet, pool="commands"),
    Route("GET", "/games/{game}/lessons", partial(exercises.show, "lesson")),
    Route("GET", "/games/{game}/lessons/{id}", partial(exercises.show, "lesson")),
    Route("POST", "/games/{game}/lessons/{id}", partial(exercises.answer, "lesson")),
    Route("GET", "/games/{game}/puzzles", partial(exercises.show, "puzzle")),
    Route("GET", "/games/{game}/puzzles/{id}", partial(exercises.show, "puzzle")),
    Route("POST", "/games/{game}/puzzles/{id}", partial(exercises.answer, "puzzle")),
    Route("GET", "/boards", front.all_boards),
    Route("GET", "/boards/{number}.json", programs.board),
    Route("GET", "/boards/{number}", board.show),
    Route("POST", "/boards/{number}", board_actions.move, True),
    Route("GET", "/boards/{number}/picture.svg", files.board_picture, pool="pictures"),
    Route("GET", "/boards/{number}/picture.png", files.shared_picture, pool="pictures"),
    Route("GET", "/boards/{number}/record.txt", files.record, pool="commands"),
    Route("POST", "/boards/{number}/hint", board_actions.hint, True, "commands"),
    Route("POST", "/boards/{number}/review", board_actions.review, pool="commands"),
    Route("POST", "/boards/{number}/referee", refereeing.decide, True),
    Route("POST", "/boards/{number}/{action}", board_actions.act, True),
    Route("GET", "/players", players.index),
    Route("GET", "/players/{userid}", players.show),
    Route("POST", "/players/{userid}", players.block, True),
    Route("GET", "/standings", players.standings),
    Route("GET", "/standings/{game}", players.standings),
    Route("GET", "/seeks", seeks.show),
    Route("POST", "/seeks", seeks.act, True),
    Route("GET", "/tournaments", tournaments.index),
    Route("POST", "/tournaments", tournaments.open_one, True),
    Route("GET", "/tournaments/{name}", tournaments.show),
    Route("GET", "/tournaments/{name}/projector", projector.of_tournament),
    Route("GET", "/tournaments/{name}/pairs", refereeing.choose_pairs, True),
    Route("POST", "/tournaments/{name}/pairs", refereeing.start_pairs, True),
    Route("POST", "/tournaments/{name}/referee/{action}", refereeing.act, True),
    Route("POST", "/tournaments/{name}/{action}", tournaments.act, True),
    Route("GET", "/groups", groups.index, True),
    Route("POST", "/groups", groups.make, True),
    Route("GET", "/groups/{name}", teaching.show, True),
    Route("POST", "/groups/{name}", teaching.start, True),
    Route("POST", "/groups/{name}/lesson/{action}", teaching.act, True),
    Route("GET", "/groups/{name}/pairs", teaching.choose_pairs, True),
    Route("POST", "/groups/{name}/pairs", teaching.start_pairs, True, "commands"),
    Route("GET", "/groups/{name}/children", groups.children, True),
    Route("GET", "/groups/{name}/progress.csv", groups.progress_file, True),
    Route("GET", "/groups/{name}/settings", groups.settings, True),
    Route("GET", "/groups/{name}/list", class_lists.form, True),
    Route("POST", "/groups/{name}/list", class_lists.act, True, "commands"),
    Route("GET", "/groups/{name}/slips", slips.show, True),
    Route("POST", "/groups/{name}/slips", slips.renew, True, "commands"),
    Route("POST", "/groups/{name}/slip", slips.renew_one, True, "commands"),
    Route("GET", "/groups/{name}/slips.pdf", slips.pdf, True, "commands"),
    Route("POST", "/groups/{name}/{action}", groups.act, True, "commands"),
    Route("GET", "/groups/{name}/projector", projector.of_group, True),
    Route("GET", "/classroom", classroom.welcome),
    Route("POST", "/classroom", classroom.enter),
    Route("GET", "/help", help.show),
    Route("GET", "/help/{topic}", help.show),
    Route("GET", "/login", accounts.login_form),
    Route("POST", "/login", accounts.log_in),
    Route("POST", "/logout", accounts.log_out),
    Route("GET", "/signup", accounts.signup_form),
    Route("POST", "/signup", accounts.sign_up),
    Route("GET", "/forgot", accounts.forgot_form),
    Route("POST", "/forgot", accounts.forgot),
    Route("GET", "/reset", accounts.reset_form),
    Route("POST", "/reset", accounts.reset),
    Route("GET", "/confirm", accounts.confirm_form),
    Route("POST", "/confirm", accounts.confirm),
    Route("GET", "/unsubscribe", unsubscribing.ask),
    Route("POST", "/unsubscribe", unsubscribing.unsubscribe, needs_our_form=False),
    Route("GET", "/settings", settings.show, True),
    Route("POST", "/settings", settings.change, True),
    Route("GET", "/turns", programs.turns),
    Route("POST", "/command", command, pool="commands", needs_our_form=False),
    Route("GET", "/healthz", _health, pool="health"),
]
