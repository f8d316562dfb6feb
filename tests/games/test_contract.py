import re

import pytest

from pbem.games import game_names, load_game
from pbem.games.registry import all_games
from tests.games.contract import check_game, check_lessons, setups

GAMES = pytest.mark.parametrize("name", [game.name for game in all_games()])


@pytest.mark.parametrize("seed", ["first", "second"])
@pytest.mark.parametrize(
    ("name", "players", "options"),
    [(game.name, *setup) for game in all_games() for setup in setups(game)],
)
def test_contract(name, players, options, seed):
    check_game(load_game(name), players, options, seed)


@GAMES
def test_lessons_agree_with_the_rules(name):
    check_lessons(load_game(name))


@GAMES
def test_is_registered_under_its_title(name):
    game = load_game(name)
    assert re.fullmatch("[A-Za-z0-9]+", game.title)
    assert game.name in game_names()


@GAMES
def test_help_page_shows_and_its_examples_run(club, name):
    assert name in club.do(f"{name} help")["text"]
    examples = re.findall(rf"(?m)^ +({name} .*)$", load_game(name).help_page())
    assert any(" move " in example for example in examples)
    club.do(*examples)


@GAMES
def test_first_mail_fits_the_page_and_its_example_plays(club, name):
    players = ["alice", "bob", "carol"][: load_game(name).players[0]]
    club.do(f"{name} challenge {' '.join(players)}")
    mail = club.newest(club.board(game=name)["to_move"])
    assert max(map(len, mail.text.splitlines())) <= 78
    assert mail.parts("image/png")
    example = re.search(r"PASSWORD (\S+)#1", mail.text)[1]
    club.reply(mail, example)
    assert len(club.board(game=name)["moves"]) == 1
