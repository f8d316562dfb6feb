"""Who is at the other end, and their share of the threads."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address, ip_network
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.requests import Request

from pbem.club.rates import limits_apply
from pbem.errors import TryLater
from pbem.settings import Settings

Result = TypeVar("Result")

_THREADS = 4
_THREADS_PER_CLIENT = 2


def client_name(host: str) -> str:
    """An IPv6 client can pick any address in its /64, so that is its name."""
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def is_private(client: str) -> bool:
    return client != "unknown" and not ip_network(client).network_address.is_global


def client_of(request: Request) -> str:
    """Uvicorn has by now read X-Forwarded-For, if it came from a trusted proxy."""
    return client_name(request.client.host if request.client else "")


class ThreadPool:
    """Threads for one kind of request. No client can take them all, or queue without end."""

    def __init__(self, name: str, settings: Settings) -> None:
        self._threads = ThreadPoolExecutor(_THREADS, name)
        self._most = settings.limits.connections_per_client if limits_apply(settings) else None
        self._shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._in_hand: Counter[str] = Counter()

    @contextmanager
    def admitting(self, client: str) -> Iterator[None]:
        """Behind a proxy, this is all that counts a client's connections."""
        if self._most and self._in_hand[client] >= self._most:
            raise TryLater("Too many requests at once from you", "connections_per_client")
        self._in_hand[client] += 1
        try:
            yield
        finally:
            self._in_hand -= Counter([client])

    async def run(self, client: str, work: Callable[[], Result]) -> Result:
        share = self._shares.setdefault(client, asyncio.Semaphore(_THREADS_PER_CLIENT))
        async with share:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    def close(self) -> None:
        self._threads.shutdown()
