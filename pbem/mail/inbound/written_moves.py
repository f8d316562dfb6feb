"""Finds the moves in a reply: those that it plainly gives, and those that it only mentions."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pbem.club.boards import turns
from pbem.club.model.position import Position
from pbem.commands.play import MOVE_WORDS
from pbem.errors import Refusal
from pbem.language.kinds import Numbered, read_move
from pbem.language.move_words import bare_words
from pbem.language.words import normalised, plain

_LONGEST_LINE = 1000
_MOST_MENTIONS = 50
_LEAD_IN = (
    r"(?:(?:ok|okay|right|well|so|now)[,.]? )?"
    r"(?:my (?:next )?move(?: is|:| is:)?|move:?|play|playing|let's (?:play|try|go with)"
    r"|i(?:'ll| will| shall|'m going to)? (?:play|try|choose|move|go with|go for)):? "
)
_COURTESY = r"(?:,? (?:please|thanks|thank you|for me|this time|it is))?"
_SMILEY = r"(?: ?[:;]-?[)d(p]| ?[\u2600-\u27bf\U0001f300-\U0001faff\ufe0f])*"
_GIVEN = re.compile(
    rf"(?:(?P<count>[0-9]{{1,4}})[.)] ?(?=\D))?(?P<lead>{_LEAD_IN})?(?P<move>\S+?(?: \S+?)??)"
    rf"{_COURTESY}(?P<stop>[.,!。]?)(?P<smiley>{_SMILEY})"
)
_GREETING = re.compile(
    r"\W*(hi|hello|hey|hiya|dear|good \w+|morning|hallo|liebe\w*|salut|bonjour|hola|ciao|hoi)\b"
    r"( \S+){0,2}\W*|\w+,",
    re.IGNORECASE,
)
# After one of these, even a paragraph of its own may be the end of a sentence.
_UNFINISHED = re.compile(
    r"(\b(answer|reply|play|played|with|to|not|was|about|expect|if|or|of|than|preview|submit|queue)"
    r"|:)\W{0,3}$",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"(was|is|would|looks|seems)\b")
_RETRACTION = re.compile(
    r"\b(no,? wait|wait,? no|(scratch|ignore) that|second thoughts?|don't play)"
)
_CORRECTION = re.compile(
    r"\b(actually|no|sorry|oops|wait|instead|meant?|rather|or|make (that|it)|correction|changed?"
    r"|nein|doch|lieber|oder|non|plutôt|ou|mejor|nee|toch)\b"
)
# Such text tells of a move, even if none can be read from it.
_INTENTION = re.compile(r"\b(my move|i('ll| will|'m going to)? (play|put|place|lay|colou?r))\b.*\d")
_NOT_A_MOVE = re.compile(r"[0-9]+(st|nd|rd|th|am|pm|[hkmsx])?")
_FILLERS = {
    *("at", "on", "in", "to", "onto", "with", "the", "-"),
    *("position", "rotation", "orientation", "piece", "tile", "number", "space", "cell"),
}
_REACH = 3  # how many words may part "red" from its number
# Before the last of several moves, these words show that it is the one meant.
_CHOSEN = r"(\b(so|meant?|playing|play|it's|it is|make (that|it)|wait|go(ing)? (with|for))\W+)"


class Given(NamedTuple):
    move: Numbered
    rest: str = ""  # of its line


def is_greeting(line: str) -> bool:
    return bool(_GREETING.fullmatch(line[:100].strip()))


def _tidy(line: str) -> str:
    """Phones put a space after a comma, and curl apostrophes."""
    line = " ".join(plain(normalised(line[:_LONGEST_LINE])).split()).replace("’", "'")
    return re.sub(r"(?<=\w,) (?=\w{0,2}[0-9]|hold)| (?=#)", "", line)


class MoveReader:
    """For the position that the writer saw."""

    def __init__(self, position: Position) -> None:
        self._position, self._game = position, position.game
        self._last = [(step.event.shown or "").lower() for step in position.moves[-2:]]
        self._spellings: dict[str, str | None] = {}

    def legal(self, text: str) -> str | None:
        """Its one spelling, if it can be played."""
        if text not in self._spellings:
            self._spellings[text] = None
            with suppress(Refusal):
                if not self._position.ending:
                    move = turns.read_move(self._position, text)
                    spelling = self._game.write_move(self._position.state, move)
                    self._spellings[text] = spelling.lower()
        return self._spellings[text]

    def meaning(self, text: str) -> str:
        return self.legal(text) or text

    def given(self, lines: Sequence[str], writer: str) -> dict[int, Given]:
        """By line: each that is a move and nothing else, and is not part of a sentence."""
        found: dict[int, Given] = {}
        above = -1  # the last line that was not blank
        signed = re.compile(rf"\W*{re.escape(writer)}\b( \w+){{0,2}}\W*", re.IGNORECASE)
        for index, line in enumerate(lines):
            if not line.strip():
                continue
            if signed.fullmatch(line):  # what follows the writer's name may be their address
                break
            given = len(found) < _MOST_MENTIONS and self.on_line(line)
            if given and given.move.text in (*MOVE_WORDS, "pass"):
                stands = all(map(is_greeting, filter(None, lines[:index][:3]))) and index < 3
            else:
                stands = above < 0 or above in found or _is_closed(lines[above], above < index - 1)
            if given and stands and not _GOES_ON.match("".join(lines[index + 1 : index + 2])):
                found[index] = given
            above = index
        return found

    def on_line(self, line: str) -> Given | None:
        if len(line) > _LONGEST_LINE:
            return None
        sentence, *rest = re.split(r"(?<=\S[.!]) (?=[A-Z])", line.strip(), maxsplit=1)
        whole = self._sentence(line, needs_lead_in=False)
        first = not whole and rest and self._sentence(sentence, needs_lead_in=True)
        return Given(whole) if whole else Given(first, rest[0]) if first else None

    def _sentence(self, text: str, needs_lead_in: bool) -> Numbered | None:
        board = self._position.board.number
        text = re.sub(rf"^({self._game.name} )?move (#?{board} )?(?=\S)", "move ", _tidy(text))
        match = _GIVEN.fullmatch(text)
        if not match or (needs_lead_in and not match["lead"]):
            return None
        word = match["move"].strip("*")
        typed = read_move(word.replace(" ", ""))
        if not isinstance(typed, Numbered):
            return None
        if typed.text in (*MOVE_WORDS, "pass") and " " not in word:
            # "Resign!" is more likely meant for the opponent.
            return None if match["stop"] == "!" or match["smiley"] else typed
        if not self._game.looks_like_move(typed.text) or (
            " " in word and not self.legal(typed.text)
        ):
            return None
        may_be_praise = (match["stop"] == "!" or match["smiley"]) and typed.text in self._last[-1:]
        # Some count every move, and some their own, as in chess.
        made = len(self._position.moves)
        numbers = made + 1, made // len(self._position.order) + 1
        is_miscounted = match["count"] and int(match["count"]) not in numbers
        return None if (may_be_praise and not match["lead"]) or is_miscounted else typed

    def mentioned(self, lines: Sequence[str]) -> list[str]:
        """The legal ones if there are any. The moves just played count only if they are alone."""
        found: dict[str, str] = {}
        for line in lines:
            for word in self._mentions(line):
                if len(found) < _MOST_MENTIONS:
                    found.setdefault(word, self.meaning(word))
        legal = [word for word in found if self.legal(word)]
        new = [word for word in found if word not in self._last]
        chosen = [word for word in legal if word in new] or new or legal
        return list(dict.fromkeys(found[word] for word in chosen))

    def _mentions(self, line: str) -> Iterator[str]:
        words, at = [w for w in bare_words(line) if w not in _FILLERS], 0
        yield from self._spoken(words)
        while at < len(words):
            word, length = words[at], 1
            for size in (3, 2):  # "b 4", "A2 /", "8a1, 40b3"
                if at + size <= len(words) and (joined := self._joined(words[at : at + size])):
                    word, length = joined, size
                    break
            is_alone = len(words) == 1 and self.legal(word)
            is_move = self._game.looks_like_move(word) and not _NOT_A_MOVE.fullmatch(word)
            if is_alone or is_move or (self._game.looks_like_move(word) and self.legal(word)):
                yield word
            at += length

    def _spoken(self, words: list[str]) -> Iterator[str]:
        """Such as "green 4", or "the cross on b3"."""
        for at, word in enumerate(words):
            names = (name for name in self._game.spoken if name in (word, word[:-1]))
            if part := self._game.spoken.get(next(names, "")):
                near = sorted(
                    range(max(0, at - _REACH), at + _REACH + 1), key=lambda i: abs(i - at)
                )
                places = [words[i] for i in near if i < len(words) and words[i][-1].isdigit()]
                tries = [text for place in places for text in (part + place, place + part)]
                yield from islice(filter(self.legal, [*tries, part]), 1)

    def likeliest(self, lines: Sequence[str], moves: Sequence[str]) -> str | None:
        """Of several: the only one not ruled out by a not, or else one chosen at the end."""
        text = " ".join(map(_tidy, lines))
        spelt = {move: rf"(?<!\w){re.escape(move)}(?!\w)" for move in moves}
        left = [move for move in moves if not re.search(rf"\bnot {spelt[move]}", text)]
        last = max(moves, key=lambda move: text.rfind(move))
        if len(left) == 1:
            return left[0]
        return last if re.search(_CHOSEN + spelt[last] + r"(?! ?\?)", text) else None

    def _joined(self, words: list[str]) -> str | None:
        for text in ("".join(words), ",".join(words)):
            if self._game.looks_like_move(text) and self.legal(text):
                return text
        return None

    def second_thoughts(self, lines: Sequence[str], move: str) -> list[str] | None:
        """None, unless the other lines take the move back or put others in its place."""
        tidy = [_tidy(line) for line in lines]
        text = " ".join(tidy)
        others = [
            m for m in self.mentioned(tidy) if m != self.meaning(move) and m not in self._last
        ]
        are_alone = any(self.on_line(line) for line in lines if self.mentioned([line]))
        if _RETRACTION.search(text) or (others and (are_alone or _CORRECTION.search(text))):
            return others
        return None


def _is_closed(above: str, has_gap: bool) -> bool:
    if is_greeting(above) or re.search(r"\b(my move|i play)( is)?:$", above, re.IGNORECASE):
        return True
    has_stop = above.endswith((".", "!", "?") if has_gap else (".", "!")) and above[-2:] != ".."
    return has_stop or (has_gap and not _UNFINISHED.search(above[-100:]))


def tells_of_a_move(lines: Sequence[str]) -> bool:
    """So does a number with hardly a word round it."""
    words = [word for line in lines if not is_greeting(line) for word in bare_words(line)]
    if len(words) <= 3 and any(re.search(r"^\D?[0-9]{1,2}\D?$", word) for word in words):
        return True
    return any(_INTENTION.search(_tidy(line)) for line in lines)
