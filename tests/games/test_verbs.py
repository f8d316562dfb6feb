"""How a slow verb's words are accepted before its search is run."""

import pytest

from pbem.dispatch.game_verbs import forms_of
from pbem.drawing import Prose
from pbem.games import BadQuestion, Question, Report, Search, Setup, Verb, load_game
from pbem.games.registry import all_games
from pbem.language.options import is_option

SLOW = [(game, verb) for game in all_games() for verb in game.verbs if verb.slow]


def slow_verb(answer):
    return Verb("double", "NUMBER", "Doubles a number.", "2", answer, slow=True)


def read_number(question):
    if not question.words[0].isdigit():
        raise BadQuestion("Give a number.")
    return int(question.words[0])


def double(number, progress):
    progress("Doubling")
    return Report([Prose(str(2 * number))])


def test_a_search_is_parsed_and_then_run():
    search, reports = Search(read_number, double), []
    assert search.parse(Question(["21"], {}, reports.append)) == 21
    with pytest.raises(BadQuestion, match="Give a number"):
        search(Question(["many"], {}, reports.append))
    assert reports == []
    assert search(Question(["21"], {}, reports.append)) == Report([Prose("42")])
    assert reports == ["Doubling"]


@pytest.fixture
def give_trilbert(monkeypatch):
    def give(verb):
        monkeypatch.setattr(load_game("trilbert"), "verbs", [verb])
        forms_of.cache_clear()

    yield give
    forms_of.cache_clear()


def test_by_mail_bad_words_are_refused_at_once_and_no_search_runs(club, give_trilbert):
    runs = []
    give_trilbert(slow_verb(Search(read_number, lambda number, _: runs.append(number))))
    [refusal] = club.mail("alice", "trilbert double many")
    assert "Give a number" in refusal.prose
    assert runs == []


def test_by_mail_a_slow_verb_that_is_a_plain_function_is_refused_unrun(club, give_trilbert):
    runs = []
    give_trilbert(slow_verb(runs.append))
    [refusal] = club.mail("alice", "trilbert double 21")
    assert "must update Trilbert" in refusal.prose
    assert runs == []


def test_a_games_own_verb_replaces_the_servers(club, give_trilbert):
    give_trilbert(Verb("show", "NUMBER", "Doubles.", "2", Search(read_number, double)))
    assert club.do("trilbert show 101")["text"].strip() == "202"


@pytest.mark.parametrize(("game", "verb"), SLOW, ids=[f"{g.name} {v.name}" for g, v in SLOW])
def test_our_slow_verbs_are_searches_that_accept_their_examples(game, verb):
    state = game.start(Setup(game.players[0], {}, "seed")) if verb.on_board else None
    words = [word for word in verb.example.split() if not is_option(word)]
    assert isinstance(verb.answer, Search)
    verb.answer.parse(Question(words, {}, pytest.fail, state))
