"""What a reply to a mail about a board means: a move, a command, a question to ask, or chat.

A wrong move is far worse than a question, so whatever is in doubt is asked about in private.
"""

import re
from collections.abc import Sequence

from pbem.club.boards import plans
from pbem.club.boards.actions import Action, allowed_actions
from pbem.club.context import Club
from pbem.club.letters.sent_words import sent_words
from pbem.club.model import loading
from pbem.club.reply_tokens import ReplyToken
from pbem.commands import TABLE, questions
from pbem.commands.asking import ASK
from pbem.commands.play import MOVE_WORDS
from pbem.commands.talk import REMARK
from pbem.dispatch.comments import without_commands
from pbem.dispatch.request import Line
from pbem.language import phrases
from pbem.language.kinds import Numbered
from pbem.language.note_lines import split_note
from pbem.language.parser import ParseError, parse
from pbem.language.plan_lines import split_plans
from pbem.language.table import Body, Command, Form
from pbem.language.words import split
from pbem.language.yes_or_no import Answer, opening_line, read_answer
from pbem.mail.inbound.automatic import Author
from pbem.mail.inbound.mentioned_actions import mentioned_actions, tells_of_a_draw
from pbem.mail.inbound.own_text import NOT_READ, OwnText
from pbem.mail.inbound.quotes import Known
from pbem.mail.inbound.short_commands import ShortCommands
from pbem.mail.inbound.subjects import Subject
from pbem.mail.inbound.written_moves import Given, MoveReader, tells_of_a_move
from pbem.store.offers import PlanKind
from pbem.store.players import AddressState

_MOST_LINES = 400  # that are searched for moves; more than a comment can hold
CHAT = re.compile(r"\s*chat\b[:,]?\s*", re.IGNORECASE)
_SEND = re.compile(r"\W*(please )?(just )?send( it| that)?( as chat)?,?( please| thanks)?\W*", re.I)
_UNDER_A_QUOTE = "Text inside or under the quote of our mail is not passed on. Write above it."


class BoardReply:
    """Reads against the position that the writer saw. Commands check that it still stands."""

    def __init__(self, club: Club, token: ReplyToken) -> None:
        self._club, self._token = club, token
        self._now = loading.load_number(club, token.board)
        self._seen = loading.load(club, self._now.board, token.revision)
        self._game, self._player = self._now.game, club.store.players.get(int(token.subject))
        self._asked = club.store.questions.find(token.question) if token.question else None
        self.moves = MoveReader(self._seen, self._player)
        self._short = ShortCommands(club, self._seen, self._player, self.moves)

    @property
    def is_from_its_player(self) -> bool:
        return self._club.sender_is(self._player)

    def known(self) -> Known:
        return Known(sent_words(self._club, self._seen, self._player), self._could_be_typed)

    def _could_be_typed(self, line: str) -> bool:
        if self.moves.whole_line(line.rstrip("?")):
            return True
        try:
            return parse(split(line), TABLE).password != "PASSWORD"
        except ParseError:
            return False

    def is_command(self, line: str) -> bool:
        act = self.moves.whole_line(line)
        is_plan = split_plans(self._game, [line]).plans
        return bool(is_plan or (act and act.text in MOVE_WORDS) or self._short.among_talk(line))

    def read(self, own: OwnText, subject: Subject, author: Author) -> list[Line]:
        """Mail that looks automatic gives nothing, unless it holds a legal move."""
        rest, note = split_note(own.lines[:_MOST_LINES])
        rest, on_a_move = split_note(self._short.apart_from_moves(rest))
        if note is None and on_a_move is None:
            return self._read(own._replace(lines=rest + own.lines[_MOST_LINES:]), subject, author)
        note = [*(on_a_move or ()), *(note or ())]
        kept = self._line(TABLE.form("note", per_game=True), note)
        if opening_line(rest) is None:
            return [kept] if author == Author.PERSON else []
        lines = self._read(own._replace(lines=rest), subject, author)
        command = lines[0].what if lines else None
        if isinstance(command, Command) and command.form.body and command.board:
            return [lines[0]._replace(body="\n".join([lines[0].body, "note:", *note])), *lines[1:]]
        return lines and [*lines, kept]

    def read_listed(self, lines: Sequence[str]) -> list[Line]:
        """What follows the board's number in a reply to a list. Mere talk is for nobody."""
        found = self.read(
            OwnText([*lines], [], [], [], False, False), Subject([], None), Author.PERSON
        )
        return [
            line
            for line in found
            if not (isinstance(line.what, Command) and line.what.form == REMARK)
        ]

    def _read(self, own: OwnText, subject: Subject, author: Author) -> list[Line]:
        own, overflow = own.cut_to(_MOST_LINES), own.lines[_MOST_LINES:]
        is_person = author == Author.PERSON
        commands, text = list[Line](), own
        if is_person and not _is_for_the_others(own.lines):
            commands, rest = self._short.take_out(own.lines)
            text = own._replace(lines=rest)
        lines = self._answer(text) or self._move(text.lines, author)
        if is_person and not lines:
            if opening := self._commands(own.lines):
                lines, commands = opening, []
            lines = lines or self._offer_answer(text.lines, subject)
        if author < Author.NOTICE:
            lines = lines or self._doubt(text, only_legal=not is_person)
        if is_person:
            lines = lines or self._under_a_box(own) or [self._chat(text)]
        if lines and subject.board not in (None, self._token.board):
            return [self._line(questions.WRONG_BOARD)._replace(idle=lines[0].idle)]
        if lines and overflow:
            lines[0] = lines[0]._replace(body="\n".join([lines[0].body, *overflow]))
        return [*lines, *(command._replace(seen=()) for command in commands)]

    def _line(self, form: Form, body: Sequence[str] = (), **values: object) -> Line:
        by_slot = {s.name: values[s.parameter] for s in form.slots if s.parameter in values}
        command = Command(form, self._game, {"BOARD": self._token.board} | by_slot, {})
        return Line(command, "\n".join(body))

    def _ask(self, moves: Sequence[str], body: Sequence[str]) -> list[Line]:
        """An auto-responder could go on being asked for ever, so a second question is idle."""
        moves = list(dict.fromkeys(moves))
        likeliest = self.moves.likeliest(body, moves) if moves[1:] else None
        guess = likeliest and Numbered(likeliest, None)
        line = self._line(ASK, body, move=guess, words=moves)
        return [line._replace(idle=bool(self._token.question))]

    def _ask_about_a_draw(self, move: str, lines: Sequence[str]) -> list[Line]:
        """After the move, if its comment reads like an offer and none has been made."""
        if move in MOVE_WORDS or not tells_of_a_draw(lines) or Action.PROPOSE in self._acts(lines):
            return []
        if Action.PROPOSE not in allowed_actions(self._club, self._seen, self._player):
            return []
        return [self._line(ASK, words=[Action.PROPOSE])._replace(seen=())]

    def _talk(self, lines: Sequence[str]) -> list[str]:
        """Without the lines that are commands or plans, whose moves are not for now."""
        return without_commands(self._club, TABLE, split_plans(self._game, lines).rest)

    def _answer(self, own: OwnText) -> list[Line]:
        """To our question or preview: yes or no. Or send, for text that was not passed on."""
        at = opening_line(own.lines)
        if at is not None and (lines := self._answer_on(own.lines[at], own.lines[at + 1 :])):
            return lines
        if not self._token.question:
            return []
        # An unknown banner stands above every answer, as it did above the move.
        written = [line for line in (*own.lines, *own.below) if line.strip()]
        answers = [line for line in written if self._is_bare_answer(line)]
        others = [line for line in written if line not in answers]
        if len(answers) != 1 or self.moves.mentioned(others) or "?" in "".join(others):
            return []
        if answers[0] != written[-1]:
            return []
        move = self.moves.whole_line(answers[0])
        if move and not own.below:
            return []  # it is read as any other move
        lines = [self._move_line(move, [])] if move else self._answer_on(answers[0], [])
        return [lines[0]._replace(asides=[NOT_READ]), *lines[1:]]

    def _is_bare_answer(self, line: str) -> bool:
        answer = read_answer(line)
        if answer:
            return not answer.rest
        move = self.moves.whole_line(line)
        is_asked = move and self._asked and self.moves.meaning(move.text) in self._asked.moves
        return bool(is_asked or _SEND.fullmatch(line))

    def _answer_on(self, first: str, after: Sequence[str]) -> list[Line]:
        if _SEND.fullmatch(first):
            form = questions.SEND if self._token.question else TABLE.form("send", per_game=True)
            return [self._line(form, after)]
        answer = read_answer(first)
        if answer and self._token.ahead:
            return self._answer_preview(answer, after)
        if not (answer and self._token.question):
            return []
        after, asked = [answer.rest, *after], self._asked.moves if self._asked else []
        mentioned = self.moves.mentioned(self._talk(after))
        if mentioned and not (answer.is_yes and mentioned == asked):
            return []
        if answer.is_yes and phrases.opens_with("hedge", answer.rest):
            return self._ask(asked, [first, *after[1:]])
        after = [line for line in after if not self.moves.whole_line(line) or self.is_command(line)]
        lines = [self._line(questions.YES if answer.is_yes else questions.NO, after)]
        if answer.is_yes and self._asked and len(asked) == 1:
            said = [*self._asked.comment.splitlines(), *self._asked.plans, *after]
            lines += self._ask_about_a_draw(asked[0], said)
        return lines

    def _answer_preview(self, answer: Answer, after: Sequence[str]) -> list[Line]:
        body = [answer.rest, *after]
        if not answer.is_yes:
            return [] if self.moves.mentioned(body) else [self._line(questions.NO, body)]
        is_submitted = plans.of(self._club, self._now, self._player, PlanKind.SUBMIT)
        if self.moves.mentioned(self._talk(body)) or (is_submitted and not self._token.topic):
            return []
        if phrases.holds("hedge", answer.rest):
            return self._ask([], body)
        return [self._line(questions.PLAY_PREVIEWED, body)]

    def _move(self, lines: Sequence[str], author: Author) -> list[Line]:
        secret = split_plans(self._game, lines)
        given = self._given(secret.rest)
        if author > Author.PERSON:
            given = {at: g for at, g in given.items() if self.moves.legal(g.move.text)}
        if not given:
            return []
        talk = [given[at].rest if at in given else line for at, line in enumerate(secret.rest)]
        talk = [line for at, line in enumerate(talk) if line or at not in given]
        move = next(iter(given.values())).move
        if self._open_offer():  # a move rejects it anyway
            talk = [line for line in talk if self._acts([line]) != [Action.REJECT]]
        meanings = list(dict.fromkeys(self.moves.meaning(g.move.text) for g in given.values()))
        doubts = self._doubts(move.text, talk)
        first = lines[opening_line(lines) or 0]
        is_mixed = author == Author.NOTICE or (talk and CHAT.match(talk[0]))
        if len(meanings) > 1 or doubts is not None or is_mixed or first in secret.unclear:
            return self._ask([*meanings, *(doubts or ())], lines)
        commands, body = [], [*secret.plans]
        for line in [*talk, *secret.unclear]:
            command = self._short.among_talk(line)
            if command and not command.form.body:
                commands.append(Line(command, seen=()))
            else:
                body.append(line)
        return [self._move_line(move, body), *self._ask_about_a_draw(move.text, body), *commands]

    def _move_line(self, move: Numbered, body: Sequence[str]) -> Line:
        form = questions.MOVE if self._token.question else TABLE.form("move", per_game=True)
        return self._line(form, body, move=move)

    def _given(self, lines: Sequence[str]) -> dict[int, Given]:
        """A move, rather than a word that can go with one."""
        beside = [[Action.PROPOSE], [Action.REJECT]]
        moves = self.moves.given(["" if self._acts([line]) in beside else line for line in lines])
        return moves or self.moves.given(lines)

    def _acts(self, lines: Sequence[str]) -> list[str]:
        """The lines that are words such as resign."""
        moves = filter(None, map(self.moves.whole_line, lines))
        return [move.text for move in moves if move.text in MOVE_WORDS]

    def _doubts(self, move: str, talk: Sequence[str]) -> list[str] | None:
        """None, unless the rest of the text goes against the move. Then, what else it may mean."""
        others = self.moves.second_thoughts(self._talk(talk), move)
        acts = self._acts(talk)
        if move not in MOVE_WORDS:
            acts = [act for act in acts if act != Action.PROPOSE]
            acts += mentioned_actions("\n".join(talk), [Action.RESIGN])
        answer = read_answer(talk[0]) if talk and self._open_offer() else None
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
            return [self._line(TABLE.form("chat", per_game=True), body)]
        secret = split_plans(self._game, lines[at:])
        commands, rest = list[Line](), list(lines[at:])
        if secret.plans:
            if self._is_turn() and self.moves.mentioned(self._talk(lines)):
                return []
            commands = [Line(self._short.plan(plan)) for plan in secret.plans]
            rest = [*secret.unclear, *secret.rest]
        while rest and (command := self._short.on_line(rest[0])):
            commands.append(Line(command))
            rest = rest[1:]
            if command.form.body in (Body.RECORD, Body.TEXT):
                return [*commands[:-1], commands[-1]._replace(body="\n".join(rest))]
        if not commands:
            return []
        later, rest = self._short.take_out(rest)
        return [*commands[:-1], commands[-1]._replace(body="\n".join(rest)), *later]

    def _is_turn(self) -> bool:
        return self._now.mover == self._player

    def _open_offer(self) -> bool:
        """Whether the mail answered asked this player to accept or reject."""
        offer = self._club.store.offers.on(self._token.board) if self._token.offer else None
        is_own = offer and offer.id == self._token.offer and self._player.id in offer.agreed
        return bool(self._token.offer) and not is_own

    def _offer_answer(self, lines: Sequence[str], subject: Subject) -> list[Line]:
        """Yes or no, to an offer or to the mail that showed a submitted move."""
        at = opening_line(lines)
        answer = None if at is None else read_answer(lines[at])
        if at is None or not answer or self.moves.mentioned(self._talk(lines)):
            return []
        submitted = plans.of(self._club, self._now, self._player, PlanKind.SUBMIT)
        if self._token.ahead and submitted and answer.is_yes:
            word = "confirm"
        elif self._open_offer() and not self._token.ahead:
            word = Action.ACCEPT if answer.is_yes else Action.REJECT
        else:
            return []
        if subject.is_chat or (answer.is_yes and answer.rest):  # it may answer something else
            return self._ask([word], lines)
        body = [answer.rest, *lines[at + 1 :]]
        return [self._line(TABLE.form("move", per_game=True), body, move=Numbered(word, None))]

    def _doubt(self, own: OwnText, only_legal: bool) -> list[Line]:
        talk, found = self._talk(own.lines), list[str]()
        if self._is_turn():
            elsewhere = [*own.below, *own.doubtful, *([] if own.lines else own.unlikely)]
            found = self.moves.mentioned(talk)
            found = found or [*filter(self.moves.legal, self.moves.mentioned(elsewhere))]
        if only_legal:
            found = [*filter(self.moves.legal, found)]
            return self._ask(found, own.lines) if found else []
        allowed = allowed_actions(self._club, self._now, self._player)
        secret = split_plans(self._game, own.lines)
        said = talk or [*own.below, *own.doubtful]
        found = found or mentioned_actions("\n".join(said), allowed) or self._acts(own.below[:1])
        is_secret = allowed and (secret.unclear or secret.plans)
        if found or is_secret or (self._is_turn() and tells_of_a_move(talk)):
            return self._ask(found, own.lines)
        return []

    def _under_a_box(self, own: OwnText) -> list[Line]:
        """It may be the writer's text under a banner, or history. So it can only look, or ask."""
        if not (own.is_boxed and own.below):
            return []
        lines = self._commands(own.below)
        if lines and not any(isinstance(c, Command) and c.form.writes for c, *_ in lines):
            return lines
        return self._ask([], own.below)

    def _chat(self, own: OwnText) -> Line:
        # A bare yes also confirms a new address, and must not count as an auto-responder's.
        state = self._club.store.players.address_state(self._player, self._club.sender or "")
        answer = read_answer(own.lines[0]) if own.lines else None
        confirms = answer and answer.is_yes and state == AddressState.SENDER
        asides = [_UNDER_A_QUOTE] if own.doubtful and not own.lines else []
        return self._line(REMARK, own.lines)._replace(idle=not confirms, asides=asides)


def _is_for_the_others(lines: Sequence[str]) -> bool:
    """Whether they open with chat or send."""
    at = opening_line(lines)
    return at is not None and bool(CHAT.match(lines[at]) or _SEND.fullmatch(lines[at]))
