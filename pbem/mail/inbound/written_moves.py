"""Finds the moves that a reply plainly gives, apart from those that it only mentions."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from pbem.club.model.position import Position
from pbem.commands.play import MOVE_WORDS
from pbem.dispatch.mentions import MOST_MENTIONS, Mentions
from pbem.games.registry import AnyGame
from pbem.language import phrases
from pbem.language.kinds import Numbered, read_move
from pbem.language.labels import find_label
from pbem.language.move_words import bare_words, plain_but_moves
from pbem.language.phrases import is_greeting
from pbem.language.words import as_notation, normalised, with_plain_stops
from pbem.mail.inbound import sentences
from pbem.store.players import Player

_LONGEST_LINE = 1000
_MOST_CLAUSES = 6
# Not the dot of an abbreviation, of an ellipsis or of a move's number.
_SENTENCE_END = re.compile(
    r"(?<![.\s][^\W\d])(?<!\.)(?<!\b(?:vs|cf|nr|np|ex|ca))(?<!\s\d)(?<!^\d)(?<!\s\d\d)(?<!^\d\d)\.\s+"
    r"|[!?]+\s+|[。！？]\s*",
    re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[,;]\s+|\s[-–—]+\s")
# Any other picture beside a move, such as a cross or a puzzled face, may go against it.
_GLAD = r"(?: ?[:;]-?[)dp]| ?[😀-😏😘😛-😝🙂🙃🤗🤓🤞🤩🥳☺♥❤✅✌✨👋👌👍💪🍀🎉🔥][🏻-🏿\ufe0f]?)"
# Such text tells of a move, even if none can be read from it.
_INTENTION = re.compile(r"\b(my move|i('ll| will|'m going to)? (play|put|place|lay|colou?r))\b.*\d")
# Before the last of several moves, these words show that it is the one meant.
_CHOSEN = r"(\b(so|meant?|playing|play|it's|it is|make (that|it)|wait|go(ing)? (with|for))\W+)"


class Given(NamedTuple):
    move: Numbered
    rest: str = ""  # of its line


class _Sentence(NamedTuple):
    move: Numbered
    is_framed: bool


@cache
def _lead() -> str:
    """The frames that stand before their move."""
    frames = phrases.phrases("frame")
    return phrases.pattern_of([frame[:-2] for frame in frames if frame.endswith(" X")])


@cache
def _sentence_pattern() -> re.Pattern[str]:
    frames = phrases.phrases("frame")
    trail = phrases.pattern_of([frame[2:] for frame in frames if frame.startswith("X ")])
    return re.compile(
        r"(?:(?P<count>[0-9]{1,4})(?:\.{1,3}|\)) ?(?=\D)|\.{3} ?)?"
        rf"(?P<lead>(?:(?:ok|okay|right|well|so|now)[,.]? )?(?:{_lead()})(?: ?: ?| -+ | ))?"
        rf"(?P<move>\S+?(?: \S+?)??)(?P<trail> (?:{trail}))?"
        r"(?:,? (?:please|thanks|thank you|for me|this time|it is))?"
        rf"(?: ?(?P<stop>[.,。]|!+))?(?P<smiley>{_GLAD}*)"
    )


def _tidy(line: str, game: AnyGame | None = None) -> str:
    """Phones put a space after a comma, and curl apostrophes."""
    line = normalised(with_plain_stops(line[:_LONGEST_LINE]))
    line = " ".join(as_notation(plain_but_moves(game, line)).split())
    return re.sub(r"(?<=\w,) (?=\w{0,2}[0-9]|hold)| (?=#)", "", line.replace("’", "'")).lstrip("¡")


class MoveReader(Mentions):
    """For the position that the writer saw."""

    def __init__(self, position: Position, writer: Player) -> None:
        super().__init__(position)
        self._is_turn = position.mover == writer
        self._names = [player.userid for player in position.seated]
        name = re.escape(writer.userid)
        self.signed = re.compile(rf"\W*{name}\b( [^\W\d]+){{0,2}}\W*", re.IGNORECASE)

    def given(self, lines: Sequence[str]) -> dict[int, Given]:
        """By line: each move that is not part of some other sentence, or of a labelled remark."""
        found: dict[int, Given] = {}
        above, is_labelled = -1, False  # `above` is the last line that was not blank
        for index, line in enumerate(lines):
            if not line.strip():
                is_labelled = False
                continue
            if self.signed.fullmatch(line):  # what follows the writer's name may be their address
                break
            given = self.on_line(line) if len(found) < MOST_MENTIONS else None
            if given and given.move.text in (*MOVE_WORDS, "pass"):
                stands = all(map(is_greeting, filter(None, lines[:index][:3]))) and index < 3
            else:
                stands = bool(given) and (
                    above < 0 or above in found or self._is_closed(lines[above], above < index - 1)
                )
            if given and stands and not (is_labelled or self._has_rival(given)):
                found[index] = given
            elif not _is_frame_alone(line):
                is_labelled = is_labelled or self._has_label(line)
            above = index
        return found

    def _is_closed(self, above: str, has_gap: bool) -> bool:
        return _is_frame_alone(above) or sentences.is_closed(above, has_gap, self._names)

    def runs_on(self, line: str, following: str) -> bool:
        """Whether the move that ends a line may be the start of a sentence that the next ends.

        Not if that one has a label or a move of its own, as a plan has. It is then held back.
        """
        if sentences.has_stop(line) or not sentences.carries_on(following, self._names):
            return False
        ends_in_move = self.whole_line(line) or any(self.in_line(line.split()[-1]))
        has_move = any(move not in self.last for move in self.in_line(following))
        is_apart = has_move or self._has_label(following) or self.signed.fullmatch(following)
        return bool(ends_in_move) and not (is_apart or self.whole_line(following))

    def _has_label(self, text: str) -> bool:
        return find_label(text[:_LONGEST_LINE], self._names, lambda _: False) is not None

    def _has_rival(self, given: Given) -> bool:
        """A move among other words must be the only new one on its line."""
        meant = self.meaning(given.move.text)
        others = (move for move in self.in_line(given.rest) if move not in self.last)
        return any(self.meaning(move) != meant for move in others)

    def on_line(self, line: str) -> Given | None:
        """A move that is the whole line, or a legal one that is a sentence or a frame in it."""
        if len(line) > _LONGEST_LINE:
            return None
        if whole := self.whole_line(line):
            return Given(whole)
        if not (self._is_turn and any(self.in_line(line))):
            return None
        line = line.strip()
        for start, end, needs_frame in _passages(with_plain_stops(line)):
            found = self._sentence(with_plain_stops(line[start:end]).strip(" ,;-–—"))
            if not found or (needs_frame and not found.is_framed):
                continue
            before, after = line[:start], line[end:]
            text = found.move.text
            if not self.legal(text) or text in self.last[-1:] or self._has_label(before):
                return None
            if not found.is_framed and (_asks(line) or _is_in_doubt(before, after)):
                return None
            return Given(found.move, f"{before}{after}".strip(" ,"))
        return None

    def whole_line(self, line: str) -> Numbered | None:
        found = self._sentence(line) if len(line) <= _LONGEST_LINE else None
        return found.move if found else None

    def _sentence(self, text: str) -> _Sentence | None:
        board = self._position.board.number
        text = re.sub(
            rf"^({self._game.name} )?move (#?{board} )?(?=\S)", "move ", _tidy(text, self._game)
        )
        match = _sentence_pattern().fullmatch(text)
        if not match:
            return None
        word, is_framed = match["move"].strip("*"), bool(match["lead"] or match["trail"])
        is_excited = "!" in (match["stop"] or "") or match["smiley"]
        typed = read_move(word.replace(" ", ""))
        if not isinstance(typed, Numbered):
            return None
        if typed.text in (*MOVE_WORDS, "pass") and " " not in word:
            # "Resign!" is more likely meant for the opponent.
            return None if is_excited else _Sentence(typed, is_framed)
        if not self._game.looks_like_move(typed.text) or (
            " " in word and not self.legal(typed.text)
        ):
            return None
        may_be_praise = is_excited and typed.text in self.last[-1:] and not is_framed
        # Some count every move, and some their own, as in chess.
        made = len(self._position.moves)
        numbers = made + 1, made // len(self._position.order) + 1
        is_miscounted = match["count"] and int(match["count"]) not in numbers
        return None if may_be_praise or is_miscounted else _Sentence(typed, is_framed)

    def likeliest(self, lines: Sequence[str], moves: Sequence[str]) -> str | None:
        """Of several: the only one not ruled out by a not, or else one chosen at the end."""
        text = " ".join(_tidy(line, self._game) for line in lines)
        spelt = {move: rf"(?<!\w){re.escape(move)}(?!\w)" for move in moves}
        left = [move for move in moves if not re.search(rf"\bnot {spelt[move]}", text)]
        last = max(moves, key=lambda move: text.rfind(move))
        if len(left) == 1:
            return left[0]
        return last if re.search(_CHOSEN + spelt[last] + r"(?! ?\?)", text) else None

    def second_thoughts(self, lines: Sequence[str], move: str) -> list[str] | None:
        """None, unless the other lines may take the move back. Then, any put in its place."""
        tidy = [_tidy(line, self._game) for line in lines]
        text = " ".join(tidy)
        others = [m for m in self.mentioned(tidy) if m != self.meaning(move) and m not in self.last]
        are_alone = any(self.on_line(line) for line in lines if self.mentioned([line]))
        if phrases.holds("retraction", text):
            return others
        if others and (are_alone or phrases.holds("correction", text)):
            return others
        rivals = [line for line in tidy if self._names_one_other(line, move)]
        if any(self._has_shape_of_correction(line, move) for line in rivals):
            return others
        # In words that we do not know, "a3 instead" looks just like "a3 next".
        return None if all(map(self._is_for_later, rivals)) else []

    def _is_for_later(self, line: str) -> bool:
        is_note = phrases.holds("note", line) and self._has_label(line)
        return is_note or phrases.holds("later", line)

    def may_take_back(self, after: Sequence[str]) -> bool:
        """Whether the talk after a move opens as "Hold on, let me think" does in any language."""
        line = _tidy(next(filter(str.strip, after), ""), self._game)
        if self._is_for_later(line) or self._has_label(line):
            return False
        return sentences.opens_with_aside(line, self._names)

    def _names_one_other(self, line: str, move: str) -> bool:
        """And one that could be played now. A plan names two other moves."""
        named = {self.meaning(word) for word in self.in_line(line) if word not in self.last}
        others = named - {self.meaning(move)}
        return len(others) == 1 and bool(self.legal(*others))

    def _has_shape_of_correction(self, line: str, move: str) -> bool:
        """Such as "Oops, a3" or "a3, not b10", in any language."""
        if self.meaning(move) in map(self.meaning, self.in_line(line)):
            return True
        return sentences.opens_with_interjection(line) and not self._has_label(line)


def _passages(line: str) -> Iterator[tuple[int, int, bool]]:
    """Where a move may start and end, and whether it needs a frame there."""
    ends = [match.end() for match in _SENTENCE_END.finditer(line)]
    for start, end in zip([0, *ends], [*ends, len(line)], strict=True):
        yield start, end, False
        sentence = line[start:end]
        if "?" in normalised(sentence):
            continue
        cuts = [match.end() for match in _CLAUSE_END.finditer(sentence)][:_MOST_CLAUSES]
        firsts = [0, *(cut for cut in cuts if _is_polite(sentence[:cut]))]
        for first in firsts:
            for last in reversed([*cuts, len(sentence)]):
                if first < last and not phrases.holds("hedge", sentence[last:]):
                    yield start + first, start + last, True


def _asks(line: str) -> bool:
    """A semicolon that nothing follows is the question mark of Greek."""
    line = normalised(with_plain_stops(line))
    return "?" in line or line.endswith(";")


def _is_polite(words: str) -> bool:
    """Such as "Hi Bob," or "Sorry for the delay", which do not bear on what follows."""
    if is_greeting(words) and phrases.opens_with("greeting", words):
        return True
    return phrases.opens_with("courtesy", words) and not phrases.holds("hedge", words)


def _is_in_doubt(before: str, after: str) -> bool:
    """Such as "b4. Or not.", or a move in the middle of a story."""
    return phrases.opens_with("hedge", after) or bool(after and phrases.holds("hedge", before))


def _is_frame_alone(line: str) -> bool:
    return bool(re.fullmatch(rf"(?:.*[.!,] )?(?:{_lead()}) ?:", _tidy(line)))


def tells_of_a_move(lines: Sequence[str]) -> bool:
    """So does a number with hardly a word round it."""
    words = [word for line in lines if not is_greeting(line) for word in bare_words(line)]
    if len(words) <= 3 and any(re.search(r"^\D?[0-9]{1,2}\D?$", word) for word in words):
        return True
    return any(_INTENTION.search(_tidy(line)) for line in lines)
