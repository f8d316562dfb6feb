"""The long-running server: sockets on the event loop, and all slow work elsewhere."""

import asyncio
import logging
import os
import signal
import socket
import ssl
from collections.abc import Callable
from contextlib import AsyncExitStack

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
    """Until SIGTERM or SIGINT. The doors close first, and each mail in hand gets its answer.

    `with_site` is told the site's host and port once it answers.
    """
    loop, stop, settings = asyncio.get_running_loop(), asyncio.Event(), home.settings
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stop.set)
    tls = starttls_context(settings.listen)
    async with AsyncExitStack() as stack:
        stack.enter_context(in_service(home.path))
        sockets = {name: stack.enter_context(_bind(at)) for name, at in addresses(settings).items()}
        for protocol, bound in sockets.items():
            host, port = bound.getsockname()[:2]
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
            if with_site:
                with_site(*http_socket.getsockname()[:2])
        await stop.wait()
    log.info("stopped")
