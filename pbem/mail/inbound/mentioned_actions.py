"""Finds talk of resigning, draws and the like, which the writer may mean as an act."""

import re
from collections.abc import Sequence

from pbem.club.boards.actions import Action
from pbem.language import phrases

_TALK = {
    Action.RESIGN: r"resign|give up|concede|surrender",
    Action.ACCEPT: r"accept|agree",
    Action.REJECT: r"reject|decline",
    Action.PROPOSE: r"propose|\b(a|offer) draw\b|^draw\b",
    Action.UNDO: r"undo|take (?!back my|my )(\w+ ){0,3}back\b",
    Action.TAKEBACK: r"takeback|take back my\b|take my (\w+ ){1,2}back\b",
    Action.SWAP: r"swap",
}
_FIRST_PERSON = r"\bi(['’]ll| will| hereby|['’]d like to| want to)? (offer )?(?=\w)"
_DRAW = re.compile(r"(^|[,.] )draw\W*$|\bpropose\b|(^|\d ?)=$", re.IGNORECASE | re.MULTILINE)
_LONGEST_OFFER = 5  # words


def mentioned_actions(text: str, allowed: Sequence[Action]) -> list[str]:
    """Off their turn, only what they say that they do: "You should resign" is then plain talk."""
    is_turn = Action.MOVE in allowed
    opening, text = r"\b" if is_turn else _FIRST_PERSON, text.lower()
    found: list[str] = [
        action
        for action, pattern in _TALK.items()
        if action in allowed
        and re.search(rf"{opening}({pattern})|^{action}\.?$", text, re.MULTILINE)
    ]
    lines = [line for line in text.splitlines() if is_turn or len(line.split()) <= _LONGEST_OFFER]
    if Action.PROPOSE in allowed and not found and tells_of_a_draw(lines):
        return [Action.PROPOSE]
    return found


def tells_of_a_draw(lines: Sequence[str]) -> bool:
    text = "\n".join(lines)
    return bool(_DRAW.search(text)) or phrases.holds("draw", text)
