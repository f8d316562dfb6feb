"""What a server does in the background, done at once for a program that is about to exit."""

import logging
import sqlite3

from pbem.club.home import Home
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.model import loading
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
    board_letter = play_board(home, position.board.number)
    if not board_letter:  # a running server may have been quicker
        club = home.club()
        now = loading.load_number(club, position.board.number)
        if now.revision == position.revision:
            return reply
        board_letter = BoardLetter(club, now)
    letter = board_letter.for_reader(
        None if reply.viewer is None else position.seated[reply.viewer]
    )
    return reply._replace(letters=[letter], position=board_letter.position, viewer=letter.viewer)


def finish_up(home: Home) -> None:
    """Plays and mails what is due. The command is done already, so a fault only warns."""
    try:
        if home.store.tournaments.due(home.club().now):  # no move's mail waits for a pairing
            deliver_due(home)
        while advance(home) | play_round(home, None):
            pass
        deliver_due(home)
        sweep(home)
    except (OSError, sqlite3.OperationalError) as error:
        logging.getLogger("pbem").warning("work is left for the next run: %s", error)


def finish_up_mail(home: Home) -> None:
    """The same after mail has been read, which may also have asked for long searches."""
    finish_up(home)
    if home.store.jobs.waiting():
        TABLE.load_all()  # a job may name the task of any command
        run_jobs(home, lambda: False)
        finish_up(home)
