"""The long-running server: sockets on the event loop, and all slow work elsewhere."""

import asyncio
import logging
import os
import signal
import socket
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

from pbem.club.home import Home
from pbem.errors import HomeError
from pbem.mail import postmaster
from pbem.mail.transport.smtp import Connection, Listener, LmtpConnection
from pbem.service import doors
from pbem.service.background import Background
from pbem.settings import Listen, Settings, host_and_port
from pbem.store.service_lock import in_service
from pbem.workers.painter import Painter

log = logging.getLogger("pbem")


def addresses(settings: Settings) -> dict[str, str]:
    """Where to listen, by protocol. SMTP is on unless mail has another way in."""
    listen = settings.listen
    smtp = listen.smtp or ("" if listen.lmtp or settings.imap.host else listen.default_smtp)
    named = {"SMTP": smtp, "LMTP": listen.lmtp, "HTTP": listen.http}
    return {protocol: where for protocol, where in named.items() if where not in ("", "off")}


def starttls_context(listen: Listen) -> ssl.SSLContext | None:
    if not listen.certificate:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(listen.certificate, listen.key or None)
    except OSError as error:
        raise HomeError(f"listen.certificate and listen.key cannot be used: {error}.") from None
    return context


def _bind(where: str) -> socket.socket:
    host, port = host_and_port(where)
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server((str(address[0]), port), family=family)
    except OSError as error:
        why = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise HomeError(f"Cannot listen on {where}: {why}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return listener


async def serve(home: Home, with_site: Callable[[str, int], None] | None = None) -> None:
    """Until SIGTERM or SIGINT. `with_site` is told the site's host and port once it answers."""
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(home) as listening:
        if with_site and "HTTP" in listening:
            with_site(*listening["HTTP"])
        await stop.wait()
    log.info("stopped")


@asynccontextmanager
async def running(home: Home) -> AsyncIterator[dict[str, tuple[str, int]]]:
    """Gives each protocol's host and port.

    At the end the doors close first, and each mail in hand gets its answer.
    """
    loop, settings = asyncio.get_running_loop(), home.settings
    tls = starttls_context(settings.listen)
    async with AsyncExitStack() as stack:
        stack.enter_context(in_service(home.path))
        sockets = {name: stack.enter_context(_bind(at)) for name, at in addresses(settings).items()}
        listening = {protocol: bound.getsockname()[:2] for protocol, bound in sockets.items()}
        for protocol, (host, port) in listening.items():
            log.info("listening for %s on %s:%d as %s", protocol, host, port, settings.address)
        with home.store.writing():
            home.store.outbox.wake_all()  # the operator may have just mended the relay
        doors.note_server(home, listens_for_mail="SMTP" in sockets or "LMTP" in sockets)
        stack.enter_context(Painter())
        background = stack.enter_context(Background(home))

        async def for_postmaster(raw: bytes) -> None:
            await asyncio.to_thread(postmaster.take, home, raw)

        listener = Listener(settings, background.mail_process.take, for_postmaster)
        stack.push_async_callback(listener.close)
        if smtp_socket := sockets.get("SMTP"):
            smtp = await loop.create_server(lambda: Connection(listener, tls), sock=smtp_socket)
            stack.callback(smtp.close)
        if lmtp_socket := sockets.get("LMTP"):
            lmtp = await loop.create_server(lambda: LmtpConnection(listener), sock=lmtp_socket)
            stack.callback(lmtp.close)
        if http_socket := sockets.get("HTTP"):
            from pbem.web.site import serving  # the web's libraries are heavy

            await stack.enter_async_context(serving(home, http_socket, background.after_commands))
        yield listening
