"""The board mail that a reply answers, and the commands that such a reply can come to."""

from collections.abc import Sequence

from pbem.club.actors import SeenBoard
from pbem.club.boards.actions import Action, allowed_actions
from pbem.club.context import Club
from pbem.club.model import loading
from pbem.club.reply_tokens import ReplyToken
from pbem.commands import TABLE, questions
from pbem.commands.asking import ASK
from pbem.commands.play import MOVE_WORDS
from pbem.dispatch.comments import without_commands
from pbem.dispatch.request import Line
from pbem.language.kinds import Numbered
from pbem.language.plan_lines import split_plans
from pbem.language.table import Command, Form
from pbem.mail.inbound.mentioned_actions import tells_of_a_draw
from pbem.mail.inbound.short_commands import ShortCommands
from pbem.mail.inbound.written_moves import MoveReader

_NO_DRAW = "No draw has been offered. To offer one, reply with the word propose."


class AnsweredMail:
    """`seen` is the position that it showed. Commands check that this still stands."""

    def __init__(self, club: Club, token: ReplyToken) -> None:
        self.club, self.token = club, token
        self.now = loading.load_number(club, token.board)
        self.seen = loading.load(club, self.now.board, token.revision)
        self.game, self.player = self.now.game, club.store.players.get(int(token.subject))
        self.asked = club.store.questions.find(token.question) if token.question else None
        self.moves = MoveReader(self.seen, self.player)
        self.short = ShortCommands(club, self.seen, self.player, self.moves)

    def line(self, form: Form, body: Sequence[str] = (), **values: object) -> Line:
        by_slot = {s.name: values[s.parameter] for s in form.slots if s.parameter in values}
        command = Command(form, self.game, {"BOARD": self.token.board} | by_slot, {})
        return Line(command, "\n".join(body))

    def ask(self, moves: Sequence[str], body: Sequence[str]) -> list[Line]:
        """An auto-responder could go on being asked for ever, so a second question is idle."""
        moves = list(dict.fromkeys(moves))
        likeliest = self.moves.likeliest(body, moves) if moves[1:] else None
        guess = likeliest and Numbered(likeliest, None)
        line = self.line(ASK, body, move=guess, words=moves)
        return [line._replace(idle=bool(self.token.question))]

    def ask_about_preview(self, body: Sequence[str]) -> list[Line]:
        """Whether to play its first move, which was read from the real board."""
        topic = self.club.store.topics.find(self.token.topic, self.player.id)
        [line] = self.ask([self.game.folded(topic.detail)] if topic else [], body)
        seen = SeenBoard(self.token.board, self.token.revision, self.token.offer)
        return [line._replace(seen=[seen])]

    def with_any_draw(self, played: Line, move: str, lines: Sequence[str]) -> list[Line]:
        """The move, and a question if its comment reads like an offer and none has been made."""
        if move in MOVE_WORDS or not tells_of_a_draw(lines) or Action.PROPOSE in self.acts(lines):
            return [played]
        if Action.PROPOSE not in allowed_actions(self.club, self.seen, self.player):
            return [played]
        if all(other.is_robot for other in self.seen.still_playing if other != self.player):
            return [played._replace(feedback=[_NO_DRAW])]  # its move would outdate a question
        return [played, self.line(ASK, words=[Action.PROPOSE])._replace(seen=())]

    def talk(self, lines: Sequence[str]) -> list[str]:
        """Without the lines that are commands or plans, whose moves are not for now."""
        return without_commands(self.club, TABLE, split_plans(self.game, lines).rest)

    def move_line(self, move: Numbered, body: Sequence[str]) -> Line:
        form = questions.MOVE if self.token.question else TABLE.form("move", per_game=True)
        return self.line(form, body, move=move)

    def acts(self, lines: Sequence[str]) -> list[str]:
        """The lines that are words such as resign."""
        moves = filter(None, map(self.moves.whole_line, lines))
        return [move.text for move in moves if move.text in MOVE_WORDS]

    def is_turn(self) -> bool:
        return self.now.mover == self.player

    def open_offer(self) -> bool:
        """Whether the mail answered asked this player to accept or reject."""
        offer = self.club.store.offers.on(self.token.board) if self.token.offer else None
        is_own = offer and offer.id == self.token.offer and self.player.id in offer.agreed
        return bool(self.token.offer) and not is_own

    def is_command(self, line: str) -> bool:
        act = self.moves.whole_line(line)
        is_plan = split_plans(self.game, [line]).plans
        return bool(is_plan or (act and act.text in MOVE_WORDS) or self.short.among_talk(line))
