"""What every game must do. `check_game` also serves for games in other packages."""

import io
import itertools
import json
import random
import re
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from PIL import Image

from pbem.drawing.render import to_png, to_svg
from pbem.errors import Refusal
from pbem.games import EffectKind, Setup, Stage, Steps
from pbem.games.lessons import Aim, is_right, lessons_of, meets_aim
from tests.games.playing import random_game, start, view

_MOST_MOVES_CHECKED = 40
_MOST_STATES_CHECKED = 12
_TAPS = 6
_ABOUT_A_SEAT = (EffectKind.MOVED, EffectKind.PUT_OUT, EffectKind.BLOCKED)


def setups(game):
    """Each number of players, and the options of each challenge on the help page."""
    lines = re.findall(rf"(?m)^ +{game.name} challenge (.*)$", game.help_page())
    known = tuple(f"-{option.name}" for option in game.options)
    shown = [" ".join(word for word in line.split() if word.startswith(known)) for line in lines]
    counts = [(count, "") for count in game.players]
    return counts + [(game.players[0], options) for options in dict.fromkeys(shown) if options]


def check_game(game, players, options, seed):
    first = start(game, options, players, seed)
    history = list(random_game(game, first, seed))
    _check_replay(game, start(game, options, players, seed), history)
    last = history[-1][0]
    outcome = game.outcome(last)
    assert not game.legal_moves(last)
    assert set(outcome.winners) <= set(range(players))
    assert outcome.reason.isascii()
    assert outcome.reason.endswith(".")
    stride = len(history) // _MOST_STATES_CHECKED + 1
    for state, move in [*history[:-1:stride], history[-1]]:
        _check_diagrams(game, state, players)
        _check_goals(game, state, players)
        if move is not None:
            _check_effects(game, state, move, players)
            _check_moves(game, state, players)
            _check_secrets(game, state, move, players)
            _check_taps(game, state, move, players)
    for state in (first, history[len(history) // 2][0], last):
        _check_data(game, state, players)
        _check_scene(game, state, players)
    if players > 2:
        _check_leaving(game, history[min(players, len(history) - 2)][0], players, seed)


def check_lessons(game):
    for lesson in lessons_of(game):
        check_lesson(game, lesson)


def check_lesson(game, lesson):
    """It replays, the rules bear out its answers, and a wrong one has words of its own."""
    players = lesson.players or game.players[0]
    state = game.start(Setup(players, lesson.options, lesson.seed, game.rules_version))
    known = {option.name: option for option in game.options}
    for name, value in lesson.options.items():
        assert value == (known[name].read(str(value)) if known[name].read else True), lesson.name
    for text in lesson.moves.split():
        state = game.play(state, game.read_move(state, text.lower()))
        assert not game.outcome(state), f"{lesson.name}: the game is over"
    for text in filter(None, [*lesson.answers, lesson.hint]):
        move = game.read_move(state, text.lower())
        assert game.write_move(state, move) == text, f"{lesson.name}: {text} is not spelt so"
        assert meets_aim(game, lesson, state, move), f"{lesson.name}: {text} misses the aim"
        assert is_right(game, lesson, state, move), f"{lesson.name}: {text} is no answer"
    verdicts = {is_right(game, lesson, state, move) for move in game.legal_moves(state)}
    assert True in verdicts or lesson.hint or lesson.answers, f"{lesson.name}: no move is right"
    if lesson.aim != Aim.MOVE or lesson.answers:
        assert False in verdicts, f"{lesson.name}: no move is wrong"
        assert lesson.wrong, f"{lesson.name}: it says nothing of a wrong move"


def _check_replay(game, state, history):
    for (_, move), (expected, _) in itertools.pairwise(history):
        state = game.play(state, game.decode_move(game.encode_move(move)))
        assert state == expected


def _check_moves(game, state, players):
    assert game.to_move(state) in range(players)
    moves = game.legal_moves(state)
    spellings = [game.write_move(state, move) for move in moves]
    assert len({spelling.lower() for spelling in spellings}) == len(moves) > 0
    pairs = list(zip(moves, spellings, strict=True))
    for move, spelling in random.Random(0).sample(pairs, min(len(pairs), _MOST_MOVES_CHECKED)):
        assert re.fullmatch(r"[!-\"$-~]*[!-\"$-\-/-~]", spelling)  # no space, # or final stop
        assert not re.match(r"--?[A-Za-z]", spelling), "it would be taken for an option"
        assert spelling == "pass" or game.looks_like_move(spelling.lower())
        assert game.read_move(state, spelling.lower()) == move
    game.read_move(state, game.example_move(state).lower())
    for text in ("secret1", "a1secret", "hunter2,x", "9" * 5000, "a" + "1" * 7, "", "²", "/" * 9):
        with pytest.raises(Refusal) as refusal:
            game.read_move(state, text)
        assert not re.search("secret|hunter|999999|111111", refusal.value.message)
    for word in ("thanks", "ok", "hi", "alice", "x", "b", ":-)", "xx"):
        assert not game.looks_like_move(word)


def _seats(game, players):
    return [None, *range(players)] if game.has_hands else [None]


def _looks(game, state, players, seat):
    canvas, notes = game.diagram(state, view(players, seat))
    pictures = game.scene(state, view(players, seat)), game.display(state, view(players, seat))
    data = game.describe(state), seat is not None and game.describe_hand(state, seat)
    assert json.loads(json.dumps(data)) == list(data)
    return canvas.text(), list(notes), pictures, game.scores(state), data


def _check_diagrams(game, state, players):
    for seat in _seats(game, players):
        canvas, notes = game.diagram(state, view(players, seat))
        assert re.fullmatch(r"[ -~\n]+", "\n".join([canvas.text(), *notes]))


def _check_data(game, state, players):
    """What programs are offered is legal, and neither it nor a hand rests on what is hidden."""
    listed, is_over = game.listed_moves(state), bool(game.outcome(state))
    assert bool(listed) != is_over
    if not game.lists_every_move and not is_over:
        seat = game.to_move(state) if game.has_hands else None
        assert game.listed_moves(game.redeal(state, seat, "one")) == listed
        for move in listed[-_MOST_MOVES_CHECKED:]:
            assert game.read_move(state, game.write_move(state, move).lower()) == move
    for seat in range(players if game.has_hands else 0):
        own, public = (game.diagram(state, view(players, s)).canvas.text() for s in (seat, None))
        assert own != public or not game.describe_hand(state, seat)
    assert json.loads(json.dumps(game.describe(state))) == game.describe(state)


def _check_goals(game, state, players):
    for seat in range(players):
        goal = game.goal(state, seat)
        assert re.fullmatch(r"[ -~]+[.!]", goal.task)
        assert re.fullmatch(r"[a-z ]*", goal.colour)
        assert game.goal(game.redeal(state, None, "one"), seat) == goal


def _check_effects(game, state, move, players):
    """They tell nothing of a hand that the mover has not shown."""
    effects = game.effects(state, move, game.play(state, move))
    for kind, number, seat in effects:
        assert kind in EffectKind
        assert number >= 0
        assert seat in (None, *range(players))
        assert seat is not None or kind not in _ABOUT_A_SEAT
    if game.has_hands:
        other = game.redeal(state, game.to_move(state), "one")
        assert game.effects(other, move, game.play(other, move)) == effects


def _check_secrets(game, state, move, players):
    """Changing only what a seat cannot see changes nothing that it is shown."""
    for seat in _seats(game, players):
        other = game.redeal(state, seat, "one")
        assert _looks(game, other, players, seat) == _looks(game, state, players, seat)
        assert game.redeal(other, seat, "two") == game.redeal(state, seat, "two")
        if seat == game.to_move(state) or not game.has_hands:
            assert game.legal_moves(other) == game.legal_moves(state)
            game.play(other, move)


def next_steps(partial):
    choices = [choice for tray in partial.display.trays for choice in tray.choices]
    return [each.steps for each in (*partial.spots, *choices) if each.steps is not None]


def _check_taps(game, state, move, players):
    """Any tap leads somewhere, the stage says if the move is legal, and nothing hidden shows."""
    seat = game.to_move(state) if game.has_hands else None
    seen, other = view(players, seat), game.redeal(state, seat, "one")
    whole, chance = Steps(game.write_move(state, move).lower()), random.Random(0)
    partial = game.partial_move(state, seen, whole)
    assert partial.stage != Stage.INCOMPLETE
    assert partial == game.partial_move(other, seen, whole)
    assert game.certain_outcome(state, move) == game.certain_outcome(other, move)
    assert game.certain_outcome(state, move) in (None, game.outcome(game.play(state, move)))
    steps = Steps()
    for _ in range(_TAPS):
        partial = game.partial_move(state, seen, steps)
        assert not game.has_chance or partial == game.partial_move(other, seen, steps)
        if partial.stage == Stage.INCOMPLETE:
            assert next_steps(partial)
            with pytest.raises(Refusal):
                game.read_move(state, steps.move)
        else:
            game.read_move(state, steps.move)
        steps = chance.choice(next_steps(partial) or [Steps()])
        steps = steps._replace(move=steps.move.lower())
    for junk in (Steps("secret1"), Steps(picked="secret1"), Steps("pass", "99")):
        with suppress(Refusal):
            game.partial_move(state, seen, junk)


def _check_scene(game, state, players):
    seat = game.to_move(state) if game.has_hands and not game.outcome(state) else None
    scene = game.scene(state, view(players, seat))
    assert ElementTree.fromstring(to_svg(scene)).tag.endswith("svg")
    assert len(Image.open(io.BytesIO(to_png(scene))).getcolors()) > 2
    assert bool(scene.targets) == (game.outcome(state) is None)
    for target in scene.targets[:_MOST_MOVES_CHECKED]:
        for text in target.moves:
            game.read_move(state, text.lower())


def _check_leaving(game, state, players, seed):
    leaver = game.to_move(state)
    if len(game.seats_in_play(state) or range(players)) > 2:
        *turns, (last, _) = random_game(game, game.leave(state, leaver), seed)
        assert all(game.to_move(state) != leaver for state, _ in turns)
        assert leaver not in game.outcome(last).winners
