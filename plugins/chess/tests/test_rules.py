"""Notation, draws and taps, through the game's interface."""

import pytest

from pbem.games import AmbiguousMove, IllegalMove, Setup, Stage, Steps, UnreadableMove, View
from pbem_chess import GAME

BISHOP_OR_PAWN = "d4 e6 Bd2 Bb4 Nc3 Bxc3"
PROMOTING = "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nf6"
THERE_AND_BACK = "Nf3 Nf6 Ng1 Ng8 "
# Sam Loyd's stalemate in ten.
STALEMATE = "e3 a5 Qh5 Ra6 Qxa5 h5 h4 Rah6 Qxc7 f6 Qxd7+ Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6"


def after(moves):
    state = GAME.start(Setup(2, {}))
    for text in moves.split():
        assert not GAME.outcome(state)
        state = GAME.play(state, GAME.read_move(state, text))
    return state


def count_sequences(state, depth):
    moves = GAME.legal_moves(state)
    return sum(count_sequences(GAME.play(state, m), depth - 1) for m in moves) if depth else 1


def test_the_known_counts_of_opening_moves():
    assert [count_sequences(after(""), depth) for depth in (1, 2, 3)] == [20, 400, 8902]


@pytest.mark.parametrize(
    ("before", "typed", "spelling"),
    [
        *(("", typed, "e4") for typed in ("e4", "E4", "e2e4", "e2-e4", "E2-E4")),
        *(("", typed, "Nf3") for typed in ("Nf3", "nf3", "NF3", "Ng1-f3", "g1f3")),
        *(("", typed, "b4") for typed in ("b4", "B4", "B2-b4")),
        ("", "B1c3", "Nc3"),
        *(("e4 e5", typed, "Bb5") for typed in ("Bb5", "bb5", "f1b5")),
        *((BISHOP_OR_PAWN, typed, typed) for typed in ("Bxc3", "bxc3")),
        *(("e4 e5 Nf3 a6 Be2 a5", typed, "O-O") for typed in ("O-O", "o-o", "0-0", "e1g1")),
        *((PROMOTING, typed, "bxa8=N") for typed in ("bxa8=N", "bxa8n", "b7a8n", "b7-a8=N")),
        *(("e4 e5 Bc4 Nc6 Qh5 Nf6", typed, "Qxf7#") for typed in ("Qxf7#", "Qf7", "qxf7+")),
        ("e4 a6 e5 d5", "exd6", "exd6"),
    ],
)
def test_ways_to_write_a_move(before, typed, spelling):
    state = after(before)
    assert GAME.write_move(state, GAME.read_move(state, typed)) == spelling


@pytest.mark.parametrize(
    ("before", "typed", "error", "told"),
    [
        ("Nf3 a6 d3 a5", "Nd2", AmbiguousMove, "Nbd2 or Nfd2"),
        (PROMOTING, "bxa8", AmbiguousMove, "bxa8=Q or"),
        ("b4 a6 e3 h6", "bb5", AmbiguousMove, "b5 or Bb5"),
        ("b4 c5", "Bxc5", IllegalMove, "Did you mean bxc5"),
        ("e4 f6 Qh5+", "a6", IllegalMove, "in check"),
        ("", "O-O", IllegalMove, "castle only"),
        ("", "claim", IllegalMove, "third time"),
        ("", "Z0", UnreadableMove, "is written as"),
    ],
)
def test_a_move_is_never_guessed(before, typed, error, told):
    with pytest.raises(error, match=told):
        GAME.read_move(after(before), typed)


def wandering(state, count):
    """With no capture, pawn move or repetition."""
    for _ in range(count):
        nexts = (GAME.play(state, move) for move in GAME.legal_moves(state) if move != "claim")
        quiet = (n for n in nexts if n.board.halfmove_clock and not n.board.is_check())
        state = next(each for each in quiet if each.times_seen == 1)
    return state


def test_every_draw():
    assert "stalemate" in GAME.outcome(after(STALEMATE)).reason
    assert "claim" not in GAME.legal_moves(after(THERE_AND_BACK + "Nf3 Nf6"))
    for moves in (THERE_AND_BACK + "Nf3 Nf6 Ng1", 2 * THERE_AND_BACK):
        assert GAME.outcome(after(f"{moves} claim"))[:1] == ((),)
    assert "five times" in GAME.outcome(after(4 * THERE_AND_BACK)).reason
    state = wandering(after("e4 e5"), 98)
    assert "claim" not in GAME.legal_moves(state)
    assert "fifty" in GAME.outcome(GAME.play(wandering(state, 1), "claim")).reason
    assert not GAME.outcome(wandering(state, 51))
    assert "75 moves" in GAME.outcome(wandering(state, 52)).reason
    bare = state.board.copy()
    bare.set_fen("8/8/8/3k4/8/8/3KN3/8 w - - 0 1")
    assert "the pieces to give" in GAME.outcome(state._replace(board=bare)).reason


def test_a_position_is_not_repeated_if_castling_has_been_lost():
    state = after("e4 e5 " + 2 * "Ke2 Ke7 Ke1 Ke8 ")
    assert state.times_seen == 2


def test_promoting_by_taps():
    state, view, steps = after(PROMOTING), View(["alice", "bob"], 0), Steps()
    for square in ("b7", "a8"):
        partial = GAME.partial_move(state, view, steps)
        steps = next(spot.steps for spot in partial.spots if spot.name == square)
    partial = GAME.partial_move(state, view, steps)
    assert partial.stage == Stage.INCOMPLETE
    choices = {choice.name: choice.steps.move for choice in partial.display.trays[0].choices}
    assert choices == {"Queen": "bxa8=Q", "Rook": "bxa8=R", "Bishop": "bxa8=B", "Knight": "bxa8=N"}
