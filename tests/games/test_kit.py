"""Boards and stones for game authors."""

import ast
import pickle
from importlib import import_module

import pytest

from pbem.games import IllegalMove, Outcome, Setup, Stage, Steps, UnreadableMove, View
from pbem.games.kit import StoneGame, hexagon, piece_taps, rhombus, squares
from pbem.language.move_words import plain_but_moves
from tests.harness import ROOT

BOARDS = [squares(5), squares(7, 3, diagonals=True), rhombus(4), hexagon(3)]


@pytest.mark.parametrize(
    ("board", "cell", "neighbours"),
    [
        (squares(8), "e4", "d4 e3 e5 f4"),
        (squares(8, diagonals=True), "a1", "a2 b1 b2"),
        (rhombus(11), "a2", "a1 a3 b1 b2"),
        (hexagon(3), "c1", "b2 c2 d1"),
    ],
)
def test_neighbours(board, cell, neighbours):
    assert sorted(board.neighbours(cell)) == neighbours.split()


@pytest.mark.parametrize("board", BOARDS)
def test_cells_touch_in_the_picture_just_when_they_are_neighbours(board):
    corners = {
        cell: {(round(x, 3), round(y, 3)) for x, y in board.outline(cell)} for cell in board.cells
    }
    for cell in board.cells:
        touching = {
            other
            for other in board.cells
            if other != cell
            and len(corners[cell] & corners[other]) >= (1 if board.has_diagonals else 2)
        }
        assert touching == set(board.neighbours(cell))
    assert pickle.loads(pickle.dumps(board)) == board


def test_a_hexagon_has_six_equal_sides():
    assert len(hexagon(5).cells) == 61
    assert [len(cells) for cells in hexagon(5).edges.values()] == [5] * 6


def test_groups_and_lines():
    cells = {"a1", "b2", "c3", "c4", "e5"}
    assert squares(5).groups(cells) == [{"a1"}, {"b2"}, {"c3", "c4"}, {"e5"}]
    board = squares(5, diagonals=True)
    assert board.groups(cells) == [cells - {"e5"}, {"e5"}]
    assert board.longest_line("b2", cells) == 3
    assert list(board.ray("c3", (1, 1))) == ["d4", "e5"]


class Apart(StoneGame):
    title, summary = "Apart", "Have more stones, none touching your own."

    def board(self, options):
        return squares(2)

    def broken_rule(self, state, cell):
        is_touching = state.by_seat[state.mover].intersection(state.board.neighbours(cell))
        return "That touches a stone of yours." if is_touching else None

    def may_pass(self, state):
        return True

    def outcome(self, state):
        return Outcome((), "Both passed.") if state.passes == 2 else None


def test_a_stone_game_is_its_rules_and_nothing_else():
    game = Apart()
    state = game.start(Setup(2, {}))
    for text in ("a1", "pass"):
        state = game.play(state, game.read_move(state, text))
    assert game.legal_moves(state) == ("b2", "pass")
    for text, why in {"a1": "already", "b1": "touches", "c1": "no cell"}.items():
        with pytest.raises(IllegalMove, match=why):
            game.read_move(state, text)
    with pytest.raises(UnreadableMove):
        game.read_move(state, "secret1")
    assert game.outcome(game.play(state, "pass"))
    flipped = state.changed(["a1"], 1).changed(["b2"], 0)
    assert (flipped.by_seat, flipped.empty) == (({"b2"}, {"a1"}), ("b1", "a2"))


class Slides(Apart):
    """The piece on a1 has two ways to b1, and that on a2 one to b2."""

    def legal_moves(self, state):
        return ("a1-b1", "a1-b1!", "a2-b2", "pass")

    def read_move(self, state, text):
        return text

    def play(self, state, move):
        return state

    def taps(self, steps):
        def ends(move):
            return None if move == "pass" else (move[:2], move[3:5])

        state = self.start(Setup(2, {}))
        shown = piece_taps(self, state, View(["alice", "bob"]), steps, state.board, ends)
        named = [choice.name for tray in shown.display.trays for choice in tray.choices]
        return {spot.name: spot.steps for spot in shown.spots}, named, shown.stage


def test_a_piece_is_moved_by_two_taps():
    spots, named, stage = Slides().taps(Steps())
    assert ([*spots], named, stage) == (["a1", "a2"], ["Pass"], Stage.INCOMPLETE)
    spots, named, stage = Slides().taps(spots["a1"])
    assert ([*spots], named, stage) == (["a1", "a2", "b1"], ["A1-b1!", "Pass"], Stage.INCOMPLETE)
    assert spots["b1"] == Steps("a1-b1")
    assert Slides().taps(spots["b1"])[2] == Stage.COMPLETE
    with pytest.raises(IllegalMove):
        Slides().taps(Steps(picked="b2"))


def test_capitals_are_never_lowered_into_a_move():
    class Cased(Apart):
        case_matters, move_pattern = True, "[Aa]b[1-8]"

    assert plain_but_moves(Cased(), "THEN Ab3 or AB3") == "then Ab3 or AB3"


@pytest.mark.parametrize(
    "package", ["pbem/games/hex", "plugins/chess/pbem_chess", "docs/example-game/pbem_nim"]
)
def test_games_that_show_the_way_use_only_public_names(package):
    imports = [
        node
        for file in (ROOT / package).glob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.ImportFrom)
        and node.module.split(".")[0] == "pbem"
        and not node.module.startswith("pbem.games.hex")
    ]
    assert imports
    for node in imports:
        assert node.module in ("pbem.games", "pbem.games.kit", "pbem.drawing")
        assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)
