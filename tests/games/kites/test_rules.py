"""Most cases are on the sun of size 1, which test_diagram.py draws."""

import itertools

import pytest

from pbem.games import BadOption, IllegalMove, UnreadableMove
from pbem.games.kites import GAME
from tests.games.playing import after, count_sequences, random_game, start

TRAP_11 = "y12 r14 y15 g9"
TRAP_7_AND_14 = "r5 g1 y3 g6 y4 r10 g9 y11 g15 r12"
ALL_COLOURED = "g10 y11 r9 y7 y5 g15 r14 r1 y8 r13 g4 y2 r6 g3 g12"


def small(moves, options=""):
    return after(GAME, moves, f"-size=1 {options}")


def spellings(state):
    return [GAME.write_move(state, move) for move in GAME.legal_moves(state)]


def test_the_first_move_is_free_and_the_second_is_beside_it():
    assert count_sequences(GAME, start(GAME), 1) == 95 * 3
    # Each of the 165 adjacent pairs, in either order, in two different colours.
    assert count_sequences(GAME, start(GAME), 2) == 165 * 2 * 6


def test_a_tile_takes_only_the_colours_that_its_neighbours_lack():
    assert spellings(small("y12 r14")) == "r7 g7 r9 g9 y11 g11 y15 g15".split()
    assert spellings(small("y12 r14 y15")) == "r7 g7 r9 g9 g11 r13 g13".split()


def test_the_number_may_come_first():
    assert small("12y 14r") == small("y12 r14")


@pytest.mark.parametrize(
    ("moves", "options", "winners", "reason"),
    [
        (TRAP_11, "", (1,), "The last move trapped tile 11."),
        ("r7 g12 r14 y9 g15", "", (0,), "The last move trapped tile 11."),
        (TRAP_7_AND_14, "", (1,), "The last move trapped tiles 7 and 14."),
        (ALL_COLOURED, "", (), "No tile can be coloured, and none is trapped."),
        (ALL_COLOURED, "-capture", (), "the captures are level at 0."),
    ],
)
def test_endings(moves, options, winners, reason):
    outcome = GAME.outcome(small(moves, options))
    assert outcome.winners == winners
    assert outcome.reason.endswith(reason)


def test_a_capture_scores_and_earns_a_move_or_a_pass():
    state = small(TRAP_11, "-capture")
    assert (GAME.outcome(state), GAME.scores(state), GAME.to_move(state)) == (None, (0, 1), 1)
    assert spellings(state)[-1] == "pass"
    for move in ("pass", "--", "r7"):
        state = small(f"{TRAP_11} {move}", "-capture")
        assert GAME.to_move(state) == 0
        assert "pass" not in spellings(state)


def test_each_tile_trapped_at_once_scores():
    assert GAME.scores(small(TRAP_7_AND_14, "-capture")) == (0, 2)


def test_a_captured_tile_neither_allows_nor_forbids():
    assert not [move for move in spellings(small(TRAP_11, "-capture")) if move[1:] == "10"]
    moves = spellings(small(f"{TRAP_11} r13", "-capture"))
    assert [move for move in moves if move[1:] == "10"] == ["y10", "g10"]


@pytest.mark.parametrize(
    ("moves", "options", "text", "refusal", "message"),
    [
        ("", "", "r16", IllegalMove, "no tile 16. The tiles are 1 to 15."),
        ("", "", "r0", IllegalMove, "no tile 0."),
        ("", "", "b3", UnreadableMove, "The colours are r"),
        ("", "", "12", UnreadableMove, "such as r12"),
        ("y12", "", "r12", IllegalMove, "already yellow"),
        ("y12", "", "r11", IllegalMove, "A corner is not enough"),
        ("y12", "", "y14", IllegalMove, "tile 12, which is yellow.* may be red or green"),
        ("y12", "", "pass", IllegalMove, "only on a board with capturing"),
        ("y12", "-capture", "pass", IllegalMove, "only straight after a capture"),
        (f"{TRAP_11} pass", "-capture", "pass", IllegalMove, "only straight after a capture"),
        (TRAP_11, "-capture", "r11", IllegalMove, "has been captured"),
        (TRAP_11, "-capture", "r10", IllegalMove, "A captured tile does not count"),
    ],
)
def test_errors_name_the_rule(moves, options, text, refusal, message):
    with pytest.raises(refusal, match=message):
        GAME.read_move(small(moves, options), text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-patch=star -size=2", "not all joined"),
        ("-size=6", "1 to 5"),
        ("-goal=3", "needs both"),
        ("-goal=3 -capture", "needs both"),
        ("-goal=3 -expand", "needs both"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(BadOption, match=message):
        start(GAME, options)


@pytest.mark.parametrize(("options", "goal"), [("", 10), ("-goal=2", 2)])
def test_the_first_to_the_goal_wins(options, goal):
    *_, (before, _), (last, _) = random_game(GAME, start(GAME, f"-expand -capture {options}"), 1)
    winner = GAME.to_move(before)
    assert max(GAME.scores(before)) < goal <= GAME.scores(last)[winner]
    assert GAME.outcome(last).winners == (winner,)
    assert f"goal of {goal}" in GAME.outcome(last).reason


def test_a_bounded_board_has_no_goal():
    *_, (last, _) = random_game(GAME, start(GAME, "-capture -size=5"), 1)
    assert max(GAME.scores(last)) > 11
    assert "No tile can be coloured" in GAME.outcome(last).reason


@pytest.mark.parametrize("options", ["-size=2", "-patch=star", "-expand -size=1 -goal=4"])
@pytest.mark.parametrize("seed", range(8))
def test_random_games_agree_with_the_rules_applied_afresh(options, seed):
    colours, trapped, scores, mover = {}, set(), [0, 0], 0
    history = list(random_game(GAME, start(GAME, f"-capture {options}"), seed))
    for (before, move), (state, _) in itertools.pairwise(history):
        if (text := GAME.write_move(before, move)) != "pass":
            colours[int(text[1:])] = text[0]
        beside = {
            number: {colours[other] for other in around if other in colours}
            for number, around in state.board.neighbours.items()
            if number not in colours
        }
        caught = {number for number, seen in beside.items() if len(seen) == 3} - trapped
        trapped |= caught
        scores[mover] += len(caught)
        mover = mover if caught else 1 - mover
        assert list(GAME.scores(state)) == scores
        moves = {f"{c}{n}" for n, seen in beside.items() if seen for c in set("ryg") - seen}
        if moves and not ("-goal" in options and max(scores) >= 4):
            assert set(spellings(state)) == moves | ({"pass"} if caught else set())
            assert GAME.to_move(state) == mover
        else:
            leaders = tuple(seat for seat in (0, 1) if scores[seat] > scores[1 - seat])
            assert GAME.outcome(state).winners == leaders


def test_stored_moves_name_a_place_and_keep_their_meaning():
    state = small("")
    assert GAME.encode_move(GAME.read_move(state, "r11")) == "r,dart,0,0,0,0,5"
    assert GAME.write_move(state, GAME.decode_move("g,dart,0,0,0,0,5")) == "g11"
