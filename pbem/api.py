"""Running commands from Python, with the operator's rights."""

import logging
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pbem.club.actors import OPERATOR
from pbem.club.home import Home
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.model import loading
from pbem.commands import TABLE
from pbem.dispatch.call import no_progress
from pbem.dispatch.pipeline import dispatch
from pbem.dispatch.reply import Reply
from pbem.dispatch.request import typed_request
from pbem.language.words import normalised, split
from pbem.mail.outbound.delivery import deliver_due
from pbem.service.erasing import sweep
from pbem.workers.jobs import run_jobs
from pbem.workers.robot_turns import play_board, play_round
from pbem.workers.tournaments import advance

__all__ = ["run"]


def run(
    command: str, *, home: str | os.PathLike[str] | None = None, body: str = ""
) -> list[dict[str, Any]]:
    """Runs a command and sends the mail that it causes. Returns the lines of `--json`."""
    with Home(home) as opened:
        return [reply.as_json() for reply in replies_to(opened, split(command), body)]


def replies_to(
    home: Home, words: Sequence[str], body: str, progress: Callable[[str], None] = no_progress
) -> Iterator[Reply]:
    changes = home.store.db.conn.total_changes
    request = typed_request(OPERATOR, [normalised(word) for word in words], body)
    for reply in dispatch(home, TABLE, request, progress):
        has_written = home.store.db.conn.total_changes != changes
        yield _with_robots_answer(home, reply) if has_written else reply
    if home.store.db.conn.total_changes != changes:
        finish_up(home)


def _with_robots_answer(home: Home, reply: Reply) -> Reply:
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
        run_jobs(home, lambda: False)
        finish_up(home)
