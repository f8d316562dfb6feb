import random
import re

import networkx
import pytest

from pbem.games import Setup, load_game
from pbem.robots import LEVELS, choose_move

HEX = load_game("hex")


def has_joined(cells, size, seat):
    """By the rules as they are printed, with none of the kit."""
    places = {(ord(cell[0]) - ord("a"), int(cell[1:]) - 1) for cell in cells}
    graph = networkx.Graph()
    graph.add_nodes_from([0, size - 1])
    for x, y in places:
        graph.add_edges_from(
            ((x, y), near) for near in places & {(x + 1, y), (x, y + 1), (x + 1, y - 1)}
        )
        if (side := (y, x)[seat]) in (0, size - 1):
            graph.add_edge(side, (x, y))
    return networkx.has_path(graph, 0, size - 1)


@pytest.mark.parametrize("size", [3, 4, 7, 11])
def test_a_game_ends_with_the_first_chain(size):
    chance = random.Random(size)
    for _ in range(5):
        state = HEX.start(Setup(2, {"size": size}))
        while not (outcome := HEX.outcome(state)):
            assert not has_joined(state.by_seat[state.last_mover], size, state.last_mover)
            state = HEX.play(state, chance.choice(HEX.legal_moves(state)))
        [winner] = outcome.winners
        assert has_joined(state.by_seat[winner], size, winner)


def test_a2_touches_b1(club):
    assert club.do("hex preview new -size=3 b1 c1 a2 c2 a3")["board"]["winners"] == ["player1"]
    assert club.do("hex preview new -size=3 a1 c1 b2 c2 b3")["board"]["winners"] == []


def test_sizes(club):
    assert len(club.do("hex challenge alice bob")["board"]["legal_moves"]) == 121
    assert "s19" in club.do("hex challenge alice bob -size=19")["board"]["legal_moves"]
    for size in (2, 20):
        assert club.refusal(f"hex challenge alice bob -size={size}") == "bad_option"


def test_the_second_player_may_swap(club):
    club.do("hex challenge alice bob -size=3 -swap", "hex move 101 alice secret1 b2")
    assert club.do("hex move 101 bob secret2 swap")["board"]["to_move"] == "alice"
    assert re.search(r"1\.  alice  b2\n +bob    swap", club.do("hex show 101")["text"])
    club.play("a1 b1 a2 b3", game="hex")
    assert club.board(game="hex")["winners"] == ["bob"]


@pytest.mark.parametrize("seat", [0, 1])
def test_the_robot_beats_a_random_player(seat):
    state, chance = HEX.start(Setup(2, {"size": 7})), random.Random(seat)
    while not (outcome := HEX.outcome(state)):
        if HEX.to_move(state) == seat:
            move = choose_move(HEX, state, LEVELS["robot"], "seed", budget=2000)
        else:
            move = chance.choice(HEX.legal_moves(state))
        state = HEX.play(state, move)
    assert outcome.winners == (seat,)


def test_a_queued_stone_is_shown_in_its_own_colour(club):
    club.do("hex challenge alice bob -size=3")
    assert "(O)" in club.do("hex queue 101 bob secret2 b2")["text"]
