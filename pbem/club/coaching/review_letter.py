"""A review, as a letter and as data."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pbem.club.coaching import reviews
from pbem.club.coaching.reviews import Review
from pbem.club.letters.board_letter import diagram_blocks, players_line, status_line
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.model.position import Position
from pbem.drawing import Block, Prose, Verbatim, table
from pbem.errors import Remedy
from pbem.robots.verdicts import FAULTS, WON, Verdict
from pbem.store.puzzles import MissedWin

_MOST_LISTED = 30


class ReviewLetter:
    def __init__(self, position: Position, review: Review, puzzles: Sequence[MissedWin]) -> None:
        self._puzzles = puzzles
        self._position, self._review, self._game = position, review, position.game
        self._entries: list[dict[str, Any]] = []
        self._turn: Position | None = None  # before the turning point
        self._line: list[str] = []
        state, game = reviews.first_state(position), position.game
        played = zip(position.moves, reviews.moves_of(position), review.findings, strict=True)
        for number, ((_, event), move, finding) in enumerate(played, 1):
            better = finding.better
            self._entries.append(
                {
                    "number": number,
                    "player": position.players[event.player or 0].userid,
                    "move": event.shown,
                    "verdict": finding.verdict.value,
                    "proved": finding.proved,
                    "before": round(finding.before.value, 2),
                    "after": round(finding.after.value, 2),
                    "better": None if better is None else game.write_move(state, better),
                }
            )
            if number == review.turning_point:
                self._turn = position._replace(state=state)
                self._line = reviews.spellings(game, game.play(state, move), review.line)
            state = game.play(state, move)

    def data(self) -> dict[str, Any]:
        number = self._review.turning_point
        turn = self._entries[number - 1] if number else {}
        return {
            "board": self._position.board.number,
            "turning_point": number,
            "better": turn.get("better"),
            "proved": turn.get("proved", False),
            "line": self._line,
            "missed_wins": [
                e["number"] for e in self._entries if e["verdict"] == Verdict.MISSED_WIN
            ],
            "puzzles": [{"number": each.move, "id": each.id} for each in self._puzzles],
            "moves": self._entries,
        }

    def letter(self) -> Letter:
        position = self._position
        reason = position.ending.reason if position.ending else ""
        blocks = [
            Prose(f"Review of {position.title}"),
            Prose(players_line(position)),
            Prose(" ".join(filter(None, [reason, status_line(position)]))),
            *(self._turning_point(self._turn) if self._turn else [Prose(self._why_none())]),
            *self._faults(),
            Prose(
                "What is proved holds against every defence. What is judged is the robot's opinion,"
                " which a longer search might change."
            ),
        ]
        return server_letter(f"review of {position.title}", *blocks)

    def _turning_point(self, turn: Position) -> Iterator[Block]:
        number = self._review.turning_point or 0
        entry, finding = self._entries[number - 1], self._review.findings[number - 1]
        loser, played, better = reviews.loser_of(self._position), entry["move"], entry["better"]
        swapped = loser and loser.userid != entry["player"]
        whose = (
            f"which {loser.userid} took by swap" if loser and swapped else f"by {entry['player']}"
        )
        yield Prose(f"The turning point was move {number}, {whose}. This was the position:")
        yield from diagram_blocks(turn, turn.facing(turn.mover))
        how = "proved" if finding.after.proved else "judged"
        yield Prose(
            f"The move played was {played}, which is {how} to lose. {self._line_in_words()}".strip()
        )
        if better and finding.before.proved:
            result = "win" if finding.before == WON else "draw"
            yield Prose(f"Better was {better}, which is proved to {result}.")
        elif better:
            yield Prose(
                f"Better was {better}. That is only judged: no win against it was found, but the"
                " game may have been lost even earlier."
            )
        preview = f"    {self._game.name} preview {self._position.board.number}#{number - 1}"
        tries = [[played, *self._line], *([[better]] if better else [])]
        yield Prose("To see where they lead, send:" if better else "To see where it leads, send:")
        yield Verbatim("\n".join(" ".join([preview, *moves]) for moves in tries))

    def _line_in_words(self) -> str:
        return f"The line that punishes it is: {' '.join(self._line)}" if self._line else ""

    def _why_none(self) -> str:
        loser = reviews.loser_of(self._position)
        if not loser:
            return "Nobody lost, so there is no turning point."
        own = [
            finding
            for entry, finding in zip(self._entries, self._review.findings, strict=True)
            if entry["player"] == loser.userid
        ]
        if own and own[-1].before.is_lost:
            how = "proved" if own[0].before.proved else "judged"
            return (
                f"There is no turning point: it is {how} that best play would have beaten"
                f" {loser.userid} from the start."
            )
        return f"There is no turning point: no loss for {loser.userid} was found on the board."

    def _faults(self) -> Iterator[Block]:
        missed = [e for e in self._entries if e["verdict"] == Verdict.MISSED_WIN]
        others = [
            e
            for e in self._entries
            if e["verdict"] in FAULTS
            and e not in missed
            and e["number"] != self._review.turning_point
        ]
        if missed:
            yield Prose("Missed wins. In each of these positions a win is proved:")
            yield from _listed(missed, "A win", _what_was_left)
            yield from map(self._offer, self._puzzles)
        else:
            yield Prose("No missed win was found.")
        if others:
            yield Prose("Other moves to look at:")
            yield from _listed(others, "Better", _what_was_wrong)

    def _offer(self, missed: MissedWin) -> Remedy:
        userid = self._position.players[missed.player].userid
        return Remedy(
            f"For {userid} to try move {missed.move} again, as a puzzle",
            f"{self._game.name} puzzle {missed.id}",
        )


def _what_was_wrong(entry: dict[str, Any]) -> str:
    if entry["verdict"] == Verdict.MISTAKE:
        return "judged a mistake"
    return "proved to lose" if entry["after"] == -1 else "judged to lose"


def _what_was_left(entry: dict[str, Any]) -> str:
    if not entry["proved"]:
        return "judged to let it go"
    return "proved to lose" if entry["after"] else "proved only to draw"


def _listed(
    entries: list[dict[str, Any]], heading: str, verdict: Callable[[dict[str, Any]], str]
) -> Iterator[Block]:
    rows = [(e["number"], e["player"], e["move"], e["better"] or "-", verdict(e)) for e in entries]
    yield table([("Move", "By", "Played", heading, "The move played"), *rows[-_MOST_LISTED:]])
    if len(rows) > _MOST_LISTED:
        yield Prose(f"Those are the last {_MOST_LISTED} of {len(rows)}.")
