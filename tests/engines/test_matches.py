import json
import shlex
import sys
from pathlib import Path

import pytest

from pbem.engines import matches, outside_engine
from pbem.engines.contestants import contestant, robot
from pbem.engines.matches import share_of
from pbem.games import load_game
from tests.harness import program

BRICK = load_game("brick")


def faulty_engine(tmp_path, faults):
    (file := tmp_path / "faults").write_text(faults)
    return shlex.join(
        [sys.executable, str(Path(__file__).with_name("faulty_engine.py")), str(file)]
    )


@pytest.mark.parametrize(
    ("won", "count", "low", "high"),
    # From table I of Newcombe, "Two-sided confidence intervals for the single proportion", 1998.
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (29, 29, 0.883, 1)],
)
def test_the_interval_is_wilsons(won, count, low, high):
    share = share_of([1] * won + [0] * (count - won))
    assert share == pytest.approx((won / count, low, high), abs=1e-4)


def test_an_engine_against_a_level(tmp_path):
    engine = f"{shlex.quote(sys.executable)} -m pbem engine brick"
    words = "match", "brick", engine, "random", "-size=4", "--games", "4", "--seconds", "0.02"
    result = program(tmp_path, "--json", *words, "--seed", "1")
    data = json.loads(result.stdout)["data"]
    assert [game["seat"] for game in data["games"]] == [0, 1, 0, 1]
    assert data["won"] + data["lost"] == 4
    assert data["interval"][0] < data["score"] == data["won"] / 4
    assert "Game 4 of 4" in result.stderr


def test_each_opening_is_played_from_both_sides():
    game = load_game("trax")
    pair = robot(game, "random", 1), robot(game, "random", 1)
    played = [each for _, each in matches.match(game, {}, pair, 4, "seed", most_moves=4)]
    assert played[0].moves == played[1].moves != played[2].moves == played[3].moves
    assert {(tuple(each.points), each.is_finished) for each in played} == {((0.5, 0.5), False)}


@pytest.mark.parametrize("name", ["monte-carlo", "threats", "robot"])
def test_the_sparring_partners_beat_random_play(name):
    game = load_game("trax")
    pair = robot(game, name, 0.005), robot(game, "random", 1)
    assert [each.points[seat] for seat, each in matches.match(game, {}, pair, 2, "1")] == [1, 1]


def test_a_fault_loses_that_game_and_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(outside_engine, "_GRACE_SECONDS", 1)
    command = faulty_engine(tmp_path, "crash hang babble z99 nothing")
    with contestant(BRICK, {"size": 3}, command, 0.01) as engine:
        pair = engine, robot(BRICK, "random", 1)
        results = list(matches.match(BRICK, {"size": 3}, pair, 6, "seed"))
    for (seat, played), cause in zip(
        results, ["has ended", "did not send", "did not send", "z99", "no move"], strict=False
    ):
        assert played.points[seat] == 0
        assert cause in played.fault
    assert results[5][1].is_finished
    assert not results[5][1].fault


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("trax robot robto", "cannot be started"),
        ("trax robot true", "has ended"),
        ("trax robot", "Name two players"),
        ("knotris robot robot", "not a game for two"),
        ("tsuro robot true", "nothing hidden"),
        ("brick robot robot -size=99", "-size"),
    ],
)
def test_what_cannot_be_played_is_refused_at_once(tmp_path, words, cause):
    result = program(tmp_path, "match", *words.split())
    assert result.returncode
    assert cause in result.stderr
