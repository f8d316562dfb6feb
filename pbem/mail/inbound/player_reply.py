"""What a reply means to a mail that is about no one board, such as the overview."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pbem.club.actors import SeenBoard
from pbem.club.context import Club
from pbem.club.letters.listed_boards import as_listed
from pbem.club.reply_tokens import Purpose, ReplyToken
from pbem.commands import TABLE
from pbem.commands.asking import ASK
from pbem.commands.waiting import NEXT
from pbem.dispatch.likeness import Likeness, likeness
from pbem.dispatch.request import Line
from pbem.errors import Code, Refusal
from pbem.games.registry import is_game
from pbem.language import phrases
from pbem.language.short_forms import parse_logged_in
from pbem.language.table import Body, Command
from pbem.language.words import as_notation, plain, split, without_full_stop
from pbem.mail.inbound.board_reply import BoardReply
from pbem.mail.inbound.own_text import opening_of
from pbem.mail.inbound.short_commands import about_oneself, names_real_players, parsed
from pbem.store.topics import TopicKind

_ON_A_BOARD = re.compile(
    r"(?P<before>(?:[a-z]+ ){0,2})#?(?P<board>[0-9]{3,9})(?:(?: ?[:,.)]| -+)? (?P<rest>.*)|\.?)",
    re.IGNORECASE,
)
_UNREAD = "Lines that are no command were not passed on. To talk, reply to a board's own mail."


class PlayerReply:
    """Each line is a command without its login, or a board's number and a reply to that board."""

    def __init__(self, club: Club, token: ReplyToken) -> None:
        self._club, self._token = club, token
        self._player = club.store.players.get(int(token.subject))
        self._topic = club.store.topics.find(token.topic, self._player.id)

    def read(self, lines: list[str]) -> list[Line]:
        """Nothing, if no line needs what the token tells."""
        found: list[Line] = []
        by_board, first_lines = defaultdict[int, list[str]](list), dict[int, int]()
        needs_token = has_talk = False
        for number, line in enumerate(opening_of(lines), 1):
            words = split(line)
            if not words or phrases.is_greeting(line):
                continue
            kind = likeness(self._club, TABLE, words)
            if kind == Likeness.COMMAND:
                found.append(Line(parsed(self._club, words) or words, number=number))
            elif command := self._command(words):
                needs_token = True
                if command.form.body in (Body.TEXT, Body.COMMENT):
                    found.append(Line(command, "\n".join(lines[number:]), number=number))
                    break
                found.append(Line(command, number=number))
            elif numbered := self._on_a_board(words):
                by_board[numbered[0]].append(numbered[1])
                first_lines.setdefault(numbered[0], number)
            elif kind == Likeness.BROKEN:
                found.append(Line(words, number=number))
            else:
                has_talk = True
        if not (needs_token or by_board):
            return []
        for board, said in by_board.items():
            found += [line._replace(number=first_lines[board]) for line in self._on(board, said)]
        found.sort(key=lambda line: line.number)
        if has_talk or opening_of(lines) != lines:
            found[0] = found[0]._replace(feedback=[*found[0].feedback, _UNREAD])
        if len(found) == 1:
            return [found[0]._replace(number=0)]
        return [line._replace(is_in_summary=not _needs_own_answer(line)) for line in found]

    def is_command(self, line: str) -> bool:
        """A number must be one of the writer's boards, since an address has numbers too."""
        words = split(line)
        if not words or self._command(words):
            return bool(words)
        numbered = self._on_a_board(words)
        return bool(numbered and self._player in self._club.store.boards.players(numbered[0]))

    def _command(self, words: list[str]) -> Command | None:
        if own := about_oneself(self._club, phrases.without_courtesy(words), self._player):
            return own
        for spelling in self._spellings(words):
            command = parse_logged_in(spelling, TABLE)
            if not command and spelling != words:
                command = parsed(self._club, spelling)
            if command and names_real_players(self._club, command) and not command.password:
                return command
        return None

    def _spellings(self, words: list[str]) -> Iterator[list[str]]:
        """The words, and what they may be short for after this mail."""
        words = phrases.without_courtesy(words)
        first = without_full_stop(plain(words[0]))
        kind, detail = self._topic or (None, "")
        if kind == TopicKind.TOURNAMENT:
            yield [first.replace("crosstable?", "crosstable"), detail, *words[1:]]
        if kind == TopicKind.SEEKS and words[:-1] in ([], ["take", "up"], ["Take", "up"]):
            yield ["takeup", as_notation(words[-1]).lstrip("#")]
        yield words
        if words[1:]:
            yield ["set", *words]
        if first == "games":
            yield ["all", "games", self._player.userid, *words[1:]]
        if len(words) == 1:
            yield ["help", first.rstrip("?")]

    def _on_a_board(self, words: list[str]) -> tuple[int, str] | None:
        """The board, and the rest. Only its game, or a command's verb, may stand before it."""
        match = _ON_A_BOARD.fullmatch(as_notation(" ".join(words)))
        if not match:
            return None
        before = [word for word in match["before"].lower().split() if not is_game(word)]
        verbs = [word for word in before if word not in ("board", "game")]
        if verbs[1:] or (verbs and not any(f.answers_to(verbs[0]) for f in TABLE.game_forms())):
            return None
        return int(match["board"]), " ".join([*verbs, match["rest"] or ""]).strip() or "show"

    def _on(self, number: int, said: list[str]) -> list[Line]:
        try:
            seen = self._as_shown(number)
            token = ReplyToken(Purpose.BOARD, self._token.subject, *seen[:3])
            lines = BoardReply(self._club, token).read_listed(said)
        except Refusal as error:
            return [Line(error)]
        if not lines:
            unclear = f"No move or command was found for board {number}. Write it as: {number} MOVE"
            return [Line(Refusal(Code.NO_COMMAND, unclear), idle=True)]
        return [line if line.seen is not None else line._replace(seen=[seen]) for line in lines]

    def _as_shown(self, number: int) -> SeenBoard:
        """As it stands, if the mail was no list of boards."""
        store = self._club.store
        board = store.boards.find(number)
        if not board or self._player not in store.boards.players(number):
            raise Refusal(Code.NOT_YOUR_BOARD, f"{self._player.userid} has no such board.")
        if not self._token.topic or (self._topic and self._topic.kind != TopicKind.BOARDS):
            offer = store.offers.on(number)
            return SeenBoard(number, board.revision, offer.id if offer else 0)
        if seen := self._topic and as_listed(self._club, self._topic, number):
            return seen
        raise Refusal(
            Code.STALE_REPLY,
            f"Board {number} was not in the mail that you answered, or has changed since."
            f" To see it, reply with: show {number}",
        )


def _needs_own_answer(line: Line) -> bool:
    """A question or a board can be answered only in a mail of its own."""
    form = line.what.form if isinstance(line.what, Command) else None
    return form is not None and form != NEXT and (form == ASK or not form.writes)
