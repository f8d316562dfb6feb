"""HTTP connections: slow ones are timed out, and idle ones make room for new ones."""

import asyncio
from collections import Counter
from ipaddress import ip_address, ip_network
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

from pbem.club.rates import limits_apply
from pbem.settings import Settings
from pbem.web.clients import client_name, is_private

IS_WAITING = "pbem.is_waiting"  # in the scope of a request that waits for a move


class Connection(H11Protocol):
    def __init__(self, connections: "OpenConnections", **arguments: Any) -> None:
        super().__init__(**arguments)
        self._connections = connections
        self._timer: asyncio.TimerHandle | None = None
        self.peer = ""

    @property
    def is_served(self) -> bool:
        """A whole request has come, and the next step is ours."""
        cycle = self.cycle
        in_hand = cycle is not None and not cycle.more_body and not cycle.response_complete
        return in_hand and not self.flow.write_paused

    @property
    def is_waiting(self) -> bool:
        """Such pages have limits of their own."""
        return bool(self.scope and self.scope.get(IS_WAITING))

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.peer = client_name(self.client[0] if self.client else "")
        self._restart_timer()
        self._connections.admit(self)

    def on_response_complete(self) -> None:
        self._restart_timer()
        self._connections.note_use(self)
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        assert self._timer
        self._timer.cancel()
        self._connections.forget(self)
        super().connection_lost(exc)

    def _restart_timer(self) -> None:
        """Arriving bytes do not restart it, or a trickle would hold the connection for ever."""
        if self._timer:
            self._timer.cancel()
        self._timer = self.loop.call_later(self._connections.idle_seconds, self._time_out)

    def _time_out(self) -> None:
        if self.is_served:
            self._restart_timer()
        else:
            self.transport.abort()


class OpenConnections:
    """The open connections, the longest unused first."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._proxies = [*map(ip_network, settings.listen.trusted_proxies)]
        self._open: dict[Connection, None] = {}
        self.idle_seconds = settings.limits.idle_seconds

    def admit(self, new: Connection) -> None:
        """Browsers keep spare connections, so a class at one address loses only those."""
        if self._settings.listen.private_only and not is_private(new.peer):
            _turn_away(new, "403 Forbidden", "This site answers only its own network.\n")
            return
        counted = [each for each in self._open if not each.is_waiting]
        limits, counts = self._settings.limits, Counter(each.peer for each in counted)
        is_capped = limits_apply(self._settings) and not self._is_proxy(new)
        if is_capped and counts[new.peer] >= limits.connections_per_client:
            limit, rivals = "connections_per_client", [c for c in counted if c.peer == new.peer]
        elif len(counted) >= limits.connections:
            limit, rivals = "connections", sorted(counted, key=lambda c: -counts[c.peer])
        else:
            self._open[new] = None
            return
        if idle := next((each for each in rivals if not each.is_served), None):
            self.forget(idle)
            idle.transport.abort()
            self._open[new] = None
        else:
            text = f"Too many connections (limits.{limit}). Try again later.\n"
            _turn_away(new, "503 Service Unavailable", text)

    def _is_proxy(self, connection: Connection) -> bool:
        peer = connection.client
        return peer is not None and any(ip_address(peer[0]) in net for net in self._proxies)

    def note_use(self, connection: Connection) -> None:
        if connection in self._open:
            self._open[connection] = self._open.pop(connection)

    def forget(self, connection: Connection) -> None:
        self._open.pop(connection, None)


def _turn_away(connection: Connection, status: str, text: str) -> None:
    head = f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {len(text)}"
    connection.transport.write(f"{head}\r\nContent-Type: text/plain\r\n\r\n{text}".encode())
    connection.transport.close()
