"""The puzzles that are shipped, and the program that makes them."""

import json
import random
from collections import Counter
from datetime import date, timedelta

import pytest
from click.testing import CliRunner

from pbem.games import load_game
from pbem.puzzles import collection
from pbem.puzzles.__main__ import main
from pbem.puzzles.finding import likeness
from tests.puzzles.plain_search import prove, rows_of, state_of

TRAXES = ("trax", "looptrax", "8x8trax")
GAMES = ("trilbert", *TRAXES, "brick", "kites")
TURNS = [(swap, x, y) for swap in (False, True) for x in (1, -1) for y in (1, -1)]


@pytest.mark.parametrize("name", GAMES)
def test_a_year_has_no_puzzle_twice_and_each_week_gets_harder(name):
    game = load_game(name)
    rows, monday = rows_of(game), date(2029, 12, 31)
    assert len(rows) >= 400
    days = (monday + timedelta(days) for days in range(2 * len(rows)))
    numbers = [collection.number_for(game, day) for day in days]
    assert all(len(set(numbers[n : n + 366])) == 366 for n in range(len(rows)))
    lengths = [rows[number - 1]["wins_in"] for number in numbers]
    for week in (lengths[n : n + 7] for n in range(0, len(lengths), 7)):
        assert week == sorted(week)
        assert week[0] == 1
        assert week[-1] >= 3
    assert set(lengths) == {1, 2, 3, 4}


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("brick", (8, 8, 8, 8)),
        ("kites", (4, 2, 1, 0)),
        *((name, (2, 1, 0, 0)) for name in ("trilbert", *TRAXES)),
    ],
)
def test_a_plain_search_proves_a_sample_again(name, counts):
    game, chance = load_game(name), random.Random(name)
    rows = rows_of(game)
    for wins_in, count in enumerate(counts, 1):
        for row in chance.sample([row for row in rows if row["wins_in"] == wins_in], count):
            prove(game, row)


@pytest.mark.parametrize(("name", "wins_in"), [("trilbert", 3), ("looptrax", 3)])
def test_a_plain_search_proves_a_long_win_again(name, wins_in):
    """That with the fewest first moves that do not lose at once, since any other takes long."""
    game = load_game(name)
    rows = [row for row in rows_of(game) if row["wins_in"] == wins_in]
    prove(game, min(rows, key=lambda row: (len(row["book"][""]["wrong"]), len(row["moves"]))))


@pytest.mark.parametrize("claimed", [2, 4])
def test_the_plain_search_refuses_a_wrong_length(claimed):
    game = load_game("brick")
    row = next(row for row in rows_of(game) if row["wins_in"] == 3)
    with pytest.raises(AssertionError):
        prove(game, row | {"wins_in": claimed, "book": {}})


def coloured_points(game, state):
    """Where the mover's colour lies and where the other's, on a grid."""
    mover = game.to_move(state)
    if game.name == "trilbert":
        pieces = state.layout.pieces()
        return [(*cell, c == mover) for p in pieces for c in (0, 1) for cell in p.knobs(c)]
    sides = (0, -1), (1, 0), (0, 1), (-1, 0)
    return [
        (2 * x + dx, 2 * y + dy, colour == mover)
        for (x, y), tile in state.layout.tiles.items()
        for (dx, dy), colour in zip(sides, tile.colours, strict=True)
    ]


def normal_form(points):
    forms = []
    for swap, across, down in TURNS:
        turned = [((y, x) if swap else (x, y), own) for x, y, own in points]
        turned = sorted((across * x, down * y, own) for (x, y), own in turned)
        left, top, _ = turned[0]
        forms.append(tuple((x - left, y - top, own) for x, y, own in turned))
    return min(forms)


@pytest.mark.parametrize("names", [("trilbert",), TRAXES])
def test_no_position_is_a_turned_or_recoloured_copy_of_another(names):
    games = map(load_game, names)
    forms = Counter(
        normal_form(coloured_points(game, state_of(game, row)))
        for game in games
        for row in rows_of(game)
    )
    assert max(forms.values()) == 1


def test_likeness_sees_through_a_mirror_and_a_change_of_colours():
    def of(name, moves):
        game = load_game(name)
        return likeness(game, state_of(game, {"options": {}, "moves": moves}))

    assert of("brick", "c1+ + /") == of("brick", "d1+ + b") != of("brick", "b1+ + /")
    assert of("kites", "r40") == of("kites", "g40") != of("kites", "g1")


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.setattr(collection, "path_for", lambda game: tmp_path / f"{game.name}.txt")

    def run(line, work="work"):
        return CliRunner().invoke(main, [*line.split(), "--work", str(tmp_path / work)])

    return run


def test_the_seed_alone_fixes_the_puzzles_even_if_the_run_is_resumed(make, tmp_path):
    def made(seed, work):
        result = make(f"brick --counts 4 4 4 2 --options -size=5 --seed {seed}", work)
        assert result.exit_code == 0, result.output
        return (tmp_path / "brick.txt").read_text()

    whole = made(7, "whole")
    finds = (tmp_path / "whole").read_text().splitlines(keepends=True)
    (tmp_path / "stopped").write_text("".join(finds[:5]))
    assert made(7, "stopped") == whole != made(8, "whole")
    rows = [json.loads(line) for line in whole.splitlines()]
    assert [row["wins_in"] for row in rows] == [1, 1, 2, 2, 3, 3, 4] * 2
    for row in rows:
        prove(load_game("brick"), row | {"id": 0})


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("tsuro", "not a game for two with nothing hidden"),
        ("brick --options -size=99", "-size"),
        ("brick --counts 1 0 0 0", "Too few"),
    ],
)
def test_the_program_refuses(make, tmp_path, line, error):
    result = make(line)
    assert result.exit_code
    assert error in result.output
    assert not list(tmp_path.glob("*.txt"))
