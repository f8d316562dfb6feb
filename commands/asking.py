"""Asking a player what they meant. Nobody types this command."""

from collections.abc import Sequence

from pbem.club import access
from pbem.club.boards import turns
from pbem.club.letters.board_letter import diagram_blocks, status_line
from pbem.club.letters.captions import captions
from pbem.club.letters.letter import Letter
from pbem.club.model.position import Position
from pbem.commands.preview import MADE_UP, look_ahead
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import unlisted
from pbem.drawing import Block, Prose, table
from pbem.drawing.blocks import Comment, Status
from pbem.errors import Refusal
from pbem.language.kinds import Numbered
from pbem.language.table import Body
from pbem.language.words import listed
from pbem.store.questions import OpenQuestion

_MOST_LISTED = 8
_ACTS = {
    "resign": "resign this game",
    "swap": "swap",
    "propose": "offer a draw",
    "undo": "ask to take back the last move",
    "takeback": "ask to go back to before your last move",
    "accept": "accept the offer",
    "reject": "reject the offer",
    "decline": "decline",
    "confirm": "play the move that you submitted",
}


def ask(call: Call, board: int, move: Numbered | None, words: list[str]) -> Reply:
    """`words` are what the reply may mean, as typed in a move's place. `move` is the likeliest."""
    position = call.position(board)
    access.check_seated(position, call.player)
    moves, problems = [], []
    for word in words[:_MOST_LISTED]:
        try:
            _check_possible(call, board, word)
            moves.append(word)
        except Refusal as error:
            problems.append(str(error))
    news = [*call.feedback] if moves else [*dict.fromkeys(problems), *call.feedback]
    if move and move.text in moves and moves[1:]:
        others = [spelt(position, other) for other in moves if other != move.text]
        moves, news = [move.text], [f"Your text also mentions {listed(others)}.", *news]
    elif moves[1:]:
        news.insert(0, f"Your reply has {'several' if moves[2:] else 'two'} different moves.")
    question = OpenQuestion(0, moves, call.body, call.plans)
    question = call.club.store.questions.ask(board, call.player.id, question)
    return question_mail(call, position, question, news)


def _check_possible(call: Call, board: int, word: str) -> None:
    position = call.own_board(board)
    if word not in _ACTS:
        turns.read_turn(call.club, position, call.player, Numbered(word, None))


def question_mail(
    call: Call, position: Position, question: OpenQuestion, news: Sequence[str]
) -> Reply:
    moves, seat = question.moves, position.view_of(call.reader)
    acts = [_ACTS.get(move) or f"play {spelt(position, move)}" for move in moves]
    asked = f"Did you mean to {listed(acts, 'or to')}?" if acts else "What did you mean?"
    answers = [("yes", f"to {acts[0]}")] if len(acts) == 1 else []
    if len(acts) > 1:
        answers = [(spelt(position, m), f"to {act}") for m, act in zip(moves, acts, strict=True)]
    if position.mover == call.player:
        answers.append(("a move", "to play that, as read from the board as it stands"))
    if question.comment:
        answers.append(("send", "to pass your text on as chat, with no move"))
    so_far = "No move was made, and nothing has gone to anyone else."
    if moves == ["propose"] and not question.comment:  # it may follow a move
        so_far = "No draw has been offered."
    blocks: list[Block] = [
        Prose(f"{so_far} {asked}"),
        *map(Prose, news),
        table([*answers, ("no", "to forget it")], title="Reply with:"),
    ]
    if question.comment:
        fate = ""
        if len(acts) == 1 and beside_its_move(question).comment:
            how = "is passed on too" if moves[0] in _ACTS else "goes with the move"
            fate = f" With yes, it {how}."
        blocks += [
            Prose(f"This is your text.{fate}"),
            Comment(call.player.userid, question.comment),
        ]
    if question.plans:
        blocks.append(Prose(f"These lines wait for your move: {'; '.join(question.plans)}"))
    if len(moves) == 1 and moves[0] not in _ACTS:
        ahead = look_ahead(position, turns.read_move(position, moves[0]))
        made_up = f" {MADE_UP}" if call.game.has_chance else ""
        ends = (
            f" That would end the game. {status_line(ahead)}"
            if ahead.ending and not made_up
            else ""
        )
        blocks.append(Prose(f"This is the board as it would be.{made_up}{ends}"))
        blocks += diagram_blocks(ahead, position.facing(call.player))
    blocks += [Prose(f"This is {position.title} as it stands."), Status(status_line(position))]
    blocks += [*captions(position, call.player), *diagram_blocks(position, seat)]
    subject = f"{position.title} Question"
    letter = Letter(subject, blocks, position, seat, looks_ahead=True, question=question.id)
    return Reply([letter], position, seat)


def beside_its_move(question: OpenQuestion) -> OpenQuestion:
    """A line that was only the move is no comment on it."""
    lines = question.comment.split("\n")
    lines = [line for line in lines if line.lower() not in question.moves]
    return question._replace(comment="\n".join(lines).strip("\n"))


def spelt(position: Position, word: str) -> str:
    if word in _ACTS:
        return word
    return position.game.write_move(position.state, turns.read_move(position, word))


ASK = unlisted(
    "GAME question BOARD USERID PASSWORD [MOVE[#N]] [WORDS ...]",
    ask,
    writes=True,
    body=Body.MOVE_COMMENT,
)
