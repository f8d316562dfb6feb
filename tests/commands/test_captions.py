"""The lines that say what the reader is trying to do, and what has just happened."""

import random
import re

import pytest

from pbem.club.letters.captions import goal_line, happened_line
from pbem.club.model.position import practice_board
from pbem.games import EffectKind, game_names, load_game
from pbem.language.options import read_options
from tests.games.playing import NAMES


def board(name, moves="", options="", players=None, seed="test"):
    game = load_game(name)
    names = NAMES[: players or game.players[0]]
    position = practice_board(game, names, read_options(options.split(), game.options), seed)
    for text in moves.split():
        position = position.after(position.move_event(game.read_move(position.state, text)))
    return position


def played_out(position, seed=0):
    chance = random.Random(seed)
    while position.mover:
        move = chance.choice(position.game.legal_moves(position.state))
        before, position = position, position.after(position.move_event(move))
        yield before, position


def test_each_reader_is_told_their_own_side_and_the_last_move(club):
    club.do("trilbert challenge alice bob", "trilbert subscribe 101 carol secret3")
    club.play("a7")
    assert (
        "You are orange (O). Close a loop of orange. You played a7. Players: alice (O) and bob (X)."
        " It is bob's turn." in club.newest("alice").prose
    )
    assert "You are blue (X). Close a loop of blue. alice played a7." in club.newest("bob").prose
    onlooker = "Goal for bob, who is blue (X): Close a loop of blue. alice played a7."
    assert onlooker in club.newest("carol").prose
    assert "You are orange" in club.mail("alice", "trilbert show 101")[0].text
    assert club.board()["goals"][1] == {
        "side": "X",
        "colour": "blue",
        "task": "Close a loop of blue.",
    }
    assert club.board()["happened"] == [{"player": "alice", "move": "a7", "effects": []}]


def test_a_swap_changes_the_side_and_an_undo_is_not_told_as_a_move(club):
    club.do("trilbert challenge -swap alice bob")
    club.play("a7 swap")
    assert "You are blue (X). Close a loop of blue. Players:" in club.newest("alice").prose
    club.play("a1 a1")
    club.do("trilbert move 101 bob secret2 undo", "trilbert move 101 alice secret1 accept")
    assert club.board()["happened"] == []


def test_an_answer_that_comes_at_once_is_told_with_what_the_readers_move_did():
    position = board("trax", "@0/ b1+ a2/")
    answer = position.game.read_move(position.state, "a0+")
    own = "You played A2/, which forced 1 tile. "
    for automatic, said in ((True, own + "bob played A0+."), (False, "bob played A0+.")):
        after = position.after(position.move_event(answer, automatic))
        assert happened_line(after, after.seated[0]) == said


@pytest.mark.parametrize(
    ("name", "options", "moves", "said"),
    [
        ("trax", "", "@0/ b1\\ a2\\", "alice played A2\\, which forced 1 tile."),
        ("trilbert", "", "a7 a8 b7", "alice played b7, which closed 1 loop."),
        ("kaliko", "", "pass", "alice passed."),
    ],
)
def test_effects_in_words(name, options, moves, said):
    assert happened_line(board(name, moves, options), None) == said


def test_an_exchange_names_no_tile():
    first = board("kaliko")
    position = board("kaliko", "x{},{}".format(*first.state.hands[0]))
    assert happened_line(position, position.seated[1]) == "alice exchanged tiles."


def test_a_reader_is_told_every_move_since_their_own():
    position = board("tsuro", "m1 m2 m3 m4", players=4)
    assert happened_line(position, position.seated[1]) == "carol played m3. dave played m4."
    assert goal_line(position, position.seated[1]).startswith("You are blue (B). Keep your marker")


def _total(position, kind):
    return sum(effect.number for effect in position.recent[-1].effects if effect.kind == kind)


@pytest.mark.parametrize(
    ("name", "options", "kind", "measure"),
    [
        ("8x8trax", "", EffectKind.FORCED, lambda p: len(p.state.layout.tiles) - len(p.moves)),
        ("tantrix", "", EffectKind.FORCED, lambda p: len(p.state.table.layout) - len(p.moves)),
        ("kites", "-capture", EffectKind.TRAPPED, lambda p: len(p.state.trapped)),
        ("tsuro", "", EffectKind.PUT_OUT, lambda p: len(p.state.exits)),
    ],
)
def test_effects_add_up_to_the_board(name, options, kind, measure):
    turns = list(played_out(board(name, options=options), seed=1))
    assert all(_total(after, kind) == measure(after) - measure(before) for before, after in turns)
    assert measure(turns[-1][1])


@pytest.mark.parametrize("name", game_names())
def test_every_game_has_both_lines_for_every_reader(name):
    turns = played_out(board(name, players=load_game(name).players[-1]))
    for _, (_, position) in zip(range(40), turns, strict=False):
        for reader in (*position.seated, None):
            assert re.fullmatch(r"[ -~]+\.", happened_line(position, reader))
        assert goal_line(position, position.mover) or position.ending
