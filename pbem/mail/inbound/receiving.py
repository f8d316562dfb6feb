"""Handles one incoming mail. When `receive` returns, all that it caused has been committed."""

import logging
import re

from pbem.club import trace
from pbem.club.accounts import bans
from pbem.club.accounts.addresses import is_ours
from pbem.club.actors import Seen, SeenBoard, Sender
from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.club.home import Home
from pbem.club.letters import sending
from pbem.club.letters.suppression import mailbox_key
from pbem.club.reply_tokens import Purpose, ReplyToken, read_claim, read_token
from pbem.commands import TABLE
from pbem.dispatch.cost import is_held_back, is_quick
from pbem.dispatch.pipeline import dispatch
from pbem.dispatch.reply import Reply
from pbem.dispatch.request import Request
from pbem.errors import TryLater
from pbem.language.kinds import canonical_address
from pbem.mail import probe
from pbem.mail.inbound import parts
from pbem.mail.inbound.authentication import Verdict, has_valid_signature
from pbem.mail.inbound.automatic import Author
from pbem.mail.inbound.bounces import count_bounce
from pbem.mail.inbound.confirmations import is_yes
from pbem.mail.inbound.intent import read_intent
from pbem.mail.inbound.message import Envelope, Incoming, read_mail
from pbem.mail.inbound.own_text import own_text
from pbem.store.codes import CodePurpose
from pbem.store.players import MAILABLE

log = logging.getLogger("pbem")

_LONG_BODY, _MANY_LINES = 40_000, 800  # more than a reply that quotes a large board


class TooSlow(Exception):
    """Nothing has been done, because the mail would hold up others. Its text is its sender."""


def receive(home: Home, raw: bytes, envelope: Envelope, only_if_quick: bool = False) -> list[Reply]:
    """Any exception but TooSlow means that the sender should keep the mail and try again."""
    mail, club = read_mail(raw, envelope, home.settings), home.club()
    token = _token(club, mail)
    # A mail program's Unsubscribe button may mark its mail as automatic.
    unsubscribes = (
        token is not None
        and token.purpose == Purpose.UNSUBSCRIBE
        and mail.raw_subject.strip().lower() == "unsubscribe"
    )
    if unsubscribes and mail.author < Author.REPORT:
        mail = mail._replace(author=Author.PERSON)
    if mail.author > Author.PERSON and count_bounce(club, raw):
        return _ignore(club, None, "a bounce, now noted")
    if mail.sender and is_ours(club.settings, mail.sender):
        probe.note_return(club, raw)
    if mail.author >= Author.AUTO_REPLY or not mail.sender or is_ours(club.settings, mail.sender):
        return _ignore(club, mail.sender, "automatic by its headers, or with no sender to answer")
    if bans.is_banned(club, mail.sender):
        return _ignore(club, mail.sender, "banned by the operator")
    address = _known_address(club, mail.sender, token)
    token, is_authenticated = (
        _as_sent_to(club, mail, address, token),
        mail.verdict == Verdict.PASSED,
    )
    sender = Sender(address, _answerable_id(mail.message_id), token, is_authenticated, mail.name)
    if only_if_quick and (len(mail.body) > _LONG_BODY or mail.body.count("\n") > _MANY_LINES):
        raise TooSlow(address)
    # A signature costs a DNS query, so is checked only when it would make a difference.
    if mail.is_signed and is_held_back(home.club(sender)):
        if only_if_quick:
            raise TooSlow(address)
        is_valid = has_valid_signature(raw, parts.read_headers(raw), mail.sender)
        sender = sender._replace(is_authenticated=is_valid)
    lines, is_multiple, needs_password, ending = read_intent(home.club(sender), mail)
    if mail.verdict == Verdict.FORGED and not token:
        needs_password = "reported as failing DMARC"
    if not lines and not is_multiple:
        return _ignore(club, address, "automatic, with no move")
    if envelope.is_spam and not token and all(line.idle for line in lines):
        return _ignore(club, address, "in the spam folder, with no command")
    receipt = _receipt(club, mail, mail.message_id or envelope.place)
    request = Request(sender, lines, is_multiple, _seen(mail), receipt, needs_password, ending)
    if only_if_quick and not is_quick(request):
        raise TooSlow(address)
    try:
        return list(dispatch(home, TABLE, request))
    except TryLater as reason:
        trace.note_unanswered(club, address, f"put off: {reason}")
        raise


def _ignore(club: Club, address: str | None, why: str) -> list[Reply]:
    trace.note_unanswered(club, address, f"ignored: {why}")
    log.info("mail ignored: %s", why)
    return []


def _known_address(club: Club, sender: str, token: ReplyToken | None) -> str:
    """The address that the token went to, if the sender's is only another spelling of it."""
    known: list[str] = []
    if token and token.is_a_players:
        known = sending.mailable_addresses(club, club.store.players.get(int(token.subject)))
    elif token and token.purpose in (Purpose.VERIFY, Purpose.INVITE):
        code = club.store.codes.by_id(CodePurpose[token.purpose.name], int(token.subject), club.now)
        known = [code.address] if code and code.address else []
    if sender.lower() in map(str.lower, known):
        return sender
    same = (address for address in known if canonical_address(address) == canonical_address(sender))
    return next(same, sender)


def _as_sent_to(
    club: Club, mail: Incoming, address: str, token: ReplyToken | None
) -> ReplyToken | None:
    """Anyone can come by a token of their own, so from another address it proves nothing."""
    players = club.store.players
    if token and token.purpose == Purpose.WELCOME:
        return token if token.subject == mailbox_key(club, address) else None
    if token and token.purpose == Purpose.PLAYER:
        state = players.address_state(players.get(int(token.subject)), address)
        return token if state in MAILABLE else None
    if token and token.purpose == Purpose.VERIFY and not is_yes(own_text(mail.body).lines):
        # The answer to a signup asks for a yes, but can be answered like any other mail too.
        code = club.store.codes.by_id(CodePurpose.VERIFY, int(token.subject), club.now)
        is_theirs = code and (code.address or "").lower() == address.lower()
        if (
            code
            and is_theirs
            and players.address_state(players.get(code.player), address) in MAILABLE
        ):
            return ReplyToken(Purpose.PLAYER, str(code.player))
    return token


def _seen(mail: Incoming) -> Seen:
    """By every token, good or not: one that has been revoked still shows what was answered."""
    claims = filter(None, map(read_claim, mail.tokens))
    boards = [SeenBoard(c.board, c.revision, c.offer, bool(c.ahead)) for c in claims if c.board]
    return Seen(boards, mail.sent_at)


def _token(club: Club, mail: Incoming) -> ReplyToken | None:
    """The recipient's or In-Reply-To's. If both are good they must agree, or the older counts."""
    tokens = [token for text in mail.tokens if (token := read_token(club.store, text))]
    if tokens and tokens[0].purpose == Purpose.UNSUBSCRIBE:
        return tokens[0]
    if len({token[:3] for token in tokens}) != 1:
        return None
    return min(tokens)


def _receipt(club: Club, mail: Incoming, name: str | None) -> str | None:
    if not name or not mail.sender:
        return None
    text = own_text(mail.body).text  # which a gateway's banner or footer does not change
    parts = mail.sender.lower(), name, mail.raw_subject, *sorted(mail.tokens), text
    return keyed_digest(club.store, "mail", *parts)


def _answerable_id(message_id: str | None) -> str | None:
    match = re.search(r"<[!-;=?-~]{1,400}>", message_id or "")
    return match[0] if match else None
