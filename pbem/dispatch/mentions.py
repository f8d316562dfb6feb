"""Finds the moves that a text mentions, however it writes them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from pbem.club.boards import turns
from pbem.club.model.position import Position
from pbem.errors import Refusal
from pbem.language.move_words import bare_words

MOST_MENTIONS = 50
_NOT_A_MOVE = re.compile(r"[0-9]+(st|nd|rd|th|am|pm|[hkmsx])?")
_RUN_TOGETHER = re.compile(r"([a-z][0-9]{1,3}){2,8}")
_FILLERS = {
    *("at", "on", "in", "to", "onto", "with", "the", "-"),
    *("position", "rotation", "orientation", "piece", "tile", "number", "space", "cell"),
}
_REACH = 3  # how many words may part "red" from its number


class Mentions:
    """For one position."""

    def __init__(self, position: Position) -> None:
        self._position, self._game = position, position.game
        self.last = [self._game.folded(step.event.shown or "") for step in position.moves[-2:]]
        self._spellings: dict[str, str | None] = {}

    def legal(self, text: str) -> str | None:
        """Its one spelling, if it can be played."""
        if text not in self._spellings:
            self._spellings[text] = None
            with suppress(Refusal):
                if not self._position.ending:
                    move = turns.read_move(self._position, text)
                    spelling = self._game.write_move(self._position.state, move)
                    self._spellings[text] = self._game.folded(spelling)
        return self._spellings[text]

    def meaning(self, text: str) -> str:
        return self.legal(text) or text

    def mentioned(self, lines: Sequence[str]) -> list[str]:
        """The legal ones if there are any. The moves just played count only if they are alone."""
        found: dict[str, str] = {}
        for line in lines:
            for word in self.in_line(line):
                if len(found) < MOST_MENTIONS:
                    found.setdefault(word, self.meaning(word))
        legal = [word for word in found if self.legal(word)]
        new = [word for word in found if word not in self.last]
        chosen = [word for word in legal if word in new] or new or legal
        return list(dict.fromkeys(found[word] for word in chosen))

    def in_line(self, line: str) -> Iterator[str]:
        """Legal or not."""
        words, at = [w for w in bare_words(line, self._game) if w not in _FILLERS], 0
        words = self._with_pieces_joined(words)
        yield from self._spoken(words)
        while at < len(words):
            word, length = words[at], 1
            for size in (3, 2):  # "b 4", "A2 /", "8a1, 40b3"
                if at + size <= len(words) and (joined := self._joined(words[at : at + size])):
                    word, length = joined, size
                    break
            if self._is_move(word) or (len(words) == 1 and self.legal(word)):
                yield word
            else:
                yield from self._inside(word)
            at += length

    def _is_move(self, word: str) -> bool:
        if not self._game.looks_like_move(word):
            return False
        return not _NOT_A_MOVE.fullmatch(word) or bool(self.legal(word))

    def _inside(self, word: str) -> list[str]:
        """Such as "a3→b5", "a3b5", "b-5", or a move with an ending in another script."""
        if "@" in word[1:] or "://" in word:
            return []
        pieces = re.findall(r"[a-z0-9@]+[/\\+]?", word) + re.findall(r"[a-z0-9]+", word)
        if _RUN_TOGETHER.fullmatch(word):
            pieces += filter(self.legal, re.findall(r"[a-z][0-9]+", word))
        if re.fullmatch(r"[a-z]-[0-9]+", word):
            pieces += filter(self.legal, [word.replace("-", "")])
        moves = [piece for piece in pieces if not piece.isdigit() and self._is_move(piece)]
        return [move for move in dict.fromkeys(moves) if f"{move}/" not in moves]

    def _with_pieces_joined(self, words: list[str]) -> list[str]:
        """In "knight to f3" the square is no move of its own, though alone it would be one."""
        game, joined = self._game, words[:1]
        for word in words[1:]:
            part = game.spoken.get(joined[-1])
            if part and game.looks_like_move(word) and game.looks_like_move(part + word):
                joined[-1] = part + word
            else:
                joined.append(word)
        return joined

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

    def _joined(self, words: list[str]) -> str | None:
        for text in ("".join(words), ",".join(words)):
            if self._game.looks_like_move(text) and self.legal(text):
                return text
        return None
