"""A hint says why."""

import io
import random

import pytest
from PIL import Image, ImageColor

from pbem import robots
from pbem.club.coaching.hints import Hint
from pbem.drawing import Ink
from pbem.robots.reasons import ReasonKind, reasons_for
from tests.commands.test_captions import board

TWO_THREATS = "b6 b3 a1 a9 b3 a2 b9"


@pytest.fixture
def suggest(monkeypatch):
    """Makes the robot's choice, so that only the reasons are under test."""

    def choose(text):
        def analyse(game, state, level, seed):
            move = game.read_move(state, text)
            return robots.Analysis(move, 0.0, (move,), False)

        monkeypatch.setattr(robots, "analyse", analyse)

    return choose


@pytest.mark.parametrize(
    ("name", "options", "moves", "move", "why"),
    [
        ("trilbert", "", "a3 b1 b9", "b11", "It wins at once."),
        ("trilbert", "", "a7 b1 b4", "b6", "It stops alice's threat to win with "),
        ("trilbert", "", TWO_THREATS, "b5", "It makes two threats, "),
        ("trilbert", "", "a7 b5 a5", "a12", "It threatens to win with "),
        ("trilbert", "", "", "a7", "There is no simple reason"),
        ("trax", "", "@0/ b1\\", "a2/", "It stops bob's threat to win with "),
        ("brick", "-size=4", "d2\\", "\\", "Every other move loses"),
        ("brick", "-size=4", "a3+ + / + / \\ + /", "\\", "It leaves bob no safe move."),
        ("kites", "-size=1", "y2 g4", "r8", "It is safe, while some moves, such as "),
        ("kites", "-size=1 -capture", "r3 g7 g1", "y9", "It traps 1 tile."),
    ],
)
def test_reasons_in_words(suggest, name, options, moves, move, why):
    suggest(move)
    assert why in Hint(board(name, moves, options)).data()["advice"]


def test_a_hint_tells_what_a_play_of_hidden_tiles_scores(suggest):
    position = board("kaliko")
    move = position.game.example_move(position.state).lower()
    suggest(move)
    points = board("kaliko", move).state.scores[0]
    assert f"It scores {points} points." in Hint(position).data()["advice"]


def winning_replies(game, state, seat):
    if game.outcome(state) or game.to_move(state) != seat:
        return []
    outcomes = ((m, game.outcome(game.play(state, m))) for m in game.legal_moves(state))
    return [move for move, outcome in outcomes if outcome and outcome.winners == (seat,)]


@pytest.mark.parametrize(
    ("name", "openings"),
    [("trilbert", ["a7 b1 b4", TWO_THREATS]), ("trax", ["@0+ a2/ b1\\ b0+", "@0+ a2\\ @1\\ b3\\"])],
)
def test_what_is_said_of_threats_is_so_by_the_plain_rules(name, openings):
    chance, met = random.Random(1), set()
    for opening in ["", "", "", "", "", "", *openings]:
        position = board(name, opening)
        game, state = position.game, position.state
        for _ in range(6):
            seat, moves = game.to_move(state), game.legal_moves(state)
            move = robots.choose_move(game, state, robots.LEVELS["robot"], "s", budget=60)
            after = game.play(state, move)
            for kind, named in reasons_for(game, state, move):
                met.add(kind)
                if kind == ReasonKind.STOPS_THREAT:
                    assert not winning_replies(game, after, 1 - seat)
                    left = (winning_replies(game, game.play(state, m), 1 - seat) for m in moves)
                    assert any(named[0] in wins for wins in left)
                if kind in (ReasonKind.THREAT, ReasonKind.TWO_THREATS):
                    answered = [game.play(after, reply) for reply in game.legal_moves(after)]
                    left = (winning_replies(game, s, seat) for s in answered if not game.outcome(s))
                    assert all(left) == (kind == ReasonKind.TWO_THREATS)
            if game.outcome(state := game.play(state, chance.choice(moves))):
                break
    assert ReasonKind.STOPS_THREAT in met
    assert met & {ReasonKind.THREAT, ReasonKind.TWO_THREATS}


def has_ink(png, ink):
    colours = Image.open(io.BytesIO(png)).convert("RGB").getcolors(4096)
    return ImageColor.getrgb(ink) in [colour for _, colour in colours]


def against_the_robot(club, moves):
    """Board 102, on which it is alice's turn after the moves."""
    club.do("trilbert challenge bob alice")
    club.play(moves)
    club.do("trilbert resign 101 bob secret2", "trilbert challenge robot-easy alice -from=101")


def test_a_mailed_hint_rings_the_move_and_shows_its_threats(club, suggest, monkeypatch):
    monkeypatch.setattr("pbem.workers.limited.call", lambda work, given, *limits: work(*given))
    against_the_robot(club, TWO_THREATS)
    suggest("b5")
    [hint] = club.reply(club.newest("alice"), "hint")
    pictures = hint.parts("image/png")
    assert has_ink(pictures[0], Ink.GREEN)
    assert not has_ink(pictures[0], Ink.PURPLE)
    assert has_ink(pictures[-1], Ink.PURPLE)
    [reason] = club.do("trilbert hint 102 alice secret1")["data"]["reasons"]
    assert (reason["kind"], len(reason["moves"])) == ("two_threats", 2)
    club.reply(hint, "b5")
    assert club.board(102)["moves"][7] == "b5"
