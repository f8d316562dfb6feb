"""What the contract cannot know of a lesson, and that it catches what it should."""

import re

import pytest

from pbem.club.coaching import lessons
from pbem.errors import Refusal
from pbem.games import EffectKind, load_game
from pbem.games import lessons as lesson_files
from pbem.games.lessons import Aim, lessons_of
from pbem.games.registry import all_games
from pbem.games.tantrix.layout import paths
from pbem.testing import check_lesson


def named(game, name):
    [(number, lesson)] = [pair for pair in enumerate(lessons_of(game), 1) if pair[1].name == name]
    return lesson, lessons.exercise(game, number).position.state


def has_effect(kind):
    def holds(game, state, move):
        effects = game.effects(state, move, game.play(state, move))
        return any(effect.kind == kind and effect.number for effect in effects)

    return holds


def joins_orange(game, state, move):
    return game.play(state, move).layout.largest_group(0) == 2


def matches_in_second_row(game, state, move):
    return move != (None,) and state.harm(move[0])[1:] == (0, 1)


def lengthens_yellow(game, state, move):
    return any(len(path.cells) == 2 for path in paths(game.play(state, move).layout, "Y"))


@pytest.mark.parametrize(
    ("name", "lesson", "does_the_task"),
    [
        ("trilbert", "two-ways", joins_orange),
        ("trax", "forced-tiles", has_effect(EffectKind.FORCED)),
        ("brick", "old-tiles", has_effect(EffectKind.RAN_THROUGH)),
        ("knotris", "match-below", matches_in_second_row),
        ("knotris", "match-beside", matches_in_second_row),
        ("knotris", "clear-a-row", matches_in_second_row),
        ("tantrixpuzzle", "follow-the-colour", lengthens_yellow),
    ],
)
def test_listed_answers_are_all_the_moves_that_do_the_task(name, lesson, does_the_task):
    game = load_game(name)
    lesson, state = named(game, lesson)
    moves = [move for move in game.legal_moves(state) if does_the_task(game, state, move)]
    assert {game.write_move(state, move) for move in moves} == {*lesson.answers}


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_a_lesson_is_short_and_only_its_typing_has_notation(game):
    for lesson in lessons_of(game):
        assert len(re.findall(r"[.!?]( |$)", lesson.text)) in (2, 3), lesson.name
        said = " ".join([lesson.text, lesson.task, lesson.right, lesson.wrong, lesson.tapping])
        assert not re.search(r"[a-zA-Z@][0-9]|[0-9][a-z]|[+/\\#]", said), lesson.name


def test_each_kind_of_trax_is_taught_its_own_rules():
    taught = {name: repr(lessons_of(load_game(name))) for name in ("looptrax", "trax", "8x8trax")}
    assert [name for name in taught if re.search(r"\bline\b", taught[name])] == ["trax", "8x8trax"]
    assert [name for name in taught if "never spread" in taught[name]] == ["8x8trax"]


@pytest.mark.parametrize(
    ("fault", "complaint"),
    [
        ({"answers": ["b2", "a1"]}, "misses the aim"),
        ({"answers": ["2b"]}, "not spelt so"),
        ({"answers": ["b2"], "hint": "b3"}, "no answer"),
        ({"moves": "b3 a5 b2"}, "game is over"),
        ({"moves": ""}, "no move is right"),
        ({"moves": "", "aim": Aim.SURVIVE, "options": {"num_tiles": 2}, "wrong": ""}, "wrong"),
    ],
)
def test_the_contract_catches_a_faulty_lesson(fault, complaint):
    game = load_game("trilbert")
    with pytest.raises(AssertionError, match=complaint):
        check_lesson(game, named(game, "close-a-loop")[0]._replace(**fault))


@pytest.mark.parametrize("text", ["[one", "one = 1", "[one]\ntitle = 'Only a title'"])
def test_a_broken_file_is_refused_with_its_cause(tmp_path, monkeypatch, text):
    (tmp_path / "lessons.toml").write_text(text)
    monkeypatch.setattr(lesson_files, "_file", lambda game: tmp_path / "lessons.toml")
    with pytest.raises(Refusal, match="lessons of Trilbert cannot be read"):
        lessons_of(type(load_game("trilbert"))())
