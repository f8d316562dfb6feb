"""A position with no board, on which the reader is asked for a move: a lesson or a puzzle.

Nothing is kept between tries. Each is the command `GAME VERB ID MOVE ...`, which gives an Attempt,
and each door shows that in its own way.
"""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from pbem.club.boards import turns
from pbem.club.letters.board_letter import diagram_blocks
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.model.position import Position
from pbem.drawing import Block, Prose, Verbatim
from pbem.drawing.blocks import Detail, DiagramKey, Status
from pbem.errors import Refusal, Remedy
from pbem.games.registry import AnyGame
from pbem.store.topics import Topic, TopicKind

FIRST_OPPONENT = "robot-easy"


class Result(StrEnum):
    WRONG = auto()
    RIGHT = auto()  # so far
    SOLVED = auto()


class Exercise(NamedTuple):
    verb: str
    id: str
    title: str
    position: Position  # the reader is to move
    text: Sequence[str]  # paragraphs
    task: str
    moves: Sequence[str] = ()  # the reader's right moves that have led here
    typing: str = ""  # for those who type their moves
    letters: str = ""  # for those who read the diagram, and have no picture
    tapping: str = ""  # for those who tap them
    hint: str = ""  # a right move, if the reader may ask for one
    skip_to: str = ""  # the id of the exercise after it, if there is one

    @property
    def words(self) -> list[str]:
        """The command that shows it. With a move after them, the one that tries that move."""
        return [self.position.game.name, self.verb, self.id, *self.moves]

    @property
    def hand(self) -> int | None:
        return self.position.view_of(self.position.mover)


class Verdict(NamedTuple):
    result: Result
    move: str  # in its one spelling
    position: Position  # what it has led to, with any answer by the other side
    text: Sequence[str]  # paragraphs


class Other(NamedTuple):
    """An exercise of the same kind that is on offer."""

    label: str  # in lower case, such as "another puzzle"
    id: str


class Attempt(NamedTuple):
    exercise: Exercise  # as it stood before the move that is judged
    verdict: Verdict | None  # none before a try, or if its move could not be played
    then: Exercise | None  # what is asked now. With none left, a game is offered
    problem: Refusal | None = None  # why the move could not be played
    notes: Sequence[str] = ()  # paragraphs about the reader, such as their streak
    others: Sequence[Other] = ()

    @property
    def words(self) -> list[str]:
        """A command that gives it again, without any text that could not be read."""
        return [*self.exercise.words, *([self.verdict.move] if self.verdict else [])]

    @property
    def position(self) -> Position:
        return self.verdict.position if self.verdict else self.exercise.position


def set_up(position: Position, moves: Sequence[str], reader: str) -> Position:
    """A practice board after these moves. The reader has whichever seat is to move."""
    for text in moves:
        position = position.after_move(turns.read_move(position, text))
    others = iter(["robot", *(f"robot{number}" for number in range(2, len(position.order)))])
    players = {
        player.id: player._replace(userid=reader if player == position.mover else next(others))
        for player in position.seated
    }
    return position._replace(players=players)


def first_game(game: AnyGame) -> str:
    return "a first board" if game.players[-1] == 1 else f"a game against {FIRST_OPPONENT}"


def attempt_blocks(attempt: Attempt) -> list[Block]:
    """All but how to answer. The position that is asked about comes last, to be read from."""
    verdict, then, problem = attempt.verdict, attempt.then, attempt.problem
    blocks: list[Block] = [Prose(problem.message)] if problem else []
    if verdict:
        blocks += map(Prose, verdict.text)
    if verdict and verdict.result != Result.RIGHT:
        # No hand, and if all went well no notes, so that it is not taken for the one to play on.
        asked = attempt.exercise.position
        figure, *notes = diagram_blocks(verdict.position, asked.facing(asked.mover))
        blocks += [figure, *notes] if verdict.result == Result.WRONG else [figure]
    if not then:
        return blocks
    if verdict and verdict.result == Result.WRONG:
        blocks.append(Status("Try again, from where you were."))
    else:
        blocks.append(Status(then.title))
    blocks += map(Prose, filter(None, [*then.text, then.typing]))
    figure, *notes = diagram_blocks(then.position, then.hand)
    key = [DiagramKey(then.letters)] if then.letters else []
    return [*blocks, Status(then.task), figure, *key, *notes]


def letter_for(attempt: Attempt, is_mail: bool = True) -> Letter:
    """A bare reply to it is read as an answer to `attempt.then`."""
    blocks = [*attempt_blocks(attempt), *_how_to_answer(attempt, is_mail), *_extras(attempt)]
    letter = server_letter((attempt.then or attempt.exercise).title, *blocks)
    return letter._replace(topic=Topic(TopicKind.EXERCISE, " ".join(attempt.words)))


def _how_to_answer(attempt: Attempt, is_mail: bool) -> list[Block]:
    game, then = attempt.exercise.position.game, attempt.then
    if not then and is_mail:
        return [Status(f"For {first_game(game)}, reply yes.")]
    if not then:
        command = f"    pbem play {game.name} --against {FIRST_OPPONENT}"
        return [Prose(f"For {first_game(game)}, run:"), Verbatim(command)]
    if not is_mail:
        return [Prose("To try a move, send:"), Verbatim(f"    {' '.join(then.words)} MOVE")]
    return [
        Prose(f"Reply with just your move.{other_answers(then, 'Reply')}"),
        Detail(f"In a new mail, send: {' '.join(then.words)} MOVE"),
    ]


def _extras(attempt: Attempt) -> list[Block]:
    command = f"{attempt.position.game.name} {attempt.exercise.verb}"
    others = [Remedy(f"For {other.label}", f"{command} {other.id}") for other in attempt.others]
    return [*map(Prose, attempt.notes), *others]


def other_answers(exercise: Exercise, say: str) -> str:
    """Sentences to add to a prompt, each after a space."""
    hint = f" {say} hint if you are stuck." if exercise.hint else ""
    skip = f" {say} next to skip this one." if exercise.skip_to else ""
    return hint + skip
