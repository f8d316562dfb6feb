"""The stage that runs a command's long part: here, in a worker, or later for an answer by mail."""

import math
import threading
import time
from functools import partial

from pbem.club import rates
from pbem.club.accounts import allowances
from pbem.club.accounts.allowances import Payer
from pbem.club.rates import Rate
from pbem.dispatch.allowance import UsedUp
from pbem.dispatch.budget import Budget
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Deferred, Reply, say
from pbem.drawing import Prose
from pbem.errors import Code, Refusal
from pbem.workers.tasks import TASKS, in_worker

_ONE_AT_A_TIME = threading.Lock()  # for tasks that hold up a web request


def run_deferred(call: Call, deferred: Deferred, budget: Budget) -> Reply:
    club = call.club
    if club.is_operator:
        reply = TASKS[deferred.task](club.as_server(), call.progress, **deferred.asked)
        assert isinstance(reply, Reply)
        return reply
    payer = allowances.payer_of(club, call.login)
    if payer and Rate.SEARCH_SECONDS in allowances.used_up(club, payer):
        raise UsedUp(club, payer, Rate.SEARCH_SECONDS)
    if club.sender:
        return Reply([], rest=partial(_queue, deferred, payer, budget.name))
    return _wait_for_worker(call, deferred, payer, budget.seconds_left)


def _wait_for_worker(call: Call, deferred: Deferred, payer: Payer | None, seconds: int) -> Reply:
    if not _ONE_AT_A_TIME.acquire(blocking=False):
        raise Refusal(
            Code.LIMIT, "Another search is running. Try again in a minute, or ask by mail."
        )
    club, began = call.club, time.monotonic()
    try:
        answer = in_worker(club, deferred.task, deferred.asked, seconds, lambda: False)
    finally:
        _ONE_AT_A_TIME.release()
        if payer:
            spent = {Rate.SEARCH_SECONDS: math.ceil(time.monotonic() - began)}
            with club.store.unflushed(), club.store.writing():
                rates.add(club, payer.key, spent)
    letter, data, board_json, error = answer
    return Reply([letter], data=data, error=error, board_json=board_json)


def _queue(deferred: Deferred, payer: Payer | None, mail: str, call: Call) -> Reply:
    from pbem.workers import jobs  # it sends mail, which a look-up does not

    limits = call.club.settings.limits
    jobs.queue(call.club, deferred.task, deferred.asked, payer, mail)
    text = (
        f"The search has begun, with at most {limits.search_seconds} seconds and"
        f" {limits.search_megabytes} MB of memory. Its answer comes in a mail of its own."
    )
    return say("search begun", Prose(text))._replace(mailed=True)  # seen only inside `multiple`
