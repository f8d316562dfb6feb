"""Short ways to set a tournament up, to end its games and to read its table."""

from pbem.club import admin
from pbem.club.accounts import players
from pbem.club.actors import OPERATOR
from pbem.service.finishing import finish_up
from pbem.service.tick import tick
from pbem.settings import DAY
from tests.harness import PASSWORDS


def operate(club, act, *arguments):
    """As `pbem admin` does."""
    with club.home.store.writing():
        report = act(club.home.club(OPERATOR), *arguments)
    finish_up(club.home)
    return report


def crowd(club, count):
    """Accounts with no password or address, which are quick to make."""
    userids = [f"p{number:02}" for number in range(1, count + 1)]
    with club.home.store.writing():
        for userid in userids:
            players.sign_up(club.home.club(OPERATOR), userid, None)
    return userids


def begin(club, options="", userids="alice bob carol", game="trilbert"):
    """Starts the tournament cup."""
    joins = [f"join cup {userid} {PASSWORDS[userid]}" for userid in userids.split()]
    club.do(f"{game} tournament alice secret1 cup {options}", *joins, "start cup alice secret1")


def table(club, name="cup"):
    return club.do(f"crosstable {name}")["data"]


def points(club):
    return {row["userid"]: row["points"] for row in table(club)["standings"]}


def order(club):
    return [row["userid"] for row in table(club)["standings"]]


def under_way(club):
    return [game for game in table(club)["games"] if not game["decision"]]


def board_of(club, *userids):
    return next(game["board"] for game in under_way(club) if {*game["players"]} == {*userids})


def beat(club, winner, loser):
    operate(club, admin.adjudicate, board_of(club, winner, loser), winner)


def pass_days(club, clock, days):
    for _ in range(days):
        clock.tick(DAY)
        tick(club.home)
        finish_up(club.home)


def play_tantrix(club, turns):
    """On board 101, whole turns of legal moves."""
    for _ in range(turns):
        mover = club.board(game="tantrix")["to_move"]
        while (board := club.board(game="tantrix"))["to_move"] == mover:
            club.play(board["legal_moves"][0], game="tantrix")
