"""What a server does in the background, done at once for a program that is about to exit."""

import logging
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from pbem.club.home import Home
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.model import loading
from pbem.club.model.position import UNSTORED, Position
from pbem.commands import TABLE
from pbem.dispatch.reply import Reply
from pbem.mail.outbound.delivery import deliver_due
from pbem.service.erasing import sweep
from pbem.workers.jobs import run_jobs
from pbem.workers.robot_turns import play_board, play_round
from pbem.workers.tournaments import advance


def with_robots_answer(home: Home, reply: Reply) -> Reply:
    position = reply.position
    if reply.error or not position or not position.has_robot:
        return reply
    if position.board.number == UNSTORED or any(letter.looks_ahead for letter in reply.letters):
        return reply  # a lesson or a preview
    board_letter = play_board(home, position.board.number)
    if not board_letter:  # a running server may have been quicker
        club = home.club()
        now = loading.load_number(club, position.board.number)
        if now.revision == position.revision:
            return reply
        board_letter = BoardLetter(club, now)
    letter = board_letter.for_reader(reply.reader)
    return reply._replace(letters=[letter], position=board_letter.position, hand=letter.hand)


def finish_up(home: Home, own_boards: Iterable[int] = ()) -> None:
    """After a command. Robots on other boards are left to the server, or to the next tick."""
    with _only_warning():
        for number in own_boards:
            play_board(home, number)
        if home.store.tournaments.due(home.club().now):  # no move's mail waits for a pairing
            deliver_due(home)
            advance(home)
        deliver_due(home)
        sweep(home)


def finish_up_reply(home: Home, replies: Sequence[Reply]) -> None:
    """After one mail, which may also have asked for long searches."""
    positions = [reply.position for reply in replies if reply.position and not reply.error]
    finish_up(home, [p.board.number for p in positions if _is_against_a_robot(p)])
    _run_jobs(home)


def finish_up_mail(home: Home) -> None:
    """All that is due, for a tick."""
    finish_up(home)
    _run_jobs(home)
    with _only_warning():
        while play_round(home, None) | advance(home):
            deliver_due(home)


def _is_against_a_robot(position: Position) -> bool:
    has_person = not all(player.is_robot for player in position.seated)
    return position.has_robot and has_person and position.board.number != UNSTORED


def _run_jobs(home: Home) -> None:
    if home.store.jobs.waiting():
        TABLE.load_all()  # a job may name the task of any command
        run_jobs(home, lambda: False)
        finish_up(home)


@contextmanager
def _only_warning() -> Iterator[None]:
    """The command is done already."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        logging.getLogger("pbem").warning("work is left for the next run: %s", error)
