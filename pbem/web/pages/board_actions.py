"""What can be posted from a board's page."""

import re
from collections.abc import Callable

from starlette.responses import Response

from pbem.club import access
from pbem.club.actors import SeenBoard
from pbem.club.boards import turns
from pbem.commands.play import MOVE_WORDS
from pbem.dispatch.reply import Reply
from pbem.errors import Code, Refusal
from pbem.games.registry import AnyGame
from pbem.language import phrases
from pbem.language.kinds import Numbered, read_move
from pbem.store.offers import OfferKind
from pbem.web.game_faults import noting
from pbem.web.pages import board, coaching
from pbem.web.pages.finding import board_named, look
from pbem.web.pages.moving import Place, typed_line, typed_move
from pbem.web.refusals import NotFound
from pbem.web.rendering import go_to
from pbem.web.visit import Visit, number_in


def _seen(visit: Visit, number: int) -> SeenBoard:
    revision, offer = number_in(visit.field("revision")), number_in(visit.field("offer"))
    return SeenBoard(number, -1 if revision is None else revision, offer or 0)


def _back(visit: Visit, number: int, reply: Reply, said: str = "") -> Response:
    """The query of the form's address has any move or line that was being built."""
    page = f"/boards/{number}?{visit.http.url.query}".removesuffix("?")
    return go_to(visit, page, " ".join([said, *reply.feedback]).strip())


def _move_in(visit: Visit, game: AnyGame, field: str) -> Numbered:
    move = read_move(typed_move(game, visit.field(field)))
    if not isinstance(move, Numbered):
        raise Refusal(Code.UNREADABLE_MOVE, "Type a move in the box first.")
    return move


def _play(visit: Visit, number: int, game: AnyGame, move: Numbered | None = None) -> Response:
    values = {"BOARD": number, "MOVE[#N]": move or _move_in(visit, game, "move")}
    body = visit.field("comment")
    reply = visit.do("move", game, values, body=body, seen=_seen(visit, number))
    return _back(visit, number, reply)


def _is_draw(text: str) -> bool:
    asked = rf"((i )?(offer|propose) )?(draw|{phrases.pattern('draw')})[?!. ]*"
    return bool(re.fullmatch(asked, " ".join(text[:100].split()), re.IGNORECASE))


def _type(visit: Visit, number: int, game: AnyGame) -> Response:
    """A word acts at once, but resigning asks first. A move is shown before it is played."""
    move, place = _move_in(visit, game, "typed"), Place(number)
    if move.text == "resign":
        return go_to(visit, place.link(ask="resign"))
    if move.text in MOVE_WORDS:
        return _play(visit, number, game, move)
    if _is_draw(visit.field("typed")) and not game.looks_like_move(move.text):
        offer = visit.club.store.offers.on(number)
        is_offered = offer and offer.kind == OfferKind.DRAW and visit.me.id not in offer.agreed
        return _play(visit, number, game, Numbered("accept" if is_offered else "propose", None))
    position, _ = look(visit, number, game)
    access.check_playing(position, visit.me)
    turns.check_turn(position, visit.me)
    turns.check_number(position, move.number)
    with noting(visit.club, number, "its page"):
        spelling = game.write_move(position.state, turns.read_move(position, move.text))
    return go_to(visit, place.link(revision=visit.field("revision"), move=spelling))


def _keep_line(visit: Visit, number: int, game: AnyGame) -> Response:
    """If the line starts with the player's own move, that is played."""
    line, seen = typed_line(visit.field("line")), _seen(visit, number)
    if len(line) % 2:
        values = {"BOARD": number, "MOVE[#N]": Numbered(line[0], None)}
        body = f"if {' '.join(line[1:])}" if line[1:] else ""
        reply = visit.do("move", game, values, body=body, seen=seen)
        if visit.data("plans", game, {"BOARD": number})["plans"]:
            # The page shows them for as long as they stand, which may be only a moment.
            reply = reply._replace(feedback=[])
        return _back(visit, number, reply)
    moves = {"BOARD": number, "MOVE[#N]": [Numbered(move, None) for move in line]}
    return _back(visit, number, visit.do("if", game, moves, seen=seen))


def _queue(visit: Visit, number: int, game: AnyGame) -> Response:
    values = {"BOARD": number, "MOVE[#N]": _move_in(visit, game, "queued")}
    if look(visit, number, game)[0].mover == visit.me:
        raise Refusal(Code.YOUR_TURN, "It is your turn now, so that move was not queued.")
    return _back(visit, number, visit.do("queue", game, values, seen=_seen(visit, number)))


def _clear_plan(visit: Visit, number: int, game: AnyGame) -> Response:
    """A line, or else the queued move."""
    none, seen = Numbered("none", None), _seen(visit, number)
    if line := typed_line(visit.field("line")):
        moves = [none, *(Numbered(move, None) for move in line)]
        reply = visit.do("if", game, {"BOARD": number, "MOVE[#N]": moves}, seen=seen)
        return _back(visit, number, reply, "That line is cleared.")
    reply = visit.do("queue", game, {"BOARD": number, "MOVE[#N]": none}, seen=seen)
    return _back(visit, number, reply, "Your queued move is cleared.")


def _chat(visit: Visit, number: int, game: AnyGame) -> Response:
    reply = visit.do("chat", game, {"BOARD": number}, body=visit.field("text"))
    return _back(visit, number, reply)


def _send(visit: Visit, number: int, game: AnyGame) -> Response:
    return _back(visit, number, visit.do("send", game, {"BOARD": number}))


def _note(visit: Visit, number: int, game: AnyGame) -> Response:
    reply = visit.do("note", game, {"BOARD": number}, body=visit.field("note") or "none")
    is_kept = reply.data and reply.data["note"]
    return _back(visit, number, reply, f"Your note is {'kept' if is_kept else 'cleared'}.")


def _rematch(visit: Visit, number: int, game: AnyGame) -> Response:
    """If the opponent was quicker, theirs will do."""
    for begun in access.numbered_boards(
        visit.viewer, [visit.club.store.notices.rematch_of(number)]
    ):
        if begun.to_move:
            return go_to(visit, f"/boards/{begun.number}")
    reply = visit.do("rematch", game, {"BOARD": number})
    assert reply.position
    return _back(visit, reply.position.board.number, reply)


def _more_time(visit: Visit, number: int, game: AnyGame) -> Response:
    values = {"BOARD": number, "WORDS": [visit.field("days")]}
    return _back(visit, number, visit.do("moretime", game, values, seen=_seen(visit, number)))


def _subscribe(visit: Visit, number: int, game: AnyGame) -> Response:
    reply = visit.do("subscribe", game, {"BOARDS": [number]})
    return _back(visit, number, reply, "Each position of this board will be mailed to you.")


def _unsubscribe(visit: Visit, number: int, game: AnyGame) -> Response:
    reply = visit.do("unsubscribe", game, {"BOARDS": [number]})
    return _back(visit, number, reply, "You have stopped watching this board.")


_Action = Callable[[Visit, int, AnyGame], Response]
_ACTIONS: dict[str, _Action] = {
    "type": _type,
    "line": _keep_line,
    "queue": _queue,
    "clear": _clear_plan,
    "chat": _chat,
    "send": _send,
    "note": _note,
    "rematch": _rematch,
    "moretime": _more_time,
    "subscribe": _subscribe,
    "unsubscribe": _unsubscribe,
}


def _run(visit: Visit, action: _Action) -> Response:
    number, game = board_named(visit)
    try:
        return action(visit, number, game)
    except Refusal as error:
        return board.show(visit, error)


def move(visit: Visit) -> Response:
    return _run(visit, _play)


def hint(visit: Visit) -> Response:
    return _run(visit, coaching.hint)


def review(visit: Visit) -> Response:
    return _run(visit, coaching.ask_for_review)


def act(visit: Visit) -> Response:
    if not (action := _ACTIONS.get(visit.http.path_params["action"])):
        raise NotFound("There is no such page here.")
    return _run(visit, action)
