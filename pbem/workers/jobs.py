"""Tasks that were asked for by mail. They wait in the database, and their askers take turns."""

import json
import logging
import math
import time
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pbem.club import rates
from pbem.club.accounts.allowances import Payer
from pbem.club.actors import Sender
from pbem.club.context import Club
from pbem.club.home import Home
from pbem.club.letters import sending
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.rates import Rate
from pbem.drawing import Prose
from pbem.errors import Code, Refusal, over_limit
from pbem.store.jobs import Job
from pbem.workers.tasks import in_worker

log = logging.getLogger("pbem")


class _Order(NamedTuple):
    job: Job
    task: str
    asked: Mapping[str, Any]
    payer: Payer | None
    mail: str  # the jobs of one mail share their seconds

    @property
    def asker(self) -> str:
        return self.payer.key if self.payer else self.job.address.lower()

    @property
    def side(self) -> str:
        """Made-up addresses cost nothing, so all the unproven share one turn."""
        return self.asker if self.payer and self.payer.is_proven else ""


def _waiting(club: Club) -> list[_Order]:
    orders = []
    for job in club.store.jobs.waiting():
        asked = json.loads(job.question)
        # Format 1 had only the questions of games' verbs.
        name, payer, mail = asked.pop("job", None) or ("verb", None, job.id)
        orders.append(_Order(job, name, asked, payer and Payer(*payer), f"mail {mail}"))
    return orders


def queue(club: Club, name: str, asked: Mapping[str, Any], payer: Payer | None, mail: str) -> None:
    assert club.sender
    limits, waiting = club.settings.limits, _waiting(club)
    asker = payer.key if payer else club.sender.lower()
    if sum(order.asker == asker for order in waiting) >= limits.searches_per_address:
        raise over_limit(
            f"You may have {limits.searches_per_address} searches waiting",
            "searches_per_address",
            "Try again later.",
        )
    is_proven = bool(payer and payer.is_proven)
    if sum(bool(order.side) == is_proven for order in waiting) >= limits.searches_waiting:
        raise over_limit("Too many searches are waiting", "searches_waiting", "Try again later.")
    question = json.dumps({**asked, "job": [name, payer, mail]})
    club.store.jobs.add(question, club.sender, club.message_id)


def run_jobs(home: Home, stopping: Callable[[], bool]) -> None:
    sides, askers = Counter[str](), Counter[str]()
    while waiting := _waiting(home.club()):
        order = min(waiting, key=lambda order: (sides[order.side], askers[order.asker]))
        sides[order.side] += 1
        askers[order.asker] += 1
        began = time.monotonic()
        letter = _letter(home.club(), order, stopping)
        seconds = {Rate.SEARCH_SECONDS: math.ceil(time.monotonic() - began)}
        with home.store.writing():
            club = home.club(Sender(order.job.address, order.job.in_reply_to))
            if club.store.jobs.finish(order.job):
                sending.to_address(club, order.job.address, letter)
                if order.payer:
                    rates.add(club, order.payer.key, seconds)
                    rates.add(club, order.mail, seconds)
        log.info("job %s %s answered", order.asked.get("game", "-"), order.task)


def _letter(club: Club, order: _Order, stopping: Callable[[], bool]) -> Letter:
    most = club.settings.limits.search_seconds
    seconds = most - Rate.SEARCH_SECONDS.count(club, order.mail)
    try:
        if seconds < 1:
            raise Refusal(
                Code.LIMIT,
                f"The searches of one mail share {most} seconds (limits.search_seconds), and those"
                " before this one used them all. Send it again by itself.",
            )
        return in_worker(club, order.task, order.asked, seconds, stopping).letter
    except Refusal as error:
        topic = f"{order.asked.get('game', '')} {order.asked.get('verb', order.task)}".strip()
        return server_letter(f"{topic}: no answer", Prose(str(error)))
