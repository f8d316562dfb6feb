"""The way out through an SMTP relay."""

import base64
import contextlib
import re
import smtplib
from collections.abc import Callable, Sequence

from pbem.mail.transport.interface import Failure, Fault
from pbem.mail.transport.provider_login import TIMEOUT_SECONDS, access_token, verifying_tls
from pbem.mail.transport.refusals import Cause, look_up, quotable
from pbem.settings import Settings
from pbem.store.outbox import Delivery, Mail

_CLOSING = 421
_LOGIN_CODES = (530, 535)
_ENHANCED_CODE = re.compile(r"[45]\.\d{1,3}\.\d{1,3}")
_LINK_FAULTS = (OSError, UnicodeError)  # smtplib's own errors are OSErrors


class Relay:
    """It takes SMTP step by step, since the step at which a failure comes says whose it is."""

    repeats_safely = False

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._smtp: smtplib.SMTP | None = None
        self._down: Failure | None = None
        self._stalling: dict[str, Failure] = {}  # addresses that are not worth a second wait

    def connect(self) -> smtplib.SMTP:
        relay, name = self._settings.relay, self._settings.domain
        if relay.security == "tls":
            self._smtp = smtplib.SMTP_SSL(
                relay.host, relay.port, name, timeout=TIMEOUT_SECONDS, context=verifying_tls(relay)
            )
        else:
            self._smtp = smtplib.SMTP(relay.host, relay.port, name, TIMEOUT_SECONDS)
        if relay.security == "starttls":
            self._smtp.starttls(context=verifying_tls(relay))
        self._smtp.ehlo_or_helo_if_needed()
        if relay.token_command:
            login = f"user={relay.user}\x01auth=Bearer {access_token(relay)}\x01\x01"
            self._smtp.auth("XOAUTH2", lambda challenge=None: "" if challenge else login)
        elif not (relay.user + relay.password).isascii():  # which smtplib cannot send
            plain = base64.b64encode(f"\0{relay.user}\0{relay.password}".encode()).decode()
            code, text = self._smtp.docmd("AUTH", f"PLAIN {plain}")
            if code != 235:
                raise smtplib.SMTPAuthenticationError(code, text)
        elif relay.user:
            self._smtp.login(relay.user, relay.password)
        return self._smtp

    def is_open(self) -> bool:
        if smtp := self._begin_or_note():
            self._reset(smtp)
        return not self._down

    def send(
        self, mail: Mail, deliveries: Sequence[Delivery], compose: Callable[[], bytes]
    ) -> dict[int, Failure]:
        failures = self.send_to([delivery.address for delivery in deliveries], compose)
        return {d.id: failures[d.address] for d in deliveries if d.address in failures}

    def send_to(self, addresses: list[str], compose: Callable[[], bytes]) -> dict[str, Failure]:
        failures = {a: self._stalling[a] for a in addresses if a in self._stalling}
        if not (wanted := [address for address in addresses if address not in failures]):
            return failures
        if not (smtp := self._begin_or_note()):
            assert self._down
            return dict.fromkeys(addresses, self._down)
        for address in wanted:
            try:
                code, text = smtp.rcpt(address)
                if code == _CLOSING:
                    raise smtplib.SMTPResponseException(code, text)
            except _LINK_FAULTS as error:
                self._stalling[address] = _broken_off(error)
                self._hang_up()
                return self.send_to(addresses, compose)
            if code not in (250, 251):
                failures[address] = refusal(code, text, is_of_recipient=True)
        accepted = [address for address in wanted if address not in failures]
        if not accepted:
            self._reset(smtp)
        elif failure := self._send_data(smtp, compose):
            if failure.fault == Fault.NO_SUCH_ADDRESS and len(accepted) > 1:
                failure = failure._replace(fault=Fault.FOR_NOW)  # it does not say which
            failures |= dict.fromkeys(accepted, failure)
            if failure.fault == Fault.ACCOUNT:  # no use in drawing and uploading the rest
                self._down = failure
        return failures

    def _begin_or_note(self) -> smtplib.SMTP | None:
        if not self._down:
            try:
                return self.begin()
            except _LINK_FAULTS as error:
                self._down = Failure(Fault.WAY_OUT, explain(error))
                self._hang_up()
        return None

    def begin(self) -> smtplib.SMTP:
        """As far as MAIL FROM. It gives no size, so a refusal there is never about one mail."""
        if self._smtp:
            # Relays hang up after so many mails, which is no fault.
            with contextlib.suppress(smtplib.SMTPServerDisconnected):
                if self._smtp.mail(self._settings.address)[0] == 250:
                    return self._smtp
            self._hang_up()
        smtp = self.connect()
        code, text = smtp.mail(self._settings.address)
        if code != 250:
            raise smtplib.SMTPSenderRefused(code, text, self._settings.address)
        return smtp

    def _send_data(self, smtp: smtplib.SMTP, compose: Callable[[], bytes]) -> Failure | None:
        try:
            raw = compose().replace(b"\n", b"\r\n")
        except Exception:
            self._reset(smtp)
            raise
        most = smtp.esmtp_features.get("size", "")
        if most.isdecimal() and 0 < int(most) < len(raw):
            self._reset(smtp)
            return Failure(Fault.TOO_LARGE, f"it has {len(raw)} bytes, and the relay takes {most}")
        try:
            code, text = smtp.data(raw)
        except smtplib.SMTPDataError as error:
            self._reset(smtp)
            return refusal(error.smtp_code, error.smtp_error, is_of_recipient=False)
        except _LINK_FAULTS as error:
            self._hang_up()
            return _broken_off(error)
        return None if code == 250 else refusal(code, text, is_of_recipient=False)

    def _reset(self, smtp: smtplib.SMTP) -> None:
        try:
            smtp.rset()
        except _LINK_FAULTS:
            self._hang_up()

    def _hang_up(self) -> None:
        if self._smtp:
            self._smtp.close()
        self._smtp = None

    def settle(self) -> None:
        """The relay's 250 has done that."""

    def close(self) -> None:
        if self._smtp:
            with contextlib.suppress(OSError):
                self._smtp.quit()
        self._hang_up()


def explain(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPResponseException):
        return said(error.smtp_code, error.smtp_error)
    return f"the relay cannot be used: {error}"


def said(code: int, text: bytes | str) -> str:
    return f"the relay said {code} {quotable(_words(text))}"


def _words(text: bytes | str) -> str:
    return text.decode("ascii", "replace") if isinstance(text, bytes) else text


def _broken_off(error: Exception) -> Failure:
    if isinstance(error, smtplib.SMTPResponseException):
        return refusal(error.smtp_code, error.smtp_error, is_of_recipient=True)
    return Failure(Fault.FOR_NOW, f"the relay broke off or stopped answering: {error}")


def refusal(code: int, text: bytes | str, is_of_recipient: bool) -> Failure:
    """An answer to RCPT, or else to DATA. Postfix keeps its refusal of the sender for RCPT."""
    words = _words(text)
    enhanced = _ENHANCED_CODE.match(words)
    reply_code = f"{code} {enhanced[0]}" if enhanced else str(code)
    refuses_content = code >= 500 and not is_of_recipient
    return Failure(_fault(code, words), said(code, text), reply_code, refuses_content)


def _fault(code: int, words: str) -> Fault:
    known = look_up(words[:1000])
    if known.stops_all_mail:
        return Fault.ACCOUNT
    if known.cause == Cause.OUR_ACCOUNT or code in _LOGIN_CODES:
        return Fault.LIKELY_ACCOUNT
    if known.cause in (Cause.FULL_MAILBOX, Cause.GREYLISTING):
        return Fault.FOR_NOW
    if known.cause == Cause.NO_SUCH_RECIPIENT:
        return Fault.NO_SUCH_ADDRESS if code >= 500 else Fault.FOR_NOW
    if known.cause == Cause.TOO_LARGE and code >= 500:
        return Fault.TOO_LARGE
    return Fault.UNKNOWN
