"""Hints, and a review along a board's replay."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

from starlette.responses import Response

from pbem.club import access
from pbem.club.boards import turns
from pbem.club.coaching import reviews
from pbem.club.coaching.hints import rings
from pbem.club.model.position import Position
from pbem.commands.for_pages import MOST_TRIED, can_be_tried
from pbem.dispatch.game_verbs import forms_of
from pbem.drawing import Shape
from pbem.drawing.time_limit import in_time
from pbem.games import Display
from pbem.games.registry import AnyGame
from pbem.language.table import Form
from pbem.robots.reasons import THREATS_MADE, ReasonKind
from pbem.robots.verdicts import Verdict
from pbem.web import coordinates
from pbem.web.pages.finding import look
from pbem.web.pages.moving import Place, typed_line
from pbem.web.rendering import go_to
from pbem.web.visit import Visit
from pbem.web.wording import prose_of

_VERDICTS = {
    Verdict.WINNING: "keeps a win",
    Verdict.DRAWING: "keeps the draw",
    Verdict.SOUND: "is sound",
    Verdict.MISTAKE: "is a mistake",
    Verdict.MISSED_WIN: "misses a win",
    Verdict.LOSING: "loses the game",
    Verdict.ALREADY_LOST: "is from a position that was already lost",
}
_MARKS = {Verdict.MISTAKE: "?", Verdict.MISSED_WIN: "?", Verdict.LOSING: "??"}


class Review(NamedTuple):
    turning_point: int | None
    marks: dict[int, str]  # by move number
    remark: str  # on the move that led to the position shown
    lines: list[tuple[str, str]]  # each link's words and address


def _own_hint(game: AnyGame) -> Form | None:
    return next((f for f in forms_of(game) if f.name == "hint" and f.needs_login), None)


def has_hint(visit: Visit, position: Position) -> bool:
    """For the player to move."""
    if _own_hint(position.game):
        return not access.why_no_verb(visit.club, position, "hint")
    return not access.why_no_hint(visit.club, position, visit.me)


def hint(visit: Visit, number: int, game: AnyGame) -> Response:
    """The move is shown in place, ready to be played."""
    revision = look(visit, number, game)[0].revision
    reply = visit.do(_own_hint(game) or "hint", game, {"BOARD": number})
    data = reply.data or {}
    # A game's own hint is all advice. Ours comes with a whole board's letter.
    advice = data.get("advice" if coordinates.are_wanted(visit) else "advice_without_names")
    said = advice or prose_of(reply)
    reasons = data.get("reasons", ())
    stops = [m for r in reasons if r["kind"] == ReasonKind.STOPS_THREAT for m in r["moves"]]
    makes = [m for r in reasons if r["kind"] in THREATS_MADE for m in r["moves"]]
    if stops or makes:
        said += " Rings mark the threats."
    link = Place(number).link(
        revision=revision, move=data.get("move"), stops=" ".join(stops), makes=" ".join(makes)
    )
    return go_to(visit, link, said)


def with_threats(visit: Visit, position: Position, move: str, display: Display) -> Display:
    """Rings the places that the address names: threats that the move stops, and that it makes."""
    stops, makes = (typed_line(visit.query.get(name, "")) for name in ("stops", "makes"))
    if not (stops or makes) or not can_be_tried(position):
        return display
    game, view, marks = position.game, position.view(position.facing(position.mover)), list[Shape]()
    after = game.play(position.state, turns.read_move(position, move))
    for state, threats in ((position.state, stops), (after, makes)):
        marks += rings(game, in_time(game.name, partial(game.scene, state, view)), threats)
    return display._replace(scene=display.scene._replace(shapes=[*display.scene.shapes, *marks]))


def ask_for_review(visit: Visit, number: int, game: AnyGame) -> Response:
    turning_point = visit.data("review", game, {"BOARD": number})["turning_point"]
    return go_to(visit, Place(number, turning_point).link())


def review_at(visit: Visit, latest: Position, place: Place) -> Review | None:
    """If one has been made."""
    if access.why_no_review(visit.club, latest) or not reviews.stored(visit.club, latest):
        return None
    data = visit.data("review", latest.game, {"BOARD": place.number})
    marks = {e["number"]: _MARKS[e["verdict"]] for e in data["moves"] if e["verdict"] in _MARKS}
    count = len(latest.moves) if place.at is None else place.at
    if not count or place.line is not None:
        return Review(data["turning_point"], marks, "", [])
    entry = data["moves"][count - 1]
    how = "proved" if entry["proved"] else "judged"
    remark = f"{entry['player']}'s {entry['move']} {_VERDICTS[entry['verdict']]} ({how})."
    puzzles = [
        ("Try it as a puzzle", f"/games/{latest.game.name}/puzzles/{each['id']}")
        for each in data["puzzles"]
        if each["number"] == count
    ]
    return Review(data["turning_point"], marks, remark, [*puzzles, *_lines(place, data, entry)])


def _lines(
    place: Place, data: Mapping[str, Any], entry: Mapping[str, Any]
) -> list[tuple[str, str]]:
    number, better, lines = entry["number"], entry["better"], []
    if better:
        lines.append((f"Better was {better}", place.moved(number - 1, [better]).link()))
    if number == data["turning_point"] and data["line"]:
        punishment = place.moved(number, data["line"][:MOST_TRIED])
        lines.append(("How it is punished", punishment.along(1).link()))
    return lines
