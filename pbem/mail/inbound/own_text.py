"""Finds what the sender has just written, among quotes, forwards, banners and signatures."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from pbem.mail.inbound import boilerplate, introductions
from pbem.mail.inbound.quotes import Known, Quoted, find_quotes, possible_tails

_MOST_LINES, _MOST_CHARACTERS = 400, 12_000
_LONE_MARK = re.compile(r"\s*([:#]|\w+>)")  # of a quoted line that was blank
NOT_READ = (
    "Part of your mail was taken for a banner, a signature or an older mail, so it was neither run"
    " nor passed on. Write at the top, above any divider."
)


class OwnText(NamedTuple):
    """Only `lines` are passed on. A move under a divider or in a quote is at most asked about."""

    lines: list[str]
    doubtful: Sequence[str] = ()  # inside or under a quote that has no marks, or in a banner
    unlikely: Sequence[str] = ()  # in a signature or an attribution
    below: Sequence[str] = ()  # under a divider: history, or else the writer's text under a banner
    is_boxed: bool = False  # the mail opens with text between two dividers, as a banner does
    is_cut: bool = False  # text was left out that nothing shows to be a quote
    footer: Sequence[str] = ()  # from `--` or "Sent from my phone" on

    def shortened(self) -> "OwnText":
        """As much as is searched for moves, which is more than a comment can hold."""
        return self._replace(
            lines=opening_of(self.lines),
            doubtful=opening_of(self.doubtful),
            unlikely=opening_of(self.unlikely),
            below=opening_of(self.below),
        )

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def opening_of(lines: Sequence[str]) -> list[str]:
    starts = accumulate(map(len, lines), initial=0)
    fitting = zip(lines[:_MOST_LINES], starts, strict=False)
    return [line for line, start in fitting if start < _MOST_CHARACTERS]


class _Place(Enum):
    OWN = auto()
    SIGNATURE = auto()  # new text can follow only below a marked quote
    BELOW = auto()  # under a divider, with no other sign of a quote
    HISTORY = auto()  # under an introduction, with no marks, and not ours
    UNDER_OURS = auto()  # under our own words, with no marks


def own_text(body: str, known: Known | None = None) -> OwnText:
    """Each quote leaves a blank line, so that answers between quotes are paragraphs."""
    banner, lines = boilerplate.split_banner([line.rstrip() for line in body.splitlines()])
    reader, quotes, tails = _Reader(banner), find_quotes(lines, known), possible_tails(lines)
    for index, line in enumerate(lines):
        if index in quotes:
            reader.read_quote(line, quotes[index])
        elif index in tails:
            reader.doubtful.append(line)
        elif line and introductions.opens_quote(lines, index):
            reader.enter_history()
        elif line and introductions.is_divider(line):
            reader.read_divider()
        else:
            following = next((i for i in range(index + 1, len(lines))[:5] if lines[i]), index)
            reader.read_text(line, following in quotes, is_last=following == index)
    return reader.finish()


class _Reader:
    def __init__(self, banner: list[str]) -> None:
        self.doubtful, self._unlikely = banner, list[str]()
        self._kept: list[str] = []  # since the last quote
        self._own: list[str] = []
        self._below: list[str] = []
        self._footer: list[str] = []
        self._place, self._signature_at = _Place.OWN, 0
        self._is_boxed = self._is_cut = False

    def read_text(self, line: str, quote_follows: bool, is_last: bool) -> None:
        if self._place == _Place.HISTORY:
            return
        if self._place != _Place.SIGNATURE and line and boilerplate.opens_footer(line):
            if self._place != _Place.OWN:
                self.enter_history()
                return
            self._place, self._signature_at = _Place.SIGNATURE, len(self._kept)
        self._kept.append(line)
        if not line or quote_follows:
            return
        if introductions.attribution_length(self._kept, False):
            self.enter_history()
        elif length := introductions.dated_length(self._kept, text_follows=not is_last):
            self._is_cut |= self._place == _Place.OWN
            self._unlikely += self._kept[-length:]
            del self._kept[-length:]
            self.enter_history()

    def read_divider(self) -> None:
        if self._place in (_Place.HISTORY, _Place.UNDER_OURS):
            self.enter_history()
            return
        self._drop_introduction(quote_follows=False)
        self._close_passage()
        if self._below and not (self._own or self._is_boxed):
            self.doubtful += self._below
            self._below, self._is_boxed = [], True
        self._place = _Place.BELOW

    def read_quote(self, line: str, quoted: Quoted) -> None:
        if any(self._kept[-1:]) and re.fullmatch(r">\s?:", line):  # the end of a wrapped address
            self._kept.append(":")
        is_attributed = introductions.attribution_length([quoted.rest], quote_follows=True)
        if is_attributed:
            self._kept.append(quoted.rest)
        self._drop_introduction(quote_follows=True)
        self._close_passage()
        self.doubtful += [quoted.rest] if quoted.rest and not is_attributed else []
        if quoted.is_ours and not (quoted.is_marked and self._place == _Place.OWN):
            self._place = _Place.UNDER_OURS

    def enter_history(self) -> None:
        self._drop_introduction(quote_follows=False)
        self._close_passage()
        self._place = _Place.HISTORY

    def _drop_introduction(self, quote_follows: bool) -> None:
        """Above an attribution there may be another, as when a forwarder has added its own."""
        while True:
            while self._kept and not self._kept[-1]:
                self._kept.pop()
            if not (length := introductions.attribution_length(self._kept, quote_follows)):
                return
            dropped, quote_follows = self._kept[-length:], False
            if not any(map(introductions.has_date, dropped)):
                above = "".join(self._kept[-length - 2 : -length])
                quote_follows = introductions.has_date(above) or above.endswith(":")
            self._unlikely += dropped
            del self._kept[-length:]

    def _close_passage(self) -> None:
        kept = ["" if _LONE_MARK.fullmatch(line) else line for line in self._kept]
        self._kept = []
        if self._place == _Place.SIGNATURE:
            self._footer += filter(None, kept[self._signature_at :])
            kept, self._place = kept[: self._signature_at], _Place.OWN
        while kept and not kept[-1]:
            kept.pop()
        if kept and boilerplate.is_device_footer(kept[-1]):
            self.doubtful.append(kept.pop())
        if self._place == _Place.OWN:
            self._own += [*kept, ""] if kept else []
        elif self._place == _Place.BELOW:
            self._below += [*kept, ""] if kept else []
        else:
            self.doubtful += kept

    def finish(self) -> OwnText:
        self._close_passage()
        doubtful, unlikely = ([*filter(None, lines)] for lines in (self.doubtful, self._unlikely))
        own, below = _paragraphs(self._own), _paragraphs(self._below)
        is_cut = self._is_cut or bool(own and below)
        return OwnText(own, doubtful, unlikely, below, self._is_boxed, is_cut, self._footer)


def _paragraphs(lines: list[str]) -> list[str]:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n").splitlines()
