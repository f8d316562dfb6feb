"""Acting on the answer to a question. Nobody types these commands."""

from contextlib import suppress
from dataclasses import replace

from pbem.club.boards import turns
from pbem.club.letters.board_letter import BoardLetter
from pbem.commands import planning, play, talk
from pbem.commands.asking import beside_its_move, question_mail, spelt
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import unlisted
from pbem.errors import Code, Refusal
from pbem.language.kinds import Numbered
from pbem.language.table import Body
from pbem.store.questions import OpenQuestion


def _answered(call: Call) -> OpenQuestion | None:
    token = call.club.token
    return call.club.store.questions.find(token.question) if token else None


def _still_open(call: Call) -> OpenQuestion:
    if question := _answered(call):
        return question
    raise Refusal(
        Code.STALE_REPLY,
        "That question is out of date, so nothing was played or passed on. Here is the board as it"
        " stands; reply to this mail instead.",
    )


def _with_text_of(question: OpenQuestion, call: Call) -> Call:
    body = "\n\n".join(filter(None, [question.comment, call.body]))
    most = call.club.settings.limits.comment_characters
    return replace(call, body=body[:most], plans=[*question.plans, *call.plans])


def _yes(call: Call, board: int) -> Reply:
    question = _still_open(call)
    if len(question.moves) != 1:
        unclear = "A yes does not say which move you mean. Reply with the move itself."
        return question_mail(call, call.own_board(board), question, [unclear])
    call.club.store.questions.end(board, call.player.id)
    call = _with_text_of(beside_its_move(question), call)
    return play.move(call, board, Numbered(question.moves[0], None))


def _unclear(call: Call, board: int) -> Reply:
    unclear = (
        "Your reply was not understood as one of the answers below, and has not been passed on."
        " To say it to the others, put chat in front of it."
    )
    return question_mail(call, call.own_board(board), _still_open(call), [unclear])


def _move(call: Call, board: int, move: Numbered) -> Reply:
    """The earlier text goes with it only if that told of no other move."""
    question, position = _answered(call), call.own_board(board)
    if question:
        meant = move.text
        with suppress(Refusal):
            meant = call.game.folded(spelt(position, meant))
        if question.moves == [meant]:
            call = _with_text_of(beside_its_move(question), call)
        elif question.comment or question.plans:
            dropped = "The text of your earlier mail has been dropped, and nobody else has seen it."
            call = replace(call, feedback=[*call.feedback, dropped])
        call.club.store.questions.end(board, call.player.id)
    return play.move(call, board, move)


def _send(call: Call, board: int) -> Reply:
    question = _still_open(call)
    call.club.store.questions.end(board, call.player.id)
    token = call.club.token
    if token and token.held and not question.comment:
        return talk.send(call, board)
    if token and token.held:
        still = "What was held back as perhaps private has not gone with it. It is in your note."
        call = replace(call, feedback=[*call.feedback, still])
    return talk.chat(_with_text_of(question, call), board)


def _no(call: Call, board: int) -> Reply:
    if _answered(call):
        call.club.store.questions.end(board, call.player.id)
    notice = "No move was made, and your text has not been passed on."
    return call.show(BoardLetter(call.club, call.position(board), [notice]))


def _play_previewed(call: Call, board: int) -> Reply:
    token, position = call.club.token, call.own_board(board)
    topic = token and call.club.store.topics.find(token.topic, call.player.id)
    if not topic:
        raise Refusal(
            Code.STALE_REPLY,
            "The mail that you answered had no move for you to play. Here is the real board; reply"
            " to this mail with your move.",
        )
    turns.check_turn(position, call.player)
    move = turns.read_move(position, topic.detail)
    return call.announced(planning.play_and_plan(call, position, move))


def _wrong_board(call: Call, board: int) -> Reply:
    raise Refusal(
        Code.WRONG_BOARD,
        f"Your Subject names another board, but the mail you answered is about board {board}."
        " Reply to a mail about the board that you mean.",
    )


_ON_BOARD = "BOARD USERID PASSWORD"
YES = unlisted(f"GAME yes {_ON_BOARD}", _yes, writes=True, body=Body.MOVE_COMMENT)
MOVE = unlisted(f"GAME move {_ON_BOARD} MOVE[#N]", _move, writes=True, body=Body.MOVE_COMMENT)
PLAY_PREVIEWED = unlisted(
    f"GAME yes {_ON_BOARD}", _play_previewed, writes=True, body=Body.MOVE_COMMENT
)
SEND = unlisted(f"GAME send {_ON_BOARD}", _send, writes=True, body=Body.COMMENT)
NO = unlisted(f"GAME no {_ON_BOARD}", _no, writes=True)
UNCLEAR = unlisted(f"GAME question {_ON_BOARD}", _unclear, writes=True)
WRONG_BOARD = unlisted(f"GAME reply {_ON_BOARD}", _wrong_board)
