"""Sends the digests and daily puzzles whose hour has come."""

import sqlite3

from pbem.club import problems
from pbem.club.coaching import daily_puzzle
from pbem.club.home import Home
from pbem.club.letters import digest
from pbem.store.profiles import Profile


def send_digests(home: Home) -> None:
    for profile in home.store.profiles.with_morning_mail():
        if digest.is_due(home.club(), profile):
            with home.store.writing():
                digest.send_if_due(home.club(), profile.player)
        if daily_puzzle.is_due(home.club(), profile):
            _send_puzzle(home, profile)


def _send_puzzle(home: Home, profile: Profile) -> None:
    try:
        daily_puzzle.send(home.club(), profile)
    except sqlite3.OperationalError:
        raise
    except Exception as error:  # its game is faulty, which must not stop the clocks
        problems.game_fault(home.club(), profile.puzzle_game or "", "its daily puzzle", error)
