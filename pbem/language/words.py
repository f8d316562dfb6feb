"""Splits text into words, and undoes what keyboards and mail programs do to them."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069"
    "\u034f\u061c\u180e\ufeff\ufffc]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-") | {"\u2014": "--"})
# Cyrillic and Greek letters that a player with such a keyboard types for Latin ones.
_LOOK_ALIKES = str.maketrans("абвсекмнорстхαβεκμ", "abbcekmhopctxabekm")
# The stops of other scripts, and pictures of a question mark.
_STOPS = str.maketrans(
    dict.fromkeys("।॥۔։።။។", ".") | dict.fromkeys("؟፧՞‽⁉❓❔", "?") | {"،": ",", "؛": ";"}
)
_LONGEST_NAME = 40
KEY_PREFIX, KEY_BYTES = "pbem_", 20  # a key is that prefix and so many bytes in hex
HIDDEN_KEY = "[key]"  # too short to be taken as a new password
_KEY = re.compile(f"{KEY_PREFIX}[0-9a-f]{{{KEY_BYTES},}}", re.IGNORECASE)  # or half of one
_NARROWEST_WRAP = 60


def without_invisibles(text: str) -> str:
    """Without control and direction characters, which could take over a terminal or a line."""
    return _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", text))


def without_keys(text: str) -> str:
    """For all that comes in, so that no key is stored, mailed or passed on."""
    return _KEY.sub(HIDDEN_KEY, text) if "_" in text else text


def normalised(text: str) -> str:
    """Full-width letters and odd spaces made plain. Passwords go through this too."""
    text = without_invisibles(text)
    if text.isascii():
        return text
    # In pieces, because normalising a long run of combining marks takes quadratic time.
    pieces = re.findall(r"\S{1,512}|\s+", text)
    return "".join(unicodedata.normalize("NFKC", piece) for piece in pieces)


def split(text: str) -> list[str]:
    return normalised(text).split()


def plain(word: str) -> str:
    """A word that is not a password, in lower case and with its hyphens back."""
    return word.lower().translate(_DASHES)


def with_plain_dashes(text: str) -> str:
    return text.translate(_DASHES)


def folded(name: str) -> str:
    """As someone would type it whose keyboard had only plain letters."""
    if not name.isascii():
        from anyascii import anyascii

        name = anyascii(name)
    return " ".join(name.lower().split())


def with_plain_stops(text: str) -> str:
    """Each character keeps its place."""
    return text.translate(_STOPS)


def as_notation(text: str) -> str:
    """Plain text with the digits of any script as 0 to 9, and look-alikes beside them as Latin."""
    if text.isascii():
        return text
    text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
    beside_digits = r"(?<![^\W\d])\w(?=[0-9])|(?<=[0-9])\w(?![^\W\d])"
    return re.sub(beside_digits, lambda letter: letter[0].translate(_LOOK_ALIKES), text)


def unwrapped(lines: Iterable[str]) -> list[str]:
    """Each line together with those that a mail program may have wrapped off it."""
    groups: list[list[str]] = []
    for line in lines:
        last = groups[-1][-1] if groups else ""
        is_full = line.strip() and len(last) + len(line.split()[0]) >= _NARROWEST_WRAP
        if is_full and last and not last.endswith((".", "!", "?", "。")):
            groups[-1].append(line)
        else:
            groups.append([line])
    return ["\n".join(group) for group in groups]


def without_full_stop(word: str) -> str:
    return word[:-1] if len(word) > 1 and word[-1] in ".!\u3002" else word


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word of which this one may be a misspelling."""
    if len(word) > _LONGEST_NAME:
        return None
    matches = get_close_matches(word, list(known), n=1, cutoff=0.72)
    return matches[0] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    known = list(known)
    begun = [whole for whole in known if len(word) > 2 and whole.startswith(word)]
    near = begun[0] if begun else nearest(word, known)
    return f" Did you mean {near}?" if near else ""


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = [*items] or [""]
    return f"{', '.join(most)} {last} {final}" if most else final
