"""An outbox row as a mail."""

import base64
import io
import logging
from collections.abc import Sequence
from email.charset import QP, Charset
from email.generator import BytesGenerator
from email.message import Message
from email.policy import Compat32, default
from email.utils import formatdate
from functools import lru_cache

from pbem.club.context import Club
from pbem.club.reply_tokens import Purpose, ReplyToken, sign
from pbem.drawing import Attachment, Block
from pbem.drawing.blocks import Printout, TextFile, plain_text
from pbem.drawing.render import to_svg
from pbem.faults import describe
from pbem.mail.outbound.html_part import content_id, to_html
from pbem.mail.outbound.pictures import draw_pictures
from pbem.mail.outbound.token_addresses import plus_address, unsubscribe_headers
from pbem.printing import to_pdf
from pbem.store.outbox import Delivery, Mail

log = logging.getLogger("pbem")

_LONGEST_LINE = 998
_LONGEST_PLAIN_SUBJECT = _LONGEST_LINE - len("Subject: ")


def _is_plain(subject: str) -> bool:
    """Whether it needs neither encoding nor folding, which are slow."""
    return subject.isascii() and subject.isprintable() and len(subject) < _LONGEST_PLAIN_SUBJECT


class _Policy(Compat32):
    """Only a Subject is folded or encoded. A Message-ID that was would lose its thread."""

    _AS_GIVEN = default.clone(refold_source="none")

    def fold_binary(self, name: str, value: str) -> bytes:
        if name == "Subject" and not _is_plain(value):
            return super().fold_binary(name, value)
        return self._AS_GIVEN.fold_binary(name, value)


class _Generator(BytesGenerator):
    def _write_lines(self, lines: str) -> None:
        """All at once, since a picture has hundreds of lines. Ours end in LF."""
        self.write(lines.replace("\r\n", "\n").replace("\r", "\n"))


_POLICY = _Policy(max_line_length=_LONGEST_LINE, mangle_from_=False)
_UTF8 = Charset("utf-8")
_UTF8.body_encoding = QP


def compose(club: Club, mail: Mail, blocks: list[Block], deliveries: Sequence[Delivery]) -> bytes:
    """Lines end in LF. The same row always gives the same Message-ID and Date."""
    settings = club.settings
    message = _content(club, mail, blocks)
    reply_to = mail.token and plus_address(settings, mail.token)
    unsubscribe = sign(club.store, ReplyToken(Purpose.UNSUBSCRIBE, deliveries[0].mailbox))
    thread = mail.thread and f"<thread-{mail.thread}@{settings.domain}>"
    own_id = f"<{'.'.join(filter(None, [mail.token, mail.uid]))}@{settings.domain}>"
    # With no plus address the token must outlive a relay that replaces the Message-ID.
    spare_id = own_id.replace("@", "@token.") if mail.token and not reply_to else ""
    headers = {
        "From": f"pbem <{settings.address}>",
        "To": ", ".join(delivery.address for delivery in deliveries),
        "Reply-To": mail.token and (reply_to or settings.address),
        "Subject": mail.subject,
        "Date": formatdate(min(mail.created_at, club.now)),
        "Message-ID": own_id,
        "In-Reply-To": mail.in_reply_to or thread,
        "References": " ".join(filter(None, [thread, mail.in_reply_to, spare_id])),
        "Auto-Submitted": "auto-replied" if mail.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "All",
        **unsubscribe_headers(settings, unsubscribe, len(deliveries)),
        # By this a bounce is known, even if the relay has replaced the Message-ID.
        "X-Pbem-ID": f"<{mail.uid}@{settings.domain}>",
        "MIME-Version": "1.0",
    }
    for name, value in headers.items():
        if value:
            message[name] = value
    _Generator(written := io.BytesIO(), mangle_from_=False, policy=_POLICY).flatten(message)
    raw = written.getvalue()
    if not settings.dkim.key_file:
        return raw
    from pbem.mail.outbound.signing import signed  # dkimpy is slow to import

    return signed(raw, settings)


def _content(club: Club, mail: Mail, blocks: list[Block]) -> Message:
    content = _text("text/plain", plain_text(blocks) + "\n")
    if mail.format == "html":
        pictures = draw_pictures(club, mail, blocks)
        html = _text("text/html", to_html(mail.subject, blocks, pictures))
        if pictures:
            pngs = (png for picture in pictures.values() for png in picture.pngs)
            images = [_image(png) for png in dict.fromkeys(pngs)]
            html = _multipart("related", mail, html, *images, type="text/html")
        content = _multipart("alternative", mail, content, html)
    files = [_file(block) for block in blocks if isinstance(block, Attachment | TextFile)]
    files += [pdf for block in blocks if isinstance(block, Printout) and (pdf := _pdf(mail, block))]
    return _multipart("mixed", mail, content, *files) if files else content


def _part(media_type: str, **parameters: str) -> Message:
    part = Message(_POLICY)
    part.add_header("Content-Type", media_type, **parameters)
    return part


def _text(media_type: str, text: str) -> Message:
    if text.isascii() and max(map(len, text.split("\n"))) <= _LONGEST_LINE:
        part = _part(media_type, charset="us-ascii")
        part.set_payload(text)
    else:
        part = _part(media_type)
        part.set_payload(text, _UTF8)
        del part["MIME-Version"]
    return part


def _binary(media_type: str, content: bytes) -> Message:
    part = _part(media_type)
    part.set_payload(base64.encodebytes(content).decode("ascii"))
    part["Content-Transfer-Encoding"] = "base64"
    return part


@lru_cache(maxsize=32)  # a board's readers share its picture
def _image(png: bytes) -> Message:
    part = _binary("image/png", png)
    part["Content-ID"] = f"<{content_id(png)}>"
    part.add_header("Content-Disposition", "inline", filename="board.png")
    return part


def _file(attachment: Attachment | TextFile) -> Message:
    if isinstance(attachment, TextFile):
        part = _text("text/plain", attachment.text)
    else:
        part = _text("image/svg+xml", to_svg(attachment.scene))
    part.add_header("Content-Disposition", "attachment", filename=attachment.name)
    return part


def _pdf(mail: Mail, printout: Printout) -> Message | None:
    try:
        part = _binary("application/pdf", to_pdf(printout))
    except Exception as error:  # as with a picture
        log.error("mail %s goes without its PDF: %s", mail.uid, describe(error))
        return None
    part.add_header("Content-Disposition", "attachment", filename=printout.name)
    return part


def _multipart(subtype: str, mail: Mail, *parts: Message, **parameters: str) -> Message:
    # The uid is random, so no text can hold it, and the library need not search for a boundary.
    whole = _part(f"multipart/{subtype}", boundary=f"=_{subtype}_{mail.uid}", **parameters)
    whole.set_payload(list(parts))
    return whole
