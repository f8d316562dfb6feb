"""`pbem engine`, as a match runner would drive it."""

import pytest

from pbem.engines.own_engine import OwnEngine
from pbem.games import load_game
from pbem.games.registry import all_games
from pbem.robots import LEVELS
from tests.games.playing import after, start
from tests.harness import program


def answers(name, *lines):
    said = []
    OwnEngine(load_game(name), {}, LEVELS["robot"], said.append).serve(lines)
    return said


def test_the_specifications_own_example(tmp_path):
    lines = "ugi\nisready\nuginewgame\nposition startpos\nquery p1turn\ngo depth 2\n"
    lines += "position startpos moves a7\r\nquery p1turn\nquery result\n\nquit\ngo\n"
    said = program(tmp_path, "engine", "trilbert", input=lines).stdout.splitlines()
    assert said[0].startswith("id name pbem")
    ready, turn, best, *rest = said[said.index("ugiok") + 1 :]
    assert (ready, turn, rest) == ("readyok", "response true", ["response false", "response none"])
    game = load_game("trilbert")
    assert game.read_typed(start(game), best.removeprefix("bestmove "))


@pytest.mark.parametrize(
    "game", [game for game in all_games() if game.is_open_duel], ids=lambda game: game.name
)
@pytest.mark.parametrize(
    "limit", ["movetime 5", "nodes 50", "depth 1", "p1time 100 p2time 100 p1inc 0 p2inc 0"]
)
def test_every_kind_of_go_gives_a_legal_move(game, limit):
    first = game.example_move(start(game))
    [said] = answers(game.name, f"position startpos moves {first}", f"go {limit}")
    state = after(game, first)
    assert game.read_typed(state, said.removeprefix("bestmove ")) in game.legal_moves(state)


def test_an_endless_search_answers_isready_and_ends_at_stop():
    said = answers("trax", "position startpos moves @0/", "go infinite", "isready", "stop")
    assert [line.split()[0] for line in said] == ["readyok", "bestmove"]


def test_a_finished_game():
    queries = "query gameover", "query result", "go movetime 1"
    for position in ("startpos moves a7 a8 b7", "fen a7 a8 moves b7"):
        said = answers("trilbert", f"position {position}", *queries)
        assert [*said[:2], said[-1]] == ["response true", "response p2win", "bestmove 0000"]


def test_options_set_the_board():
    lines = "position startpos moves a7 a8", "query result"
    assert answers("trilbert", *lines) == ["response none"]
    ending = "setoption name num_tiles value 3", "setoption name no_largest value true"
    assert answers("trilbert", *ending, *lines) == ["response draw"]


@pytest.mark.parametrize(
    "wrong", ["position startpos moves a7 z99", "position", "position fen a7 a8 b7 a1"]
)
def test_a_bad_position_is_not_played_from(wrong):
    said = answers("trilbert", "position startpos", wrong, "query p1turn", "go movetime 1")
    assert said[0].startswith("info string")
    assert (said[1], said[-1]) == ("response none", "bestmove 0000")


def test_a_game_with_hands_is_refused(tmp_path):
    result = program(tmp_path, "engine", "tsuro")
    assert (result.returncode, result.stdout) == (1, "")
    assert "nothing hidden" in result.stderr
