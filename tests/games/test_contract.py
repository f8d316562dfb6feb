import pytest

from pbem.games.registry import all_games
from pbem.testing import check_doors, check_lessons, check_play, tables_of

GAMES = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)


@pytest.mark.parametrize("seed", ["first", "second"])
@pytest.mark.parametrize(
    ("game", "table"),
    [
        pytest.param(game, table, id=f"{game.name} {table}")
        for game in all_games()
        for table in tables_of(game)
    ],
)
def test_contract(game, table, seed):
    check_play(game, table, seed)


@GAMES
def test_lessons_agree_with_the_rules(game):
    check_lessons(game)


@GAMES
def test_its_help_mail_and_sheet(game):
    check_doors(game)
