"""Checks of what one position shows: its diagram, picture, data and taps."""

import io
import json
import random
import re
from contextlib import suppress
from typing import Any
from xml.etree import ElementTree

from PIL import Image

from pbem.drawing.render import to_png, to_svg
from pbem.errors import Refusal, passes
from pbem.games import Choice, PartialMove, Spot, Stage, Steps
from pbem.testing.breaches import require
from pbem.testing.rules import MOST_MOVES_CHECKED, Case, reads_back

_TAPS = 6


def check_diagrams(case: Case) -> None:
    for seat in case.seats:
        canvas, notes = case.game.diagram(case.state, case.view(seat))
        require(
            re.fullmatch(r"[ -~\n]+", "\n".join([canvas.text(), *notes])),
            "diagram() must give some text, and all of it in ASCII.",
        )


def check_picture(case: Case) -> None:
    scene = case.game.scene(case.state, case.view(case.movers_seat))
    ElementTree.fromstring(to_svg(scene))
    colours = Image.open(io.BytesIO(to_png(scene))).getcolors() or ()
    require(len(colours) > 2, "scene() draws nothing that can be seen. Give its shapes an Ink.")
    if case.is_over:
        require(not scene.targets, "The game is over, so scene() must have no Targets.")
    elif not _must_pass(case):
        require(scene.targets, "scene() needs a Target for each place at which one can move.")
    for target in scene.targets[:MOST_MOVES_CHECKED]:
        for text in target.moves:
            reads_back(case, text, "A Target of scene()")


def _must_pass(case: Case) -> bool:
    game, _, state, _ = case
    return [game.write_move(state, move) for move in game.listed_moves(state)[:2]] == ["pass"]


def check_data(case: Case) -> None:
    """What programs are offered is legal, and neither it nor a hand rests on what is hidden."""
    game, players, state, _ = case
    listed = game.listed_moves(state)
    require(
        bool(listed) != case.is_over, "listed_moves() must be empty just when the game is over."
    )
    if not game.lists_every_move and not case.is_over:
        require(
            game.listed_moves(game.redeal(state, case.movers_seat, "one")) == listed,
            "listed_moves() must not depend on what the mover cannot see.",
        )
        for move in listed[-MOST_MOVES_CHECKED:]:
            is_same = reads_back(case, game.write_move(state, move), "listed_moves()") == move
            require(is_same, "Each of listed_moves() must read back as itself.")
    for seat in range(players if game.has_hands else 0):
        own, public = (game.diagram(state, case.view(s)).canvas.text() for s in (seat, None))
        require(
            own != public or not game.describe_hand(state, seat),
            "describe_hand() gives something that the seat's diagram does not show.",
        )
    for viewer in case.seats:
        data = _data(case, state, viewer)
        require(
            json.loads(json.dumps(data)) == data,
            "describe() and describe_hand() may give only dicts, lists, text and numbers.",
        )


def _data(case: Case, state: Any, seat: int | None) -> list[object]:
    return [case.game.describe(state), seat is not None and case.game.describe_hand(state, seat)]


def _looks(case: Case, state: Any, seat: int | None) -> dict[str, object]:
    game, view = case.game, case.view(seat)
    canvas, notes = game.diagram(state, view)
    return {
        "diagram": (canvas.text(), list(notes)),
        "scene": game.scene(state, view),
        "display": game.display(state, view),
        "scores": game.scores(state),
        "describe": _data(case, state, seat),
    }


def check_secrets(case: Case) -> None:
    """Changing only what a seat cannot see changes nothing that it is shown."""
    game, _, state, move = case
    for seat in () if case.is_over else case.seats:
        other, who = game.redeal(state, seat, "one"), "anyone" if seat is None else f"seat {seat}"
        seen, seen_redealt = _looks(case, state, seat), _looks(case, other, seat)
        for method in seen:
            require(
                seen[method] == seen_redealt[method],
                f"{method}() shows {who} something that redeal() changes. Hide it, or keep it.",
            )
        require(
            game.redeal(other, seat, "two") == game.redeal(state, seat, "two"),
            f"What redeal() gives must not depend on what was hidden from {who}.",
        )
        if seat == game.to_move(state) or not game.has_hands:
            require(
                game.legal_moves(other) == game.legal_moves(state),
                "redeal() must leave the mover the same legal moves.",
            )
            game.play(other, move)


def next_steps(partial: PartialMove) -> list[Steps]:
    taps: list[Spot | Choice] = [*partial.spots]
    taps += [choice for tray in partial.display.trays for choice in tray.choices]
    return [tap.steps for tap in taps if tap.steps is not None]


def check_taps(case: Case) -> None:
    """Any tap leads somewhere, the stage says if the move is legal, and nothing hidden shows."""
    if case.is_over:
        return
    game, _, state, move = case
    view, other = case.view(case.movers_seat), game.redeal(state, case.movers_seat, "one")
    whole = Steps(game.folded(game.write_move(state, move)))
    require(
        game.partial_move(state, view, whole).stage != Stage.INCOMPLETE,
        f"partial_move() must take the whole move {whole.move} as good steps.",
    )
    certain = game.certain_outcome(state, move)
    require(
        certain == game.certain_outcome(other, move)
        and certain in (None, game.outcome(game.play(state, move))),
        "certain_outcome() must be None or the move's outcome, and rest on nothing hidden.",
    )
    steps, chance = whole, random.Random(0)
    for tap in range(_TAPS + 1):
        partial = game.partial_move(state, view, steps)
        require(
            (tap and not game.has_chance) or partial == game.partial_move(other, view, steps),
            "partial_move() shows something that the mover may not see.",
        )
        is_legal = passes(game.read_move, state, steps.move)
        require(
            is_legal == (partial.stage != Stage.INCOMPLETE),
            f"After {steps}, the stage must be INCOMPLETE just when the move is not yet legal.",
        )
        require(
            is_legal or next_steps(partial), f"After {steps}, partial_move() has nothing to tap."
        )
        steps = chance.choice(next_steps(partial) or [Steps()]) if tap else Steps()
        steps = steps._replace(move=game.folded(steps.move))
    for junk in (Steps("secret1"), Steps(picked="secret1"), Steps("pass", "99")):
        with suppress(Refusal):
            game.partial_move(state, view, junk)
