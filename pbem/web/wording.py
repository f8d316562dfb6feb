"""The club's words, put for someone who has buttons and no mail program."""

import re

from pbem.settings import DAY, HOUR, MINUTE

_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z])")
_TELLS_TO_MAIL = re.compile(
    r"(^|[,;] |\b(or|Or|can|to) )([Ss]end|[Rr]eply(ing)?)\b|\bask by mail\b|\bcan use showas\b"
)
_CLAUSE_ON_MAIL = re.compile(r"(, or |; (it can )?)(send|reply|ask by mail|set a new one with)\b.*")


def for_the_web(message: str) -> str:
    """Without the sentences that tell how to do something by mail."""
    sentences = (_CLAUSE_ON_MAIL.sub(".", each) for each in _SENTENCE_END.split(message))
    return " ".join(each for each in sentences if not _TELLS_TO_MAIL.search(each)) or message


def time_left(seconds: int) -> str:
    for unit, name in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute")):
        if seconds >= 2 * unit:
            return f"{seconds // unit} {name}s left"
    return "under 2 minutes left" if seconds > 0 else "time is up"
