"""SMTP and LMTP in. It says 250 only after the commit, and 451 for any fault of ours."""

import asyncio
import logging
import re
import ssl
from collections.abc import Awaitable, Callable
from email.parser import HeaderParser
from email.utils import parseaddr
from typing import Any

from aiosmtpd.lmtp import LMTP
from aiosmtpd.smtp import SMTP, TLSSetupException, syntax

from pbem.club.accounts.addresses import is_ours
from pbem.club.rates import limits_apply
from pbem.errors import TryLater
from pbem.faults import describe
from pbem.mail.inbound.message import Envelope
from pbem.mail.postmaster import is_postmaster
from pbem.mail.transport import crowding
from pbem.settings import Settings

log = logging.getLogger("pbem")
logging.getLogger("mail.log").disabled = True  # aiosmtpd logs what clients send

_END_OF_DATA = b"\r\n.\r\n"
_MOST_RECIPIENTS = 100
_LMTP_EXTENSIONS = ["250-PIPELINING", "250-ENHANCEDSTATUSCODES"]  # RFC 2033 requires them
# aiosmtpd's own replies lack an enhanced code. The greeting and the reply to LHLO must not get one.
_WITHOUT_CODE = re.compile(r"^(?!220|250 HELP)(([245])\d\d) (?!\d\.\d+\.\d+ )")
_NOT_ASCII = "553 5.6.7 We cannot answer an address unless it is ASCII before the @"
_HEAD_BYTES = 64 * 1024
_OUR_FAULT = "451 4.3.0 A fault on our side; please try again later"


class Listener:
    """What all connections share. To aiosmtpd it is the handler."""

    def __init__(
        self,
        settings: Settings,
        take: Callable[[bytes, Envelope], Awaitable[object]],
        for_postmaster: Callable[[bytes], Awaitable[object]],
    ) -> None:
        self.settings, self._take, self._for_postmaster = settings, take, for_postmaster
        self.connections: set[Connection] = set()

    async def handle_EHLO(  # noqa: N802
        self, server: SMTP, session: Any, envelope: Any, name: str, lines: list[str]
    ) -> list[str]:
        session.host_name = name
        extensions = _LMTP_EXTENSIONS if isinstance(server, LMTP) else []
        return [*lines[:-1], *extensions, lines[-1]]

    async def handle_MAIL(  # noqa: N802
        self, server: SMTP, session: Any, envelope: Any, address: str, options: list[str]
    ) -> str:
        """SMTPUTF8 is offered for the sake of headers and domains, which we can read."""
        if not _is_answerable(address):
            return _NOT_ASCII
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(  # noqa: N802
        self, server: SMTP, session: Any, envelope: Any, address: str, options: list[str]
    ) -> str:
        if not is_ours(self.settings, address) and not is_postmaster(self.settings, address):
            return "550 5.1.1 No such address here, and nothing is relayed"
        if len(envelope.rcpt_tos) >= _MOST_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_exception(self, error: Exception) -> str:
        is_handshake = isinstance(error, TLSSetupException)
        log.error("mail deferred: %s", "STARTTLS failed" if is_handshake else describe(error))
        return _OUR_FAULT

    async def take(self, raw: bytes, envelope: Envelope) -> str:
        ours = [address for address in envelope.recipients if is_ours(self.settings, address)]
        if ours and not _has_answerable_author(raw):
            return _NOT_ASCII
        try:
            if ours:
                await self._take(raw, envelope)
            if len(ours) < len(envelope.recipients):
                await self._for_postmaster(raw)
        except TryLater as reason:
            log.warning("mail deferred: %s", reason)
            return f"451 4.7.1 {reason}; please try again later"
        except Exception as error:
            return await self.handle_exception(error)
        return "250 OK"

    async def close(self) -> None:
        """Lets each mail in hand get its answer."""
        while self.connections:
            for connection in list(self.connections):
                if not connection.has_mail_in_hand:
                    connection.hang_up("421 4.3.2 Shutting down")
            await asyncio.sleep(0.01)


class Connection(SMTP):
    line_length_limit = 64 * 1024  # here only the size of the read buffer

    def __init__(self, listener: Listener, tls: ssl.SSLContext | None = None) -> None:
        limits = listener.settings.limits
        super().__init__(
            listener,
            hostname=listener.settings.domain,
            ident="pbem",
            data_size_limit=limits.mail_bytes,
            timeout=limits.idle_seconds,
            tls_context=tls,
            enable_SMTPUTF8=True,
            loop=asyncio.get_running_loop(),
        )
        self._listener = listener
        self.has_mail_in_hand = False
        self.client, self.waiting_since = "", 0.0
        self._deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        if self.client:  # called again after STARTTLS
            return
        self.client = crowding.client_of((transport.get_extra_info("peername") or ["0.0.0.0"])[0])
        connections, settings = self._listener.connections, self._listener.settings
        connections.add(self)
        self._start_deadline()
        crowding.make_room(connections, self, settings)

    @property
    def is_in_transaction(self) -> bool:
        return bool(self.envelope and self.envelope.mail_from)

    def _start_deadline(self) -> None:
        """Unlike the idle timer, only a whole mail starts it again; NOOP and a trickle do not."""
        settings, self.waiting_since = self._listener.settings, self.loop.time()
        if limits_apply(settings):
            status = "421 4.4.2 No mail was finished in time (limits.seconds_per_mail)"
            self._deadline = self.loop.call_later(
                settings.limits.seconds_per_mail, self.hang_up, status
            )

    def _stop_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()

    def connection_lost(self, error: Exception | None) -> None:
        self._stop_deadline()
        self._listener.connections.discard(self)
        super().connection_lost(error)

    def hang_up(self, status: str) -> None:
        self._listener.connections.discard(self)
        if self._handler_coroutine:
            self._handler_coroutine.cancel()
        if isinstance(self.transport, asyncio.Transport) and not self.transport.is_closing():
            self.transport.write(f"{status}\r\n".encode())
            self.transport.abort()  # close() would wait for a peer that does not read

    def _timeout_cb(self) -> None:
        if self.has_mail_in_hand:
            self._reset_timeout()
        else:
            self.hang_up("421 4.4.2 Idle for too long")

    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:  # noqa: N802
        """aiosmtpd's own keeps an object for each line, and refuses long ones."""
        envelope = self.envelope
        if not envelope or not envelope.rcpt_tos:
            await self.push("503 5.5.1 MAIL and RCPT come first")
            return
        await self.push("354 End data with <CR><LF>.<CR><LF>")
        raw = await self._read_data()
        self.envelope = self._create_envelope()
        self.has_mail_in_hand = True
        self._stop_deadline()
        try:
            if raw is None:
                status = f"552 5.3.4 A mail may have at most {self.data_size_limit} bytes"
            else:
                sender, recipients = envelope.mail_from, envelope.rcpt_tos
                status = await self._listener.take(raw, Envelope(sender, recipients))
        finally:
            self.has_mail_in_hand = False
        self._start_deadline()
        for _ in range(len(envelope.rcpt_tos) if isinstance(self, LMTP) else 1):
            await self.push(status)

    async def _read_data(self) -> bytes | None:
        """None if it is too large."""
        data, too_large = bytearray(b"\r\n"), False
        while not data.endswith(_END_OF_DATA):
            try:
                data += await self._reader.readuntil(b".\r\n")
            except asyncio.LimitOverrunError as overrun:
                data += await self._reader.read(overrun.consumed)
                self._reset_timeout()  # a large mail may come slowly
            if (
                too_large
                or len(data) - len(_END_OF_DATA) > self._listener.settings.limits.mail_bytes
            ):
                data, too_large = data[-len(_END_OF_DATA) :], True
        return None if too_large else bytes(data[:-3].replace(b"\n.", b"\n")[2:])


class LmtpConnection(Connection, LMTP):
    """The same, but with one status for each recipient."""

    async def push(self, status: Any) -> None:
        await super().push(_WITHOUT_CODE.sub(r"\1 \2.0.0 ", status))


def _is_answerable(address: str) -> bool:
    return address.rpartition("@")[0].isascii()


def _has_answerable_author(raw: bytes) -> bool:
    """A forwarder or a mailing service puts an ASCII envelope around any From."""
    head = raw[:_HEAD_BYTES].partition(b"\r\n\r\n")[0]
    if head.isascii():
        return True
    author = HeaderParser().parsestr(head.decode("utf-8", "replace")).get("from", "")
    return _is_answerable(parseaddr(author[-300:])[1])
