"""What a reply to a mail about a board means: a move, a command, a question to ask, or chat.

A wrong move is far worse than a question, so whatever is in doubt is asked about in private.
"""

import re
from collections.abc import Mapping, Sequence

from pbem.club.boards import plans
from pbem.club.boards.actions import Action, allowed_actions
from pbem.club.context import Club
from pbem.club.letters.sent_words import sent_words
from pbem.club.model import loading
from pbem.club.reply_tokens import ReplyToken
from pbem.commands import TABLE, questions
from pbem.commands.asking import ASK
from pbem.commands.play import MOVE_WORDS
from pbem.dispatch.comments import without_commands
from pbem.dispatch.likeness import names_player
from pbem.dispatch.request import Line
from pbem.language.kinds import Numbered
from pbem.language.note_lines import split_note
from pbem.language.parser import ParseError, parse
from pbem.language.plan_lines import split_plans
from pbem.language.short_forms import parse_short
from pbem.language.table import Body, Command, Form
from pbem.language.words import split
from pbem.language.yes_or_no import read_answer
from pbem.mail.inbound.automatic import Author
from pbem.mail.inbound.mentioned_actions import mentioned_actions
from pbem.mail.inbound.own_text import OwnText
from pbem.mail.inbound.quotes import Known
from pbem.mail.inbound.subjects import Subject
from pbem.mail.inbound.written_moves import Given, MoveReader, is_greeting, tells_of_a_move
from pbem.store.offers import PlanKind
from pbem.store.players import AddressState

_MOST_LINES = 400  # that are searched for moves; more than a comment can hold
CHAT = re.compile(r"\s*chat\b[:,]?\s*", re.IGNORECASE)
_SEND = re.compile(r"\W*(please )?(just )?send( it| that)?( as chat)?,?( please| thanks)?\W*", re.I)
_PUNCTUATION = ",;"
_UNDER_A_QUOTE = "Text inside or under the quote of our mail is not passed on. Write above it."


class BoardReply:
    """Reads against the position that the writer saw. Commands check that it still stands."""

    def __init__(self, club: Club, token: ReplyToken) -> None:
        self._club, self._token = club, token
        self._now = loading.load_number(club, token.board)
        self._seen = loading.load(club, self._now.board, token.revision)
        self._game, self._player = self._now.game, club.store.players.get(int(token.subject))
        self.moves = MoveReader(self._seen)

    @property
    def is_from_its_player(self) -> bool:
        return self._club.sender_is(self._player)

    def known(self) -> Known:
        return Known(sent_words(self._club, self._seen, self._player), self._could_be_typed)

    def _could_be_typed(self, line: str) -> bool:
        if self.moves.on_line(line):
            return True
        try:
            return parse(split(line), TABLE).password != "PASSWORD"
        except ParseError:
            return False

    def read(self, own: OwnText, subject: Subject, author: Author) -> list[Line]:
        """Mail that looks automatic gives nothing, unless it holds a legal move."""
        rest, note = split_note(own.lines[:_MOST_LINES])
        if note is None:
            return self._read(own, subject, author)
        kept = self._line(TABLE.form("note", per_game=True), note)
        if opening_line(rest) is None:
            return [kept] if author == Author.PERSON else []
        lines = self._read(own._replace(lines=rest), subject, author)
        command = lines[0].what if lines else None
        if isinstance(command, Command) and command.form.body and command.board:
            return [lines[0]._replace(body="\n".join([lines[0].body, "note:", *note])), *lines[1:]]
        return lines and [*lines, kept]

    def _read(self, own: OwnText, subject: Subject, author: Author) -> list[Line]:
        own = OwnText(*(lines[:_MOST_LINES] for lines in own))._replace(lines=own.lines)
        lines = self._answer(own) or self._move(own, author)
        if author == Author.PERSON:
            lines = lines or self._commands(own) or self._offer_answer(own, subject)
        if author < Author.NOTICE:
            lines = lines or self._doubt(own, only_legal=author > Author.PERSON)
        if author == Author.PERSON:
            lines = lines or [self._chat(own)]
        if lines and subject.board not in (None, self._token.board):
            return [self._line(questions.WRONG_BOARD)._replace(idle=lines[0].idle)]
        return lines

    def _line(self, form: Form, body: Sequence[str] = (), **values: object) -> Line:
        by_slot = {s.name: values[s.parameter] for s in form.slots if s.parameter in values}
        command = Command(form, self._game, {"BOARD": self._token.board} | by_slot, {})
        return Line(command, "\n".join(body))

    def _ask(self, moves: Sequence[str], body: Sequence[str]) -> list[Line]:
        """An auto-responder could go on being asked for ever, so a second question is idle."""
        moves = list(dict.fromkeys(moves))
        likeliest = self.moves.likeliest(body[:_MOST_LINES], moves) if moves[1:] else None
        guess = likeliest and Numbered(likeliest, None)
        line = self._line(ASK, body, move=guess, words=moves)
        return [line._replace(idle=bool(self._token.question))]

    def _talk(self, lines: Sequence[str]) -> list[str]:
        """Without the lines that are commands or plans, whose moves are not for now."""
        rest = split_plans(self._game, lines[:_MOST_LINES]).rest
        return without_commands(self._club, TABLE, rest)

    def _answer(self, own: OwnText) -> list[Line]:
        """To our question: yes, no or send."""
        at = opening_line(own.lines)
        if not self._token.question or at is None:
            return []
        first, after = own.lines[at], own.lines[at + 1 :]
        if _SEND.fullmatch(first):
            return [self._line(questions.SEND)]
        if not (answer := read_answer(first)):
            return []
        after = [answer.rest, *after]
        asked = self._club.store.questions.find(self._token.question)
        mentioned = self.moves.mentioned(self._talk(after))
        if mentioned and not (answer.is_yes and asked and mentioned == asked.moves):
            return []
        if answer.is_yes and re.match(r"(but|however|although|wait)\b", answer.rest.lower()):
            return self._ask(asked.moves if asked else [], own.lines)
        after = [line for line in after if not self.moves.on_line(line)]
        return [self._line(questions.YES if answer.is_yes else questions.NO, after)]

    def _move(self, own: OwnText, author: Author) -> list[Line]:
        secret = split_plans(self._game, own.lines[:_MOST_LINES])
        given = self.moves.given(secret.rest, self._player.userid)
        if author > Author.PERSON:
            given = {at: g for at, g in given.items() if self.moves.legal(g.move.text)}
        if not given:
            return []
        talk = [given[at].rest if at in given else line for at, line in enumerate(secret.rest)]
        talk = [line for at, line in enumerate(talk) if line or at not in given]
        move, meanings = next(iter(given.values())).move, self._meanings(given)
        doubts = self.moves.second_thoughts(self._talk(talk), move.text)
        answer = read_answer(talk[0]) if talk and self._open_offer() else None
        if answer and answer.is_yes and not answer.rest and move.text != Action.ACCEPT:
            doubts = [Action.ACCEPT, *(doubts or ())]
        is_mixed = author == Author.NOTICE or (talk and CHAT.match(talk[0]))
        if len(meanings) > 1 or doubts is not None or is_mixed:
            return self._ask([*meanings, *(doubts or ())], own.lines)
        commands, body = [], [*secret.plans]
        for line in [*talk, *secret.unclear]:
            command = self._short(line) if len(line.split()) > 1 else None
            if command and not command.form.body:
                commands.append(Line(command))
            else:
                body.append(line)
        form = questions.MOVE if self._token.question else TABLE.form("move", per_game=True)
        return [self._line(form, [*body, *own.lines[_MOST_LINES:]], move=move), *commands]

    def _meanings(self, given: Mapping[int, Given]) -> list[str]:
        return list(dict.fromkeys(self.moves.meaning(each.move.text) for each in given.values()))

    def _short(self, line: str) -> Command | None:
        """Talk can happen to fit a form, so its players must exist and its moves be moves."""
        words = [word.rstrip(_PUNCTUATION) for word in split(line)]
        command = parse_short(words, TABLE, self._game, self._token.board) if words else None
        if not command or command.form.name == "move":
            return None
        for slot in command.form.slots:
            found = command.values.get(slot.name, [])
            for value in found if isinstance(found, list) else [found]:
                if slot.name == "PLAYER" and not names_player(self._club, [value]):
                    return None
                is_move = slot.name != "MOVE[#N]" or value.text in ("none", "then", "pass")
                if not (is_move or self._game.looks_like_move(value.text)):
                    return None
        return command

    def _commands(self, own: OwnText) -> list[Line]:
        """The short commands that open the text. What follows them is the body of the last."""
        at = opening_line(own.lines)
        if at is None:
            return []
        if chat := CHAT.match(own.lines[at]):
            body = [own.lines[at][chat.end() :], *own.lines[at + 1 :]]
            return [self._line(TABLE.form("chat", per_game=True), body)]
        secret = split_plans(self._game, own.lines[at:_MOST_LINES])
        if secret.plans:
            is_move_too = self._is_turn() and self.moves.mentioned(self._talk(own.lines))
            commands = [] if is_move_too else [*filter(None, map(self._short, secret.plans))]
            return [Line(command) for command in commands]
        lines: list[Line] = []
        for line in own.lines[at:_MOST_LINES]:
            command = self._short(line)
            # Alone, these words are about an offer or are acts, and were not plain enough.
            if not command or command.form.name in MOVE_WORDS or _is_whole(line):
                break
            lines.append(Line(command))
            if command.form.body == Body.RECORD:
                break
        if lines:
            lines[-1] = lines[-1]._replace(body="\n".join(own.lines[at + len(lines) :]))
        return lines

    def _is_turn(self) -> bool:
        return self._now.mover == self._player

    def _open_offer(self) -> bool:
        """Whether the mail answered asked this player to accept or reject."""
        offer = self._club.store.offers.on(self._token.board)
        is_own = offer and offer.id == self._token.offer and self._player.id in offer.agreed
        return bool(self._token.offer) and not is_own

    def _offer_answer(self, own: OwnText, subject: Subject) -> list[Line]:
        """Yes or no, to an offer or to the mail that showed a submitted move."""
        at = opening_line(own.lines)
        answer = None if at is None else read_answer(own.lines[at])
        if at is None or not answer or self.moves.mentioned(self._talk(own.lines)):
            return []
        submitted = plans.of(self._club, self._now, self._player, PlanKind.SUBMIT)
        if self._token.ahead and submitted and answer.is_yes:
            word = "confirm"
        elif self._open_offer() and not self._token.ahead:
            word = Action.ACCEPT if answer.is_yes else Action.REJECT
        else:
            return []
        if subject.is_chat or (answer.is_yes and answer.rest):  # it may answer something else
            return self._ask([word], own.lines)
        body = [answer.rest, *own.lines[at + 1 :]]
        return [self._line(TABLE.form("move", per_game=True), body, move=Numbered(word, None))]

    def _doubt(self, own: OwnText, only_legal: bool) -> list[Line]:
        talk, found = self._talk(own.lines), list[str]()
        if self._is_turn():
            elsewhere = [*own.doubtful, *([] if own.lines else own.unlikely)]
            found = self.moves.mentioned(talk)
            found = found or [*filter(self.moves.legal, self.moves.mentioned(elsewhere))]
        if only_legal:
            found = [*filter(self.moves.legal, found)]
            return self._ask(found, own.lines) if found else []
        allowed = allowed_actions(self._club, self._now, self._player)
        found = found or mentioned_actions("\n".join(talk or own.doubtful), allowed)
        secret = split_plans(self._game, own.lines[:_MOST_LINES])
        is_secret = allowed and (secret.unclear or secret.plans)
        if found or is_secret or (self._is_turn() and tells_of_a_move(talk)):
            return self._ask(found, own.lines)
        return []

    def _chat(self, own: OwnText) -> Line:
        # A bare yes also confirms a new address, and must not count as an auto-responder's.
        state = self._club.store.players.address_state(self._player, self._club.sender or "")
        answer = read_answer(own.lines[0]) if own.lines else None
        confirms = answer and answer.is_yes and state == AddressState.SENDER
        line = self._line(TABLE.form("chat", per_game=True), own.lines)
        return line._replace(
            idle=not confirms, asides=[_UNDER_A_QUOTE] * bool(own.doubtful and not own.lines)
        )


def _is_whole(line: str) -> bool:
    """A whole command, such as `help`, keeps its own meaning."""
    try:
        return not parse(split(line), TABLE).password
    except ParseError:
        return False


def opening_line(lines: Sequence[str]) -> int | None:
    """The index of the first line that is not a greeting."""
    written = (at for at, line in enumerate(lines[:4]) if line.strip())
    return next(
        (at for at in written if not is_greeting(lines[at]) or read_answer(lines[at])), None
    )
