"""Pages that wait for their board to change, and programs for a turn. One poll serves them all."""

import asyncio
import logging
from collections import Counter
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from pbem.club.digests import keyed_digest
from pbem.club.home import Home
from pbem.club.rates import limits_apply
from pbem.faults import describe
from pbem.store import Store
from pbem.store.listings import Stamp
from pbem.web.clients import client_of
from pbem.web.connections import IS_WAITING
from pbem.web.visit import number_in

log = logging.getLogger("pbem")

_POLL_SECONDS = 0.3  # moves are made in other processes too, so only the database knows of all
_LONGEST_WAIT = 50  # seconds; proxies give up on a quiet request after a minute


def seen_word(store: Store, stamp: Stamp, with_talk: bool) -> str:
    """What a page says that it has seen. Only someone who was shown the page can know it."""
    talk = [stamp.private] if with_talk else []
    return keyed_digest(store, "seen", str(stamp.board), stamp.public, *talk, letters=16)


@lru_cache(1024)
def _seen_words(store: Store, stamp: Stamp) -> set[str]:
    return {seen_word(store, stamp, with_talk) for with_talk in (False, True)}


class Idle(NamedTuple):
    """A program that has no turn, and would wait for one."""

    player: int
    seconds: float


class _Page(NamedTuple):
    board: int
    seen: str


class _Waiter(NamedTuple):
    subject: _Page | Idle
    answer: asyncio.Future[int]


class WaitingPages:
    def __init__(self, home: Home) -> None:
        self._home, self._waiters = home, set[_Waiter]()
        self._by_client: Counter[str] = Counter()
        self._thread = ThreadPoolExecutor(1, "waiting")
        self._poller = asyncio.create_task(self._poll())

    async def wait(self, request: Request) -> Response:
        """200 once the board is not as the page saw it, or 204 if nothing has happened."""
        board, seen = number_in(request.path_params["number"]), request.query_params.get("seen")
        return await self._wait(request, _Page(board or 0, seen or ""), _LONGEST_WAIT)

    async def wait_for_turn(self, request: Request, idle: Idle) -> Response:
        """Likewise, 200 once a board waits for the player."""
        return await self._wait(request, idle, min(idle.seconds, _LONGEST_WAIT))

    async def _wait(self, request: Request, subject: _Page | Idle, seconds: float) -> Response:
        settings, client = self._home.settings, client_of(request)
        if len(self._waiters) >= settings.limits.waiting_pages or self._poller.done():
            return PlainTextResponse("Too many pages are waiting (limits.waiting_pages).\n", 429)
        if limits_apply(settings) and (
            self._by_client[client] >= settings.limits.waiting_pages_per_client
        ):
            return PlainTextResponse("You have too many (limits.waiting_pages_per_client).\n", 429)
        waiter = _Waiter(subject, asyncio.get_running_loop().create_future())
        request.scope[IS_WAITING] = True
        self._waiters.add(waiter)
        self._by_client[client] += 1
        leaving = asyncio.create_task(_until_gone(request))
        leaving.add_done_callback(lambda _: _answer([waiter], 204))
        try:
            await asyncio.wait([waiter.answer], timeout=seconds)
        finally:
            leaving.cancel()
            self._waiters.remove(waiter)
            self._by_client -= Counter([client])
            request.scope[IS_WAITING] = False
        status = waiter.answer.result() if waiter.answer.done() else 204
        return Response(status_code=status, headers={"Cache-Control": "no-store"})

    async def _poll(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            if not (waiters := [*self._waiters]):
                continue
            try:
                _answer(await loop.run_in_executor(self._thread, self._with_news, waiters), 200)
            except Exception as error:
                log.error("looking for changed boards failed: %s", describe(error))
                _answer(waiters, 503)

    def _with_news(self, waiters: Collection[_Waiter]) -> list[_Waiter]:
        store, subjects = self._home.store, [waiter.subject for waiter in waiters]
        stamps = store.listings.stamps({s.board for s in subjects if isinstance(s, _Page)})
        current = {word for stamp in stamps for word in _seen_words(store, stamp)}
        players = {subject.player for subject in subjects if isinstance(subject, Idle)}
        awaited = set(store.listings.awaited(players) if players else ())

        def has_news(subject: _Page | Idle) -> bool:
            if isinstance(subject, Idle):
                return subject.player in awaited
            return subject.seen not in current

        return [waiter for waiter in waiters if has_news(waiter.subject)]

    def close(self) -> None:
        """Before the server stops, or it would wait for them."""
        self._poller.cancel()
        _answer(self._waiters, 503)
        self._thread.shutdown()


def _answer(waiters: Collection[_Waiter], status: int) -> None:
    for waiter in waiters:
        if not waiter.answer.done():
            waiter.answer.set_result(status)


async def _until_gone(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
