"""A mail's headers and parts, from the standard library's parser and within our limits."""

import email
import re
from collections.abc import Iterator
from contextlib import suppress
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.parser import BytesHeaderParser
from email.policy import Compat32
from itertools import pairwise
from typing import Any

import webencodings

from pbem.errors import Code, Refusal
from pbem.settings import Limits

MOST_HEADER_BYTES = 256 * 1024
MOST_TEXT_BYTES = 2 * 1024 * 1024
_LONGEST_CONTENT_HEADER = 1000  # reading their parameters takes quadratic time
_NOTHING = (b"", b"\n", b"\r\n")
_TEXT = ("text/plain", "text/html")
_HEADER_END = re.compile(rb"\n\r?\n")


class _Policy(Compat32):
    """Headers as plain, unfolded text. The modern policy raises on some real Message-IDs."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        if name.lower().startswith("content-"):
            value = value[:_LONGEST_CONTENT_HEADER]
        text = value.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
        return text.replace("\r", "").replace("\n", "").strip()


_POLICY = _Policy()


def read_headers(raw: bytes) -> Message:
    """Of any mail, even one that `parse` refuses."""
    return BytesHeaderParser(policy=_POLICY).parsebytes(_without_bom(raw[:MOST_HEADER_BYTES]))


def parse(raw: bytes, limits: Limits) -> Message:
    """The parser holds an object for each line, so size and lines are counted before it runs."""
    if len(raw) > limits.mail_bytes:
        raise Refusal(Code.LIMIT, f"A mail may have at most {limits.mail_bytes:,} bytes.")
    if raw.count(b"\n") + raw.count(b"\r") - raw.count(b"\r\n") > limits.mail_lines:
        raise Refusal(Code.LIMIT, f"A mail may have at most {limits.mail_lines:,} lines.")
    if len(raw) > MOST_HEADER_BYTES and not _HEADER_END.search(raw, 0, MOST_HEADER_BYTES):
        raise Refusal(Code.LIMIT, f"A mail's headers may take at most {MOST_HEADER_BYTES:,} bytes.")
    count = _Count(limits)
    return email.message_from_bytes(_without_bom(raw), lambda: _CountedPart(count), policy=_POLICY)


def _without_bom(raw: bytes) -> bytes:
    return raw.removeprefix(b"\xef\xbb\xbf")


class _Count:
    def __init__(self, limits: Limits) -> None:
        self.limits, self.parts, self.header_bytes = limits, 0, 0


class _CountedPart(Message):
    """Stops the parser as soon as a limit is passed."""

    def __init__(self, count: _Count) -> None:
        super().__init__(_POLICY)
        self._count, self._depth = count, 0

    def attach(self, payload: "Message | str") -> None:
        assert isinstance(payload, _CountedPart)
        count, limits = self._count, self._count.limits
        count.parts, payload._depth = count.parts + 1, self._depth + 1
        if payload._depth > limits.mime_depth:
            raise Refusal(
                Code.LIMIT, f"A mail's MIME parts may nest at most {limits.mime_depth} deep."
            )
        if count.parts > limits.mime_parts:
            raise Refusal(Code.LIMIT, f"A mail may have at most {limits.mime_parts} MIME parts.")
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        self._count.header_bytes += len(name) + len(value) if self._depth else 0
        if self._count.header_bytes > MOST_HEADER_BYTES:
            raise Refusal(Code.LIMIT, f"MIME headers may take at most {MOST_HEADER_BYTES:,} bytes.")
        super().set_raw(name, value)

    def get_boundary(self, failobj: Any = None) -> Any:
        with suppress(TypeError, ValueError):  # broken RFC 2231 continuations
            return super().get_boundary(failobj)
        return failobj


def parameter(part: Message, name: str, header: str = "content-type") -> str:
    try:
        value = part.get_param(name, "", header)
    except (TypeError, ValueError):  # broken RFC 2231 continuations
        return ""
    return value if isinstance(value, str) else value[2]


def _children(part: Message) -> list[Message]:
    """Nothing inside an attached mail."""
    is_container = part.get_content_maintype() == "multipart" and part.is_multipart()
    return [c for c in part.get_payload() if isinstance(c, Message)] if is_container else []


def leaves(part: Message) -> Iterator[Message]:
    for child in _children(part):
        yield from leaves(child)
    if part.get_content_maintype() != "multipart":
        yield part


def file_name(part: Message) -> str:
    return parameter(part, "filename", "content-disposition") or parameter(part, "name")


def body_parts(part: Message) -> list[Message]:
    """The parts that the sender typed, in HTML if there is a choice."""
    if part.get_content_maintype() != "multipart":
        is_file = file_name(part) or part.get_content_disposition() == "attachment"
        is_text = part.get_content_type() in _TEXT and not is_file
        return [part] if is_text and part.get_payload(decode=True) not in _NOTHING else []
    bodies = [body_parts(child) for child in _children(part)]
    if part.get_content_subtype() == "alternative":
        html = [body for body in bodies if body and body[0].get_content_subtype() == "html"]
        return next(filter(None, [*html, *bodies]), [])
    # An inline picture splits the text. Text straight after text is a gateway's or a list's.
    found: list[Message] = []
    for before, body in pairwise([[], *bodies]):
        is_like = not found or (body and body[0].get_content_type() == found[0].get_content_type())
        found += body if is_like and not before else []
    return found


def decoded_text(part: Message) -> str:
    """A part's first MOST_TEXT_BYTES, in whole lines that end in LF."""
    data = part.get_payload(decode=True)
    assert isinstance(data, bytes)
    text = _decode(data[:MOST_TEXT_BYTES], parameter(part, "charset"))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    is_cut = len(data) > MOST_TEXT_BYTES and part.get_content_subtype() == "plain"
    return text.rpartition("\n")[0] if is_cut else text


def decoded_header(value: str) -> str:
    try:
        chunks = decode_header(value)
    except HeaderParseError:
        return value
    return "".join(c if isinstance(c, str) else _decode(c, label or "") for c, label in chunks)


def _decode(data: bytes, charset: str) -> str:
    """A byte that does not fit becomes a space, so that it cannot spoil the word beside it."""
    # ASCII is part of UTF-8, and the library knows real UTF-16 by its byte order mark.
    is_utf8 = charset.lower().startswith(("us-ascii", "utf-16"))
    encoding = (not is_utf8 and webencodings.lookup(charset)) or webencodings.UTF8
    text: str = webencodings.decode(data, encoding, errors="replace")[0]
    return text.replace("\ufffd", " ")
