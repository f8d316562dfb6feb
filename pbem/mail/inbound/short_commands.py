"""Finds the commands in a reply to a board, which need no game, board, userid or password."""

import re
from collections.abc import Sequence
from contextlib import suppress

from pbem.club.context import Club
from pbem.club.model.position import Position
from pbem.commands import TABLE
from pbem.commands.play import MOVE_WORDS
from pbem.commands.waiting import NEXT
from pbem.dispatch.board_numbers import parse_with_board
from pbem.dispatch.likeness import names_player, only_happens_to_fit
from pbem.dispatch.request import Line
from pbem.errors import Refusal
from pbem.language import phrases
from pbem.language.note_lines import split_note
from pbem.language.parser import ParseError
from pbem.language.plan_lines import split_plans
from pbem.language.short_forms import match_short, parse_logged_in, parse_short
from pbem.language.table import Body, Command
from pbem.language.words import plain, split, unwrapped
from pbem.mail.inbound.written_moves import MoveReader
from pbem.store.players import Player

_BETWEEN = re.compile(r"[,;.!]?\s+(?:[-+&–—]\s+|and\s+)?")  # a move and a command
_LONGEST_MOVE = 8  # words, with its frame


class ShortCommands:
    def __init__(self, club: Club, position: Position, writer: Player, moves: MoveReader) -> None:
        self._club, self._writer, self._moves = club, writer, moves
        self._game, self._board = position.game, position.board.number

    def on_line(self, line: str) -> Command | None:
        """Talk can happen to fit a form, so its players must exist and its moves be moves."""
        words = phrases.without_courtesy([word.rstrip(",;") for word in split(line)])
        if own := about_oneself(self._club, words, self._writer):
            return own
        if len(words) == 1:
            return self._one_word(plain(words[0]))
        command = parse_short(words, TABLE, self._game, self._board) if words else None
        command = command or self._of_the_server(words) or self._unreadable_gift(words)
        return command if command and self._is_meant(command) else None

    def _of_the_server(self, words: list[str]) -> Command | None:
        """Such as `join spring` and `digest off`."""
        if not words or parsed(self._club, words):
            return None
        command = parse_logged_in(words, TABLE) or parse_logged_in(["set", *words], TABLE)
        if not command or command.game or only_happens_to_fit(self._club, command):
            return None
        return command

    def _unreadable_gift(self, words: list[str]) -> Command | None:
        """It is run, to be refused. Passed on as talk, it would read as time that was given."""
        if not words or plain(words[0]) != "moretime" or parsed(self._club, words):
            return None
        values = {"BOARD": self._board, "WORDS": words[1:]}
        return Command(TABLE.form("moretime", per_game=True), self._game, values, {})

    def plan(self, line: str) -> Command | ParseError:
        """An `if` or `queue` line, or what is wrong with it."""
        words = line.split()
        try:
            return match_short(TABLE.form(words[0], True), self._game, self._board, words[1:])
        except ParseError as error:
            return error

    def _one_word(self, typed: str) -> Command | None:
        """A word that is no whole command gets its help. "Rematch?" is for the opponent."""
        word = typed.rstrip(".!?")
        if word in (*MOVE_WORDS, "pass", "draw") or not word.isalpha():
            return None
        command = parse_short([word], TABLE, self._game, self._board)
        if word not in ("help", "rules"):
            command = parsed(self._club, [word]) or command
        command = command or parse_short(["help", word], TABLE, self._game, self._board)
        return None if command and command.form.writes and typed.endswith("?") else command

    def _is_meant(self, command: Command) -> bool:
        if command.form.name in ("move", *MOVE_WORDS):
            return False
        found = command.values.get("MOVE[#N]", [])
        moves = [move.text for move in (found if isinstance(found, list) else [found])]
        return names_real_players(self._club, command) and all(
            move in ("none", "then", "pass") or self._game.looks_like_move(move) for move in moves
        )

    def apart_from_moves(self, lines: Sequence[str]) -> list[str]:
        """Each line such as `b10 propose`, as two."""
        return [part for line in lines for part in self._apart(line)]

    def _apart(self, line: str) -> list[str]:
        for gap, _ in zip(_BETWEEN.finditer(line), range(_LONGEST_MOVE), strict=False):
            head, tail = line[: gap.start()], line[gap.end() :]
            move = self._moves.whole_line(head)
            if move and move.text not in MOVE_WORDS and self._stands_alone(tail):
                return [head, tail]
        return [line]

    def _stands_alone(self, text: str) -> bool:
        return bool(
            plain(text).rstrip(".") in MOVE_WORDS
            or re.fullmatch(rf"\W*{phrases.pattern('draw')}[\W½]*", text, re.IGNORECASE)
            or split_plans(self._game, [text]).plans
            or split_note([text])[1]
            or self.among_talk(text)
        )

    def among_talk(self, line: str) -> Command | None:
        """Among other text, "Help!" is talk, and so is a word that only names a help topic."""
        is_exclaimed = "".join(phrases.without_courtesy(line.split())).endswith(("!", "?"))
        command = None if is_exclaimed else self.on_line(line)
        is_topic = command and command.form.name == "help" and len(line.split()) == 1
        return None if is_topic and command and command.values["WORDS"] else command

    def take_out(self, lines: Sequence[str]) -> tuple[list[Line], list[str]]:
        """The commands among the lines, and the rest. Those that take moves are left in."""
        commands, rest = list[Line](), list[str]()
        passages = unwrapped(lines)
        for at, passage in enumerate(passages):
            command = None if "\n" in passage else self.among_talk(passage)
            if not command or _takes_moves(command) or command.form.name == "chat":
                rest += passage.split("\n")
            elif command.form.body in (Body.TEXT, Body.RECORD):
                return [*commands, Line(command, "\n".join(passages[at + 1 :]))], rest
            else:
                commands.append(Line(command))
        return commands, rest


def about_oneself(club: Club, words: Sequence[str], writer: Player) -> Command | None:
    """A look-up that leaves out whose games it means."""
    match [plain(word).rstrip(".!?") for word in words]:
        case ["next"]:
            return Command(NEXT, None, {}, {})
        case ["my", "games"]:
            return parsed(club, ["all", "games", writer.userid])
        case ["all", "games" | "show" as verb, *selector]:
            return parsed(club, ["all", verb, writer.userid, *selector])
        case ["profile"] | ["my", "profile"]:
            return parsed(club, ["profile", writer.userid])
    return None


def _takes_moves(command: Command) -> bool:
    return any(slot.name == "MOVE[#N]" for slot in command.form.slots)


def parsed(club: Club, words: Sequence[str]) -> Command | None:
    """A whole command."""
    with suppress(Refusal):
        return parse_with_board(club, words, TABLE) if words else None
    return None


def names_real_players(club: Club, command: Command) -> bool:
    named = command.values.get("PLAYER", [])
    return all(
        names_player(club, [name]) for name in ([named] if isinstance(named, str) else named)
    )
