"""What a reply to a mail about a board means: a move, a command, a question to ask, or chat.

A wrong move is far worse than a question, so whatever is in doubt is asked about in private.
"""

import re
from collections.abc import Sequence

from pbem.club.boards.actions import Action, allowed_actions
from pbem.club.context import Club
from pbem.club.letters.sent_words import sent_words
from pbem.club.reply_tokens import ReplyToken
from pbem.commands import TABLE, questions
from pbem.commands.play import MOVE_WORDS
from pbem.commands.talk import TALK_REPLY
from pbem.dispatch.request import Line
from pbem.language.note_lines import split_note
from pbem.language.parser import ParseError, parse
from pbem.language.plan_lines import split_plans
from pbem.language.table import Body, Command
from pbem.language.words import split
from pbem.language.yes_or_no import opening_line, read_answer
from pbem.mail.inbound import board_answers, sentences
from pbem.mail.inbound.answered_mail import AnsweredMail
from pbem.mail.inbound.automatic import Author
from pbem.mail.inbound.board_answers import SEND
from pbem.mail.inbound.mentioned_actions import mentioned_actions
from pbem.mail.inbound.own_text import OwnText, opening_of
from pbem.mail.inbound.quotes import Known
from pbem.mail.inbound.subjects import Subject
from pbem.mail.inbound.written_moves import Given, tells_of_a_move
from pbem.store.players import AddressState

CHAT = re.compile(r"\s*chat\b[:,]?\s*", re.IGNORECASE)
_UNDER_A_QUOTE = "Text inside or under the quote of our mail is not passed on. Write above it."


class BoardReply:
    def __init__(self, club: Club, token: ReplyToken) -> None:
        self._mail = AnsweredMail(club, token)
        self.moves, self.is_command = self._mail.moves, self._mail.is_command

    @property
    def is_from_its_player(self) -> bool:
        return self._mail.club.sender_is(self._mail.player)

    def known(self) -> Known:
        return Known(
            sent_words(self._mail.club, self._mail.seen, self._mail.player), self._could_be_typed
        )

    def _could_be_typed(self, line: str) -> bool:
        if self.moves.whole_line(line.rstrip("?")):
            return True
        try:
            return parse(split(line), TABLE).password != "PASSWORD"
        except ParseError:
            return False

    def read(self, own: OwnText, subject: Subject, author: Author) -> list[Line]:
        """Mail that looks automatic gives nothing, unless it holds a legal move."""
        opening = opening_of(own.lines)
        rest, note = split_note(opening)
        rest, on_a_move = split_note(self._mail.short.apart_from_moves(rest))
        if note is None and on_a_move is None:
            text = [*rest, *own.lines[len(opening) :]]
            return self._read(own._replace(lines=text), subject, author)
        note = [*(on_a_move or ()), *(note or ())]
        under, is_apart = list[str](), True
        if author == Author.PERSON and not self.moves.mentioned(self._mail.talk(rest)):
            note, under, is_apart = self._move_under(note)
            rest = [*under, "", *rest] if under else rest
        kept = self._mail.line(TABLE.form("note", per_game=True), note)
        if opening_line(rest) is None:
            return [kept] if author == Author.PERSON else []
        if is_apart:
            lines = self._read(own._replace(lines=rest), subject, author)
        else:
            lines = self._mail.ask(self.moves.mentioned(under[:1]), rest)
        command = lines[0].what if lines else None
        if isinstance(command, Command) and command.form.body and command.board:
            return [lines[0]._replace(body="\n".join([lines[0].body, "note:", *note])), *lines[1:]]
        return lines and [*lines, kept]

    def _move_under(self, note: list[str]) -> tuple[list[str], list[str], bool]:
        """The note; a move under it, with the commands after that; and whether it stands apart.

        Other text stays in the note, since it may be more of it.
        """
        moves = [at for at, line in enumerate(note) if at and self._is_move_to_play(line)]
        if len(moves) != 1 or not any(note[: moves[0]]):
            return note, [], True
        above, [move, *below] = note[: moves[0]], note[moves[0] :]
        commands = [line for line in below if self.is_command(line)]
        others = [line for line in below if line not in commands]
        last = next(line for line in reversed(above) if line)
        is_apart = sentences.has_stop(last) or not (above[-1] or last.endswith((":", ",")))
        is_apart &= not self._runs_on([move, *below], 0)
        return [*above, *others], [move, *commands], is_apart

    def _is_move_to_play(self, line: str) -> bool:
        move = self.moves.whole_line(line)
        return bool(move and self._mail.is_turn() and self.moves.legal(move.text))

    def read_listed(self, lines: Sequence[str]) -> list[Line]:
        """What follows the board's number in a reply to a list. Mere talk is for nobody."""
        paragraphs = "\n\n".join(lines).splitlines()
        found = self.read(OwnText(paragraphs), Subject([], None), Author.PERSON)
        return [
            line
            for line in found
            if not (isinstance(line.what, Command) and line.what.form == TALK_REPLY)
        ]

    def _read(self, own: OwnText, subject: Subject, author: Author) -> list[Line]:
        whole, own = own.lines, own.shortened()
        overflow = whole[len(own.lines) :]
        is_person = author == Author.PERSON
        if is_person and (taking_back := board_answers.to_a_blunder(self._mail, own.lines)):
            return taking_back
        commands, text = list[Line](), own
        if is_person and not _is_for_the_others(own.lines):
            commands, rest = self._mail.short.take_out(own.lines)
            text = own._replace(lines=rest)
        lines = board_answers.to_a_question(self._mail, text) or self._move(text.lines, author)
        if is_person and not lines:
            if opening := self._commands(own.lines):
                lines, commands = opening, []
            lines = lines or board_answers.to_an_offer(self._mail, text.lines, subject)
        if author < Author.NOTICE:
            lines = lines or self._doubt(text, only_legal=not is_person)
        if is_person:
            lines = lines or self._under_a_box(own) or self._unknown_answer(text)
            lines = lines or [self._chat(text)]
        if lines and subject.board not in (None, self._mail.token.board):
            return [self._mail.line(questions.WRONG_BOARD)._replace(idle=lines[0].idle)]
        if lines and overflow:
            lines[0] = lines[0]._replace(body="\n".join([lines[0].body, *overflow]))
        return [*lines, *(command._replace(seen=()) for command in commands)]

    def _move(self, lines: Sequence[str], author: Author) -> list[Line]:
        secret = split_plans(self._mail.game, lines)
        given = self._given(secret.rest)
        if author > Author.PERSON:
            given = {at: g for at, g in given.items() if self.moves.legal(g.move.text)}
        if not given:
            return []
        talk = [given[at].rest if at in given else line for at, line in enumerate(secret.rest)]
        talk = [line for at, line in enumerate(talk) if line or at not in given]
        move = next(iter(given.values())).move
        if self._mail.open_offer():  # a move rejects it anyway
            talk = [line for line in talk if self._mail.acts([line]) != [Action.REJECT]]
        meanings = list(dict.fromkeys(self.moves.meaning(g.move.text) for g in given.values()))
        doubts = self._doubts(move.text, talk)
        first = lines[opening_line(lines) or 0]
        is_mixed = author == Author.NOTICE or (talk and CHAT.match(talk[0]))
        is_unclear = first in secret.unclear or any(self._runs_on(secret.rest, at) for at in given)
        is_unclear |= self.moves.may_take_back(self._mail.talk(_after(secret.rest, given)))
        if len(meanings) > 1 or doubts is not None or is_mixed or is_unclear:
            return self._mail.ask([*meanings, *(doubts or ())], lines)
        commands, body = [], [*secret.plans]
        for line in [*talk, *secret.unclear]:
            command = self._mail.short.among_talk(line)
            if command and not command.form.body:
                commands.append(Line(command, seen=()))
            else:
                body.append(line)
        played = self._mail.move_line(move, body)
        return [*self._mail.with_any_draw(played, move.text, body), *commands]

    def _runs_on(self, lines: Sequence[str], at: int) -> bool:
        following = "".join(lines[at + 1 : at + 2])
        if not self.moves.runs_on(lines[at], following):
            return False
        return bool(self._mail.talk([following])) and not self.is_command(following)

    def _given(self, lines: Sequence[str]) -> dict[int, Given]:
        """A move, rather than a word that can go with one."""
        beside = [[Action.PROPOSE], [Action.REJECT]]
        moves = self.moves.given(
            ["" if self._mail.acts([line]) in beside else line for line in lines]
        )
        return moves or self.moves.given(lines)

    def _doubts(self, move: str, talk: Sequence[str]) -> list[str] | None:
        """None, unless the rest of the text goes against the move. Then, what else it may mean."""
        others = self.moves.second_thoughts(self._mail.talk(talk), move)
        acts = self._mail.acts(talk)
        if move not in MOVE_WORDS:
            acts = [act for act in acts if act != Action.PROPOSE]
            acts += mentioned_actions("\n".join(talk), [Action.RESIGN])
        answer = read_answer(talk[0]) if talk and self._mail.open_offer() else None
        if answer and answer.is_yes and not answer.rest:
            acts.append(Action.ACCEPT)
        acts = [act for act in acts if act != move]
        return [*acts, *(others or ())] if acts else others

    def _commands(self, lines: Sequence[str]) -> list[Line]:
        """The short commands that open the text. What follows them is the body of the last."""
        at = opening_line(lines)
        if at is None:
            return []
        if chat := CHAT.match(lines[at]):
            body = [lines[at][chat.end() :], *lines[at + 1 :]]
            return [self._mail.line(TABLE.form("chat", per_game=True), body)]
        secret = split_plans(self._mail.game, lines[at:])
        commands, rest = list[Line](), list(lines[at:])
        if secret.plans:
            if self._mail.is_turn() and self.moves.mentioned(self._mail.talk(lines)):
                return []
            commands = [Line(self._mail.short.plan(plan)) for plan in secret.plans]
            rest = [*secret.unclear, *secret.rest]
        while rest and (command := self._mail.short.on_line(rest[0])):
            commands.append(Line(command))
            rest = rest[1:]
            if command.form.body in (Body.RECORD, Body.TEXT):
                return [*commands[:-1], commands[-1]._replace(body="\n".join(rest))]
        if not commands:
            return []
        later, rest = self._mail.short.take_out(rest)
        return [*commands[:-1], commands[-1]._replace(body="\n".join(rest)), *later]

    def _doubt(self, own: OwnText, only_legal: bool) -> list[Line]:
        talk, found = self._mail.talk(own.lines), list[str]()
        if self._mail.is_turn():
            elsewhere = [*own.below, *own.doubtful, *([] if own.lines else own.unlikely)]
            found = self.moves.mentioned(talk)
            found = found or [*filter(self.moves.legal, self.moves.mentioned(elsewhere))]
        if only_legal:
            found = [*filter(self.moves.legal, found)]
            return self._mail.ask(found, own.lines) if found else []
        allowed = allowed_actions(self._mail.club, self._mail.now, self._mail.player)
        secret = split_plans(self._mail.game, own.lines)
        said = talk or [*own.below, *own.doubtful]
        found = (
            found or mentioned_actions("\n".join(said), allowed) or self._mail.acts(own.below[:1])
        )
        is_secret = allowed and (secret.unclear or secret.plans)
        if found or is_secret or (self._mail.is_turn() and tells_of_a_move(talk)):
            return self._mail.ask(found, own.lines)
        return []

    def _under_a_box(self, own: OwnText) -> list[Line]:
        """It may be the writer's text under a banner, or history. So it can only look, or ask."""
        if not (own.is_boxed and own.below):
            return []
        lines = self._commands(own.below)
        if lines and not any(isinstance(c, Command) and c.form.writes for c, *_ in lines):
            return lines
        return self._mail.ask([], own.below)

    def _unknown_answer(self, own: OwnText) -> list[Line]:
        """Talk that answers a question or a preview may be a yes that we do not know."""
        token, asked = self._mail.token, self._mail.asked
        if not own.lines:
            return []
        if asked and asked.moves:
            return [self._mail.line(questions.UNCLEAR)._replace(idle=True)]
        is_preview = token.ahead and not token.question
        return self._mail.ask_about_preview(own.lines) if is_preview else []

    def _chat(self, own: OwnText) -> Line:
        # A bare yes also confirms a new address, and must not count as an auto-responder's.
        state = self._mail.club.store.players.address_state(
            self._mail.player, self._mail.club.sender or ""
        )
        answer = read_answer(own.lines[0]) if own.lines else None
        confirms = answer and answer.is_yes and state == AddressState.SENDER
        feedback = [_UNDER_A_QUOTE] if own.doubtful and not own.lines else []
        return self._mail.line(TALK_REPLY, own.lines)._replace(idle=not confirms, feedback=feedback)


def _after(lines: Sequence[str], given: dict[int, Given]) -> list[str]:
    """The text that follows the last move."""
    at = max(given)
    rest = given[at].rest
    return [rest if lines[at].strip().endswith(rest) else "", *lines[at + 1 :]]


def _is_for_the_others(lines: Sequence[str]) -> bool:
    """Whether they open with chat or send."""
    at = opening_line(lines)
    return at is not None and bool(CHAT.match(lines[at]) or SEND.fullmatch(lines[at]))
