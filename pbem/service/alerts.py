"""Tells `contact`, once, of each problem that needs a person."""

import shutil

from pbem.club import problems
from pbem.club.clocks.local_time import moment
from pbem.club.context import Club
from pbem.club.home import Home
from pbem.club.letters import sending
from pbem.club.letters.letter import server_letter
from pbem.drawing import Prose
from pbem.language.words import listed
from pbem.settings import DAY, HOUR, MINUTE
from pbem.store.problems import Problem

LEAST_FREE_BYTES = 100 << 20
_MAY_PASS_WITHIN = 15 * MINUTE
_QUIET_FOR = DAY  # about a problem that comes and goes
_MOST_NAMED = 20


def look_for_problems(home: Home) -> None:
    _check_disk(home)
    _check_outbox(home.club())


def _check_outbox(club: Club) -> None:
    """A relay that says "later" to everyone looks, mail by mail, like greylisting."""
    stuck = [d for d in club.store.outbox.stuck_since(club.now - HOUR) if not d.relay_fault]
    if len({delivery.mailbox for delivery in stuck}) > 1:
        text = f"no mail has gone for over an hour: {stuck[0].last_error}"
        problems.report(club, problems.HELD_MAIL, text)
    else:
        problems.clear(club, problems.HELD_MAIL)


def _check_disk(home: Home) -> None:
    if shutil.disk_usage(home.path).free < LEAST_FREE_BYTES:
        text = f"under {LEAST_FREE_BYTES >> 20} MB of the disk is free"
        problems.report(home.club(), problems.DISK, text)
    else:
        problems.clear(home.club(), problems.DISK)


def _is_untold(problem: Problem, now: int) -> bool:
    if 0 <= now - problem.since < _MAY_PASS_WITHIN:
        return False
    told_at = problem.told_at
    return told_at is None or (told_at < problem.since and now - told_at >= _QUIET_FOR)


def tell_contact(club: Club) -> None:
    if not club.settings.contact:
        return
    with club.store.writing():
        untold = [p for p in club.store.problems.standing(club.now) if _is_untold(p, club.now)]
        if not untold:
            return
        named = untold[:_MOST_NAMED]
        letter = server_letter(
            f"a problem with {listed(problem.topic for problem in untold[:3])}",
            Prose(f"The games server at {club.settings.address} needs you."),
            *(Prose(f"Since {moment(p.since)}, {p.topic}: {p.text}") for p in named),
            Prose("For how things stand now, and what to do, run: pbem doctor"),
        )
        sending.to_address(club, club.settings.contact, letter)
        for problem in untold:
            club.store.problems.save(problem._replace(told_at=club.now))
