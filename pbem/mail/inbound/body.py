"""A mail's body as plain text, whatever it was sent as."""

import re
from email.message import Message

from pbem.language.words import without_invisibles
from pbem.mail.inbound import parts
from pbem.mail.inbound.html_text import html_to_text

MOST_CHARACTERS = 256 * 1024
_OPAQUE = {
    "application/pkcs7-mime": "S/MIME",
    "application/x-pkcs7-mime": "S/MIME",
    "application/pgp-encrypted": "PGP",
    "application/ms-tnef": "winmail.dat (TNEF)",
    "application/vnd.ms-tnef": "winmail.dat (TNEF)",
}
_OPAQUE_FILES = {"smime.p7m": "S/MIME", "winmail.dat": "winmail.dat (TNEF)"}
_PICTURE_MARK = re.compile(r"\[(image|cid):[^\[\]\n]{0,200}\]")


def body_text(top: Message) -> str:
    """Quotes that the HTML marked have a `>`."""
    text = ""
    for part in parts.body_parts(top):
        if len(text) <= MOST_CHARACTERS:
            text += _part_text(part) + "\n"
    if len(text) > MOST_CHARACTERS:
        text = text[:MOST_CHARACTERS].rpartition("\n")[0]
    return _PICTURE_MARK.sub("", without_invisibles(_without_pgp(text)))


def _part_text(part: Message) -> str:
    text = parts.decoded_text(part)
    if part.get_content_subtype() == "html":
        return html_to_text(text)
    if parts.parameter(part, "format").lower() == "flowed":
        return _unflowed(text, parts.parameter(part, "delsp").lower() == "yes")
    return text


def unreadable_format(top: Message, text: str) -> str | None:
    """The name of what hides the body, if something does."""
    if text.lstrip().startswith("-----BEGIN PGP MESSAGE-----"):
        return "PGP"
    names = (
        _OPAQUE.get(part.get_content_type()) or _OPAQUE_FILES.get(parts.file_name(part).lower())
        for part in parts.leaves(top)
    )
    return None if text.strip() else next(filter(None, names), None)


def _unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on, at the same depth of quoting."""
    lines: list[list[str]] = []
    open_depth = None
    for line in text[: 2 * MOST_CHARACTERS].split("\n"):
        content = line.lstrip(">")
        depth, content = len(line) - len(content), content.removeprefix(" ")
        flows = content.endswith(" ") and content != "-- "
        if depth != open_depth or content == "-- ":
            lines.append(["> " if depth else ""])
        lines[-1].append(content[:-1] if flows and delete_space else content)
        open_depth = depth if flows and content.strip() else None
    return "\n".join(map("".join, lines))


def _without_pgp(text: str) -> str:
    if not text.lstrip().startswith("-----BEGIN PGP SIGNED MESSAGE-----"):
        return text
    signed = text.lstrip().partition("\n\n")[2].partition("-----BEGIN PGP SIGNATURE-----")[0]
    return re.sub("(?m)^- ", "", signed)
