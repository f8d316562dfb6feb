"""Makes a userid from the name on a From line. An address is private, so it gives none."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from pbem.language.kinds import read_userid

_NAMELESS = "player"
_TITLES = {"dr", "prof", "mr", "mrs", "ms", "miss", "herr", "frau", "mme", "sr", "sra"}
_WITHOUT_STROKES = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae"})
_LONGEST = 16


def userids_for(name: str, address: str) -> Iterator[str]:
    """The first name, and then the same with 2, 3 and so on."""
    stem = _first_name(name, address) or _NAMELESS
    numbered = (f"{stem}{number if number > 1 else ''}" for number in count(1))
    return filter(read_userid, numbered)


def _first_name(name: str, address: str) -> str | None:
    name = name.casefold().strip()
    if "@" in name or (name == address.partition("@")[0].lower() and not name.isalpha()):
        return None
    family, _, given = name.partition(",")
    decomposed = unicodedata.normalize("NFKD", f"{given} {family}".translate(_WITHOUT_STROKES))
    letters = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    words = (word for word in re.findall(r"\b[a-z]{2,}\b", letters) if word not in _TITLES)
    return next(words, "")[:_LONGEST] or None
