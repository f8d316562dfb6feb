"""Decides what a mail asks for."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from pbem.club.context import Club
from pbem.club.letters import signatures
from pbem.club.reply_tokens import Purpose, read_claim
from pbem.commands import TABLE
from pbem.commands.newcomers import WELCOME
from pbem.dispatch.likeness import Likeness, likeness, names_player, only_happens_to_fit
from pbem.dispatch.request import Line, is_multiple
from pbem.errors import Code, Misunderstood, Refusal
from pbem.games.registry import is_game
from pbem.language.note_lines import split_note
from pbem.language.table import Body, Command
from pbem.language.words import plain, split
from pbem.language.yes_or_no import opening_line
from pbem.mail.inbound.automatic import Author
from pbem.mail.inbound.board_reply import CHAT, BoardReply
from pbem.mail.inbound.command_lines import commands_in
from pbem.mail.inbound.confirmations import read_confirmation
from pbem.mail.inbound.exercise_reply import ExerciseReply, answered_exercise
from pbem.mail.inbound.message import Incoming
from pbem.mail.inbound.own_text import NOT_READ, OwnText, own_text
from pbem.mail.inbound.player_reply import PlayerReply
from pbem.mail.inbound.short_commands import parsed
from pbem.mail.inbound.signature_lines import without_signature
from pbem.store.players import MAILABLE
from pbem.store.topics import TopicKind

_MOST_OPENING_LINES = 30
_NOW_A_SIGNATURE = (
    "Your last three mails ended with the same words. They are taken for your signature, and are"
    " not passed on for as long as that is so."
)


class Intent(NamedTuple):
    commands: list[Line]
    is_multiple: bool = False
    needs_password: str = ""  # why the mail is to be ignored unless it logs in
    ending: Sequence[str] = ()  # by which a signature is learnt


def read_intent(club: Club, mail: Incoming) -> Intent:
    """No commands, for automatic mail that is to be ignored."""
    token, board, exercise = club.token, None, None
    try:
        if token and token.purpose == Purpose.BOARD:
            board = BoardReply(club, token)
        else:
            exercise = answered_exercise(club)
    except Refusal as error:  # its game is not installed
        mail = mail._replace(problem=error)
    answered = board or exercise
    whole = own_text(mail.body, answered.known() if answered else None)
    # A record that is sent again would be taken for a signature.
    own = whole if _has_record(mail, whole) else without_signature(club, whole, board)
    if mail.author == Author.PERSON:
        intent = _read(club, mail, own, board, exercise)
        if _leaves_out_text(own, board):
            intent = intent._replace(commands=_with_feedback(intent.commands, NOT_READ))
        elif own.lines != whole.lines and signatures.is_new(club, club.sender or "", whole.lines):
            intent = intent._replace(commands=_with_feedback(intent.commands, _NOW_A_SIGNATURE))
        return intent._replace(ending=_ending(club, mail, whole, board))
    may_reply = board and board.is_from_its_player and mail.author.may_reply
    if may_reply and (lines := _read_reply(club, mail, own, board)):
        return Intent(lines)
    if not mail.author.may_use_password:
        return Intent([])
    return _read(club, mail, own, None)._replace(needs_password="automatic")


def _has_record(mail: Incoming, own: OwnText) -> bool:
    openings = mail.subject.words, split(own.lines[0]) if own.lines else []
    return any("import" in map(plain, words[:2]) for words in openings)


def _leaves_out_text(own: OwnText, board: BoardReply | None) -> bool:
    """Text that the writer may have meant for us, and should be told about."""
    left_out = [*own.unlikely, *own.doubtful][:_MOST_OPENING_LINES]
    return own.is_cut or bool(board and own.lines and any(map(board.is_command, left_out)))


def _with_feedback(lines: list[Line], told: str) -> list[Line]:
    if not lines or told in lines[0].feedback:
        return lines
    return [lines[0]._replace(feedback=[*lines[0].feedback, told]), *lines[1:]]


def _ending(club: Club, mail: Incoming, own: OwnText, board: BoardReply | None) -> list[str]:
    """What follows the mail's business, which is its Subject, its move or its first line."""
    if not own.lines or parsed(club, mail.subject.words):
        return signatures.ending(club, own.lines)
    opening = opening_line(own.lines) or 0
    moves = (at for at, line in enumerate(own.lines[:20]) if board and board.moves.on_line(line))
    business = opening if CHAT.match(own.lines[opening]) else max(next(moves, 0), opening)
    return signatures.ending(club, own.lines[business + 1 :])


def _read(
    club: Club,
    mail: Incoming,
    own: OwnText,
    board: BoardReply | None,
    exercise: ExerciseReply | None = None,
) -> Intent:
    if mail.problem:
        return Intent([Line(mail.problem, idle=True)])
    subject, lines = mail.subject.words, own.lines
    if is_multiple(subject) and not mail.unreadable:
        return _multiple(club, lines)
    # An auto-responder may add words to one of our Subjects. Only a login shows that it did not.
    echoes_ours = mail.subject.board is not None
    command = None if is_multiple(subject) else parsed(club, subject)
    if command and not (board and only_happens_to_fit(club, command)):
        return Intent([Line(command, "" if mail.unreadable else own.text, idle=echoes_ours)])
    if mail.unreadable:
        return Intent([Line(_unreadable(mail.unreadable), idle=True)])
    if not board:
        lines = lines[opening_line(lines) or 0 :]
    opening, in_body = next(commands_in(club, lines), ([], 0))
    if is_multiple(opening):
        return _multiple(club, lines[in_body:])
    commands = _opening_commands(club, lines)
    reply = exercise.read(own) if exercise else _read_reply(club, mail, own, board)
    says_more = bool(reply) and not reply[0].idle
    if commands and not (reply and _is_talk(club, opening, says_more)):
        return Intent(commands)
    if commands := _under_a_banner(club, mail, own, board):
        return Intent(commands)
    has_text = says_more or (reply and echoes_ours and lines)
    if not has_text and likeness(club, TABLE, subject) == Likeness.BROKEN:
        return Intent([Line(subject, idle=echoes_ours)])
    return Intent(reply or [_last_resort(club, mail, [subject, opening])])


def _under_a_banner(
    club: Club, mail: Incoming, own: OwnText, board: BoardReply | None
) -> list[Line]:
    """A whole command with a password, under text that is neither a move nor a command."""
    has_no_history = mail.subject.is_new or own.is_boxed
    lines = [*own.lines, "", *own.below] if has_no_history else own.lines
    for at, line in enumerate(split_note(lines[:_MOST_OPENING_LINES])[0]):
        command = parsed(club, split(line))
        if command and command.password and names_player(club, [command.userid or ""]):
            return _with_feedback(_opening_commands(club, lines[at:]), NOT_READ)
        if board and (board.moves.mentioned([line]) or board.is_command(line) or CHAT.match(line)):
            break
    return []


def _read_reply(club: Club, mail: Incoming, own: OwnText, board: BoardReply | None) -> list[Line]:
    if board:
        return board.read(own, mail.subject, mail.author)
    if not club.token or mail.author != Author.PERSON:
        return []
    if club.token.purpose == Purpose.PLAYER:
        return PlayerReply(club, club.token).read(own.lines)
    return read_confirmation(club.token, own.lines)


def _is_talk(club: Club, words: list[str], says_more: bool) -> bool:
    """In a reply, "Help!" above a move and "Add more pressure" only happen to be commands."""
    if not (command := parsed(club, words)):
        return says_more
    if words[0].lower() == "add":
        return not command.values["ADDRESS"]
    return says_more and not (command.password and names_player(club, [command.userid or ""]))


def _multiple(club: Club, lines: list[str]) -> Intent:
    found = islice(commands_in(club, lines), club.settings.limits.commands_per_mail + 1)
    commands, start = [], 0
    for words, end in found:
        first = next(at for at in range(start, end) if split(lines[at]))
        commands.append(Line(words, number=first + 1))
        start = end
    return Intent(commands, is_multiple=True)


def _opening_commands(club: Club, lines: list[str]) -> list[Line]:
    """What follows them is the body of the last."""
    commands: list[Line] = []
    end = 0
    for words, after in commands_in(club, lines):
        too_many = len(commands) > club.settings.limits.commands_per_mail
        if too_many or likeness(club, TABLE, words) < Likeness.BROKEN:
            break
        commands.append(Line(words))
        end = after
        if (command := parsed(club, words)) and command.form.body in (Body.RECORD, Body.NOTE):
            break
    if commands:
        commands[-1] = commands[-1]._replace(body="\n".join(lines[end:]))
    return commands


def _unreadable(format: str) -> Refusal:
    return Refusal(
        Code.UNREADABLE_BODY,
        f"Nothing was done, because the body of your mail is in {format}, which this server cannot"
        " read. Send it as plain text or HTML, or put the whole command in the Subject.",
    )


def _last_resort(club: Club, mail: Incoming, attempts: list[list[str]]) -> Line:
    claims = filter(None, map(read_claim, mail.tokens))
    was_a_strangers = any(claim.purpose == Purpose.WELCOME for claim in claims)
    if not club.token and (mail.tokens or mail.subject.board) and not was_a_strangers:
        error = Refusal(
            Code.BAD_TOKEN,
            "Nothing was done, because this reply could not be matched to a mail sent to you."
            " Only a board's players can answer by replying; a subscriber can use chat. Changing a"
            " password cancels earlier mails, as can a restore of the server from a backup. For"
            " fresh ones, send: all show USERID",
        )
        return Line(error, idle=True)
    is_player = bool(club.store.players.owners_in(club.sender or "", *MAILABLE, most=1))
    for words in filter(None, attempts):
        if _is_attempt(club, words, is_player):
            return Line(words, idle=True)
    if not is_player:
        return Line(Command(WELCOME, None, {}, {}), idle=True)
    return Line(_pointer(club), idle=True)


def _pointer(club: Club) -> Misunderstood:
    token, topic = club.token, None
    if token and token.purpose == Purpose.PLAYER:
        topic = club.store.topics.find(token.topic, int(token.subject))
    match topic and topic.kind:
        case TopicKind.TOURNAMENT:
            answers = "join, leave or crosstable"
        case TopicKind.SEEKS:
            answers = "a seek's number to take it up"
        case TopicKind.BOARDS:
            answers = "a board's number and your move, one board to a line"
        case _:
            answers = "games for your boards, with play trax for a game against a robot"
    return Misunderstood(
        Code.NO_COMMAND,
        f"This server found no command in your mail. Reply with {answers}, or with help.",
    )


def _is_attempt(club: Club, words: list[str], is_player: bool) -> bool:
    """Whether the parser's refusal would help more than a welcome."""
    first = plain(words[0])
    if is_player and any(form.answers_to(first) for form in TABLE.game_forms()):
        return True
    if likeness(club, TABLE, words) != Likeness.FAINT:
        return False
    is_a_wish = first in ("help", "play") or (is_game(first) and len(words) not in (2, 3))
    forms = [form for form in TABLE.server_forms() if form.answers_to(first)]
    needs_account = bool(forms) and all(form.needs_login for form in forms)  # "Join", "Start"
    return is_player or not (is_a_wish or needs_account)
