"""Ports run clockwise from 0, the left one of the top. m1 is port 0 of a1, and m48 its port 7."""

import pytest

from pbem.games import IllegalMove, Outcome, UnreadableMove
from pbem.games.grids.paths import links, pairings
from pbem.games.tsuro import GAME
from pbem.games.tsuro.board import CELLS, Place, start_marks
from pbem.games.tsuro.state import Fate
from pbem.games.tsuro.tiles import tile_set
from tests.games.playing import after, random_game, start

TILES = {
    "1a": "01 23 45 67",
    "3b": "07 16 23 45",
    "4b": "05 17 23 46",
    "13b": "05 14 23 67",
    "34a": "05 14 27 36",
    "35a": "07 12 34 56",
}


def position(marks, hands, pile=(), **changes):
    state = after(GAME, marks, players=len(hands))
    return state._replace(hands=tuple(map(tuple, hands)), pile=tuple(pile), **changes)


def lay(state, text):
    return GAME.play(state, GAME.read_move(state, text))


def allowed(state):
    return [GAME.write_move(state, move) for move in GAME.legal_moves(state)]


def sizes(state):
    return [len(hand) for hand in state.hands]


def test_35_tiles_cover_the_105_pairings_once():
    assert len(tile_set()) == 35
    assert sorted(p for turns in tile_set().values() for p in turns) == sorted(pairings(8))


@pytest.mark.parametrize("name", TILES)
def test_stored_moves_keep_their_meaning(name):
    assert " ".join(f"{a}{b}" for a, b in links(GAME.decode_move(name).pairing)) == TILES[name]


def test_marks_run_clockwise():
    marks = start_marks()
    assert len(set(marks.values())) == 48
    corners = [((0, 0), 0), ((5, 0), 1), ((5, 0), 2), ((5, 5), 4), ((0, 5), 6), ((0, 0), 7)]
    assert [marks[number] for number in (1, 12, 13, 25, 37, 48)] == corners


@pytest.mark.parametrize(
    ("moves", "text", "error", "words"),
    [
        ("m1", "m1", IllegalMove, "taken"),
        ("", "m49", IllegalMove, "no mark m49"),
        ("m1", "17b", IllegalMove, "until every marker"),
        ("m1 m2", "m3", IllegalMove, "already"),
        ("m1 m2", "36a", IllegalMove, "not in your hand"),
        ("m1 m2", "17e", UnreadableMove, "no rotation e"),
        ("m1 m2", "pass", UnreadableMove, "such as 17b"),
    ],
)
def test_refusals_name_the_rule(moves, text, error, words):
    with pytest.raises(error, match=words):
        GAME.read_move(after(GAME, moves), text)


def test_a_symmetrical_tile_takes_any_letter():
    state = position("m1 m20", [[13], [2]])
    assert GAME.read_move(state, "13d") == GAME.read_move(state, "13b")


def test_every_marker_facing_the_cell_goes_to_the_end_of_its_path():
    straight = GAME.decode_move("13b").pairing
    state = lay(position("m1 m48 m3", [[34], [2], [3]], tiles={(0, 1): straight}), "34a")
    assert state.places == {0: ((0, 2), 0), 1: ((1, 0), 7), 2: ((1, 0), 0)}


def test_a_player_may_put_another_out():
    state = lay(position("m1 m2", [[4], [2]]), "4b")
    assert state.exits[1].fate == Fate.RIM
    assert GAME.outcome(state) == Outcome((0,), "The red marker is the last on the board.")


@pytest.mark.parametrize("other", ["m20", "m48"], ids=["by the rim", "by collision"])
def test_suicide_is_banned_while_another_tile_avoids_it(other):
    state = position(f"m1 {other}", [[1, 34, 35], [2]])
    assert allowed(state) == ["34a"]
    with pytest.raises(IllegalMove, match="your own marker out"):
        GAME.read_move(state, "35a")


def test_suicide_is_banned_while_another_rotation_avoids_it():
    assert allowed(position("m1 m20", [[13], [2]])) == ["13b"]


def test_with_no_safe_tile_any_may_be_laid():
    state = position("m1 m20", [[1, 35], [2]])
    assert allowed(state) == ["1a", "35a"]
    assert GAME.outcome(lay(state, "1a")).winners == (1,)


def test_markers_that_meet_are_both_out_and_their_tiles_go_back():
    state = lay(position("m1 m48 m20 m30", [[1, 35], [2, 3], [4, 5, 6], [7, 8, 9]], [10]), "35a")
    assert [state.exits[seat].fate for seat in (0, 1)] == [Fate.COLLISION] * 2
    assert GAME.seats_in_play(state) == [2, 3]
    assert (sorted(state.pile), sizes(state), state.mover) == ([1, 2, 3, 10], [0, 0, 3, 3], 2)


def test_markers_can_meet_by_way_of_another_tile():
    state = position("m3 m4 m30", [[3], [2], [4]], tiles={(0, 0): GAME.decode_move("1a").pairing})
    moved = state.with_markers_moved((1, 0), GAME.decode_move("3b"))
    assert {seat: gone.fate for seat, gone in moved.exits.items()} == dict.fromkeys(
        (0, 1), Fate.COLLISION
    )


def test_the_last_markers_out_share_the_win_but_not_with_one_who_left():
    state = GAME.leave(position("m1 m48 m20", [[35], [2], []]), 2)
    assert GAME.outcome(lay(state, "35a")).winners == (0, 1)


def test_survivors_share_the_win_when_all_35_tiles_are_laid():
    straight = GAME.decode_move("34a").pairing
    tiles = {cell: straight for cell in CELLS if cell not in ((0, 0), (0, 1))}
    state = lay(position("m1 m2 m48", [[34], [], []], tiles=tiles), "34a")
    assert state.places[0] == Place((0, 1), 0)
    assert GAME.outcome(state).winners == (0, 1)  # C has crossed the top row and run off


def test_the_first_to_find_the_pile_empty_takes_the_dragon_and_keeps_it():
    state = position("m1 m5 m9", [[2, 3, 34], [4, 5, 13], [6, 7, 28]], [8])
    state = lay(state, "34a")
    assert (state.hands[0], state.dragon) == ((2, 3, 8), None)
    state = lay(state, "13b")
    assert (sizes(state), state.dragon) == ([3, 2, 3], 1)
    state = lay(state, "28a")
    assert (sizes(state), state.dragon) == ([3, 2, 2], 1)


@pytest.mark.parametrize(
    ("dragon", "hands", "expected", "new_dragon"),
    [
        # B's two tiles go to C and D, and A finds the pile empty.
        (2, [[4, 5], [6, 7], [8], [9]], [1, 0, 2, 2], 0),
        # One each to D, A and C, not two to the dragon; then D finds the pile empty.
        (3, [[4, 5], [6, 7, 10], [8], [9]], [2, 0, 2, 2], 3),
        # The holder is out, so drawing starts from C.
        (1, [[4, 5], [6], [8], [9]], [1, 0, 2, 1], 3),
        # All are filled, so the dragon is free.
        (2, [[4, 5, 11], [6, 7, 10], [8, 12], [9, 13]], [3, 0, 3, 3], None),
        # With no dragon the mover draws first.
        (None, [[4, 5, 11], [6], [8, 12], [9, 13]], [3, 0, 2, 2], 2),
    ],
)
def test_drawing_after_a_puts_b_out(dragon, hands, expected, new_dragon):
    state = lay(position("m1 m2 m20 m30", hands, dragon=dragon), "4b")
    assert (sizes(state), state.dragon) == (expected, new_dragon)


def test_a_leaver_gives_tiles_to_the_dragon_and_no_longer_moves_or_collides():
    state = position("m48 m1 m20", [[2, 3], [4, 34], [5]], dragon=2)
    left = GAME.leave(state, 0)
    assert (sizes(left), left.dragon, left.mover) == ([0, 3, 2], 2, 1)
    assert GAME.outcome(left) is None
    assert lay(left, "34a").places[0] == state.places[0]
    assert GAME.leave(state, 1).mover == 0


def test_only_a_tile_reveals_anything():
    first, marked = start(GAME), after(GAME, "m5 m20")
    assert not GAME.reveals(first, after(GAME, "m5"))
    assert GAME.reveals(marked, GAME.play(marked, GAME.legal_moves(marked)[0]))


def test_a_redeal_keeps_only_what_the_seat_can_see():
    state = start(GAME, players=3)
    other = GAME.redeal(state, 1, "other")
    assert [a == b for a, b in zip(state.hands, other.hands, strict=True)] == [False, True, False]
    assert other.seed == "other"


@pytest.mark.parametrize("players", GAME.players)
def test_random_games_account_for_every_tile(players):
    numbers = {pairing: number for number, turns in tile_set().items() for pairing in turns}
    for seed in range(40):
        history = list(random_game(GAME, start(GAME, players=players, seed=str(seed)), seed))
        midway, move = history[seed % len(history)]
        if move is not None and len(midway.survivors) > 2:
            history += random_game(GAME, GAME.leave(midway, midway.survivors[seed % 3]), seed)
        for now, move in history:
            laid = [numbers[pairing] for pairing in now.tiles.values()]
            assert sorted([*laid, *sum(now.hands, now.pile)]) == list(range(1, 36))
            assert not any(now.hands[seat] for seat in now.exits)
            assert now.dragon is None or (not now.pile and now.dragon in now.survivors)
            assert move is not None or GAME.outcome(now).winners
