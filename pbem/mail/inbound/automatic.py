"""Tells mail written by a machine from mail written by a person."""

import re
from email.message import Message
from enum import IntEnum

from pbem.mail.inbound.parts import leaves

_DAEMON = re.compile(
    r"(mail(er)?daemon|mailerdemon|daemon|po+stmaster|maildeliver|mailsystem|doublebounce).*"
    r"|(no|donot|dont)reply.*|.*(noreply|donotreply)|bounces?|listserv|majordomo|mailman"
)
_LIST_ROLE = re.compile(r"owner-.*|bounces?[-+].*|.*-(owner|request|admin|bounces?)([-+].*)?")
_AUTO_REPLY_HEADERS = {"x-autoreply", "x-autorespond", "x-failed-recipients", "feedback-type"}


# Subjects of away notes, read receipts and recalls.
_NOTICE = re.compile(
    r"out of (the )?office|auto(matic|mated)?[- ]?(reply|response)|automatische antwort|abwesenheit"
    r"|réponse automatique|respuesta automática|resposta automática|risposta automatica"
    r"|automatisch antwoord|automatiskt? svar|自动回复|自動応答|автоответ|автоматический ответ"
    r"|^\W*(read|not read|gelesen|nicht gelesen|lu|non lu|leído|letto|gelezen|läst|lido"
    r"|return receipt|recall|rückruf|rappel|recuperar|richiamo|intrekken|återkalla)\b[^:]{0,15}:",
    re.IGNORECASE,
)
# Outlook marks a reaction only in the body: its picture's name, a line that ends in a colon, and
# then the quote. The wording is in the writer's language.
_REACTION = re.compile(
    r"\s*(\[[^\[\]\n]{1,20}\][^\n]{1,200}[:：]|[^\n]{1,200} reacted to your message:)"
    r"[\s_]*_{8}\s+[^\n:：]{1,24}[:：][^\n]*@"
)


class Author(IntEnum):
    PERSON = 0
    PERHAPS_A_SCRIPT = 1  # by its address: a move by reply or a right password still counts
    SCRIPT = 2  # a right password still counts
    BULK = 3  # a move by reply still counts, since some gateways mark all that they send
    NOTICE = 4  # by its Subject: a move by reply is asked about
    AUTO_REPLY = 5
    REPORT = 6  # of delivery or abuse

    @property
    def may_use_password(self) -> bool:
        return self <= Author.SCRIPT

    @property
    def may_reply(self) -> bool:
        return self <= Author.NOTICE and self != Author.SCRIPT


def author(
    top: Message, sender: str | None, envelope_sender: str | None, subject: str, body: str
) -> Author:
    in_thread = "in-reply-to" in top or "references" in top
    return_paths = [*top.get_all("return-path", ()), envelope_sender]
    paths = [path.strip("<> ").lower() for path in return_paths if path is not None]
    is_report = top.get_content_subtype() in ("report", "delivery-status")
    if is_report or {"", "null", "mailer-daemon"} & {*paths}:
        return Author.REPORT
    submitted = {_keyword(value) for value in top.get_all("auto-submitted", ())}
    precedence = {_keyword(value) for value in top.get_all("precedence", ())}
    is_bulk = precedence & {"bulk", "junk", "list", "auto_reply"}
    is_marked = submitted - {"no", "auto-generated"} or any(h in top for h in _AUTO_REPLY_HEADERS)
    if is_marked or any(map(_is_reaction, leaves(top))) or _REACTION.match(body[:1000]):
        return Author.AUTO_REPLY
    is_exchange_rule = "x-ms-exchange-inbox-rules-loop" in top and "x-auto-response-suppress" in top
    if is_exchange_rule or _is_notice(subject, in_thread):
        return Author.AUTO_REPLY if "auto-generated" in submitted else Author.NOTICE
    if "auto-generated" in submitted:
        return Author.AUTO_REPLY if is_bulk else Author.SCRIPT
    if is_bulk:
        return Author.BULK
    from_daemon = any(_letters(path) in ("mailerdaemon", "postmaster") for path in paths)
    return Author.PERHAPS_A_SCRIPT if from_daemon or is_daemon(sender or "") else Author.PERSON


def _is_notice(subject: str, in_thread: bool) -> bool:
    """Outside a thread the words must come first, or they might be somebody's password."""
    return bool((_NOTICE.search if in_thread else _NOTICE.match)(subject[:300]))


def _is_reaction(part: Message) -> bool:
    """Gmail's, or one by RFC 9078."""
    is_gmails = part.get_content_type() == "text/vnd.google.email-reaction+json"
    return is_gmails or part.get_content_disposition() == "reaction"


def is_daemon(address: str) -> bool:
    local = address.partition("@")[0].lower()
    return bool(_DAEMON.fullmatch(_letters(local)) or _LIST_ROLE.fullmatch(local))


def _letters(address: str) -> str:
    return re.sub("[-_.]", "", address.partition("@")[0])


def _keyword(value: str) -> str:
    return re.split(r"[\s;(]", value.lower(), maxsplit=1)[0]
