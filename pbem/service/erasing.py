"""Sweeps what closed accounts have left in the outbox, the Maildir and the database's files."""

import email
import re
from collections.abc import Callable, Sequence
from email.utils import getaddresses
from pathlib import Path

from pbem.club import access
from pbem.club.accounts.bans import erased_name
from pbem.club.context import Club
from pbem.club.home import Home
from pbem.club.letters.letter import redact
from pbem.club.reply_tokens import TOKEN_PATTERN, read_claim
from pbem.drawing.blocks import SAYS
from pbem.mail.outbound.delivery import deliver_due
from pbem.mail.transport.maildir import mail_files
from pbem.store.disk import locked
from pbem.store.erasures import Trace, TraceKind
from pbem.store.outbox import DeliveryState

_ERASED = "[erased]"
_HEADING = re.compile(rf"(?m)^(\S.*) {SAYS}$")
_ADDRESS = re.compile(r"\w[\w.+'=%-]{0,63}@[\w-]+(?:\.[\w-]+)*")


def sweep(home: Home, stopping: Callable[[], bool] = lambda: False) -> None:
    """What a fault or a kill leaves undone is done the next time."""
    store = home.store
    if not (traces := store.erasures.pending()):
        return
    deliver_due(home, stopping)  # the goodbye gets one try
    with locked(home.path):  # delivery's lock, so that no mail is on its way into the Maildir
        leavers = _Leavers(home.club(), traces)
        _sweep_maildir(home, leavers)
        with store.writing():
            _sweep_rows(home.club(), leavers)
            for trace in traces:
                store.erasures.finish(trace)
            old_pages = store.erasures.add(TraceKind.PAGES)
    if store.erasures.rewrite_file():
        with store.writing():
            store.erasures.finish(old_pages)


class _Leavers:
    """Recognises what is theirs. An address that another account has is not."""

    def __init__(self, club: Club, traces: Sequence[Trace]) -> None:
        def texts(kind: TraceKind) -> set[str]:
            return {trace.text for trace in traces if trace.kind == kind}

        self._club = club
        self.ids, self.userids = texts(TraceKind.PLAYER), texts(TraceKind.USERID)
        self.addresses = {
            address.lower()
            for address in texts(TraceKind.ADDRESS)
            if not club.store.players.owners(address)
        }
        self._former_keys = {
            key
            for id in self.ids
            for key, _ in club.store.players.former_addresses(club.store.players.get(int(id)))
        }
        names = sorted(texts(TraceKind.NAME), key=len, reverse=True)
        wrappable = "|".join(map(_name_pattern, names))
        self._names = re.compile(rf"(?<!\w)(?:{wrappable})(?!\w)") if names else None

    def had(self, address: str) -> bool:
        if access.address_key(self._club, address) not in self._former_keys:
            return address.lower() in self.addresses
        return not self._club.store.players.owners(address)

    def without_addresses(self, text: str) -> str:
        return _ADDRESS.sub(lambda m: _ERASED if self.had(m[0]) else m[0], text)

    def without_mentions(self, text: str) -> str:
        text = self.without_addresses(text)
        return self._names.sub(_ERASED, text) if self._names else text

    def wrote(self, author: str) -> bool:
        """Stored mail has only a comment's heading, in which a move may stand before the userid."""
        return author.rpartition(", ")[2] in self.userids

    def own_token(self, text: str) -> bool:
        token = re.search(TOKEN_PATTERN, text)
        claim = read_claim(token[0]) if token else None
        return bool(claim and claim.is_a_players and claim.subject in self.ids)


def _name_pattern(name: str) -> str:
    """However it is wrapped or capitalised, except that "will" is not the name Will."""
    words = name.split()
    pattern = r"\s+".join(map(re.escape, words))
    return f"(?i:{pattern})" if len(words) > 1 else pattern


def _sweep_rows(club: Club, leavers: _Leavers) -> None:
    """Others' mail still goes, since it may be the only word of their turn."""
    store = club.store
    for address in leavers.addresses:
        store.erasures.forget_address(address)
    for name, at in store.bans.everything():
        if leavers.had(name):
            store.bans.remove(name)
            store.bans.add(erased_name(club, name), at)
    store.erasures.censor_admin_log(leavers.without_mentions)
    for delivery in store.outbox.unsent():
        token = store.outbox.mail(delivery.mail).token  # it tells apart those who share an address
        if leavers.had(delivery.address) or leavers.own_token(token or ""):
            store.outbox.finish(delivery, DeliveryState.DROPPED, club.now, "signed off")
    store.erasures.censor_boards([*map(int, leavers.ids)], leavers.without_mentions)
    store.erasures.censor_addresses(leavers.without_addresses)
    for player in leavers.ids:
        store.erasures.forget_mails(int(player))
    for id, body in store.erasures.unsent_bodies():
        store.erasures.rewrite_body(id, redact(body, leavers.wrote, leavers.without_mentions))


def _sweep_maildir(home: Home, leavers: _Leavers) -> None:
    if not (leavers.ids or leavers.addresses):
        return
    for draft in home.maildir.glob("tmp/*"):  # left by a kill, and still in the outbox
        draft.unlink()
    for file in mail_files(home.maildir):
        if _holds_a_trace(file, leavers):
            file.unlink()


def _holds_a_trace(file: Path, leavers: _Leavers) -> bool:
    mail = email.message_from_bytes(file.read_bytes())
    recipients = [address for _, address in getaddresses([str(mail["To"])])]
    if any(map(leavers.had, recipients)) or leavers.own_token(str(mail["Message-ID"])):
        return True
    for part in mail.walk():
        content = part.get_payload(decode=True)
        if part.get_content_type() == "text/plain" and isinstance(content, bytes):
            text = content.decode("utf-8", "replace")
            if (
                any(map(leavers.wrote, _HEADING.findall(text)))
                or leavers.without_mentions(text) != text
            ):
                return True
    return False
