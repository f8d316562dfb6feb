"""What the server asks of a game. docs/adding-a-game.md walks through it."""

import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from itertools import islice
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from pbem.drawing import Canvas, Scene
from pbem.errors import Code, Refusal
from pbem.games.options import Option, Options
from pbem.games.partial_moves import (
    Choice,
    Display,
    PartialMove,
    Steps,
    buttons,
    one_step,
    spots_at,
    ways_at,
)
from pbem.games.sheets import Sheet
from pbem.games.strategy import Strategy
from pbem.games.verbs import Verb

if TYPE_CHECKING:
    from pbem.games.records import RecordFormat

State = TypeVar("State")
Move = TypeVar("Move")
Data = dict[str, Any]  # that JSON can hold

_MOST_BUTTONS = 40


class UnreadableMove(Refusal):
    """The text is not in the game's notation. It may be a password: never repeat it."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.UNREADABLE_MOVE, message)


class IllegalMove(Refusal):
    """The move breaks a rule, which the message names."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.ILLEGAL_MOVE, message)


class AmbiguousMove(Refusal):
    """The text could mean several moves, which the message lists."""

    def __init__(self, message: str) -> None:
        super().__init__(Code.AMBIGUOUS_MOVE, message)


class Setup(NamedTuple):
    players: int
    options: Options
    seed: str = ""
    rules_version: int = 1  # that of the board, which may be older than the game's


class Outcome(NamedTuple):
    winners: tuple[int, ...]  # seats; none for a draw
    reason: str  # one sentence that names sides, not players: "Red has closed a loop."
    drawn: tuple[int, ...] = ()  # the seats that share a draw, if not all that are still in


class Goal(NamedTuple):
    task: str  # said to the seat's player: "Close a loop of orange."
    colour: str = ""  # the seat's in the picture, if `sides` calls it something else


class EffectKind(StrEnum):
    PASSED = auto()  # this and the next take the place of a play
    EXCHANGED = auto()
    LAID = auto()  # tiles
    LIFTED = auto()  # tiles
    FORCED = auto()  # tiles, from the seat's hand if there is one
    RAN_THROUGH = auto()  # tiles that were there already
    TRAPPED = auto()  # tiles
    CLOSED = auto()  # loops
    CLEARED = auto()  # rows
    SCORED = auto()  # points, for the seat if it is not the mover's
    MOVED = auto()  # the seat's marker
    PUT_OUT = auto()  # the seat
    BLOCKED = auto()  # the seat had no move, and was passed over


class Effect(NamedTuple):
    """What a move did. The server words it for everyone, unless its number is 0."""

    kind: EffectKind
    number: int = 1
    seat: int | None = None


class View(NamedTuple):
    names: Sequence[str]  # the userid in each seat
    seat: int | None = None  # whose hand to show, or whom to face; None is the public view


class Key(str):
    """A note that only explains the diagram's letters. A mail leaves it out beside the picture."""


class Diagram(NamedTuple):
    canvas: Canvas
    notes: Sequence[str] = ()  # paragraphs under it, which the server wraps


class Game(ABC, Generic[State, Move]):
    """The rules of one game, as pure functions of immutable states. Seats count from 0."""

    title: str  # one word, as in Subjects; in lower case it is the game's name
    summary: str
    rank = 100  # its place in the site's lists, lowest first
    rules_version = 1
    players = range(2, 3)
    options: Sequence[Option] = ()
    small_board: Options = MappingProxyType({})  # what a class plays, unless told otherwise
    verbs: Sequence[Verb] = ()
    sheet: Sheet | None = None  # without one, `sheet` prints the help page and the start
    spoken: Mapping[str, str] = MappingProxyType({})  # words for parts of a move: "red" for "r"
    record_format: "RecordFormat | None" = None  # for export and import, in place of ours
    move_pattern = ""  # a regular expression for any move, by which one is found in a sentence
    faces_reader = False  # with no hands, a View still has the reader's seat
    case_matters = False  # in moves, which then come as they were typed
    has_chance = False  # the seed matters, and `redeal` is needed
    has_hands = False  # seats see different things
    lists_every_move = True  # false if `listed_moves` may leave some out

    @property
    def name(self) -> str:
        return self.title.lower()

    @property
    def is_open_duel(self) -> bool:
        """Whether two can play it with nothing hidden, so that a position is its moves."""
        return 2 in self.players and not (self.has_chance or self.has_hands)

    @abstractmethod
    def start(self, setup: Setup) -> State:
        """Raises BadOption if the options do not go together."""

    @abstractmethod
    def to_move(self, state: State) -> int:
        """The seat to move in an unfinished game. It may be the one that has just moved."""

    @abstractmethod
    def legal_moves(self, state: State) -> Sequence[Move]:
        """In a fixed order; empty once the game is over."""

    def looks_like_move(self, text: str) -> bool:
        """Whether a word alone in a reply is meant as a move, legal or not."""
        if not self.move_pattern:
            raise NotImplementedError(f"{self.title} must define move_pattern or looks_like_move()")
        flags = re.NOFLAG if self.case_matters else re.IGNORECASE
        return bool(re.fullmatch(self.move_pattern, text, flags))

    @abstractmethod
    def read_move(self, state: State, text: str) -> Move:
        """A legal move from `folded` text, or UnreadableMove, IllegalMove or AmbiguousMove."""

    @abstractmethod
    def write_move(self, state: State, move: Move) -> str:
        """The one spelling of a move about to be played: no spaces, and `#` only last."""

    @abstractmethod
    def encode_move(self, move: Move) -> str:
        """The stored form, which does not depend on the diagram and never changes meaning."""

    @abstractmethod
    def decode_move(self, stored: str) -> Move: ...

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """The state after a move that is known to be legal."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """None while the game goes on."""

    @abstractmethod
    def diagram(self, state: State, view: View) -> Diagram:
        """ASCII that is enough to play from, with its legend."""

    @abstractmethod
    def scene(self, state: State, view: View) -> Scene: ...

    def display(self, state: State, view: View) -> Display:
        """What a page shows to someone who is not making a move."""
        return Display(self.scene(state, view))

    def sample_tiles(self) -> Sequence[Choice]:
        """A few tiles or pieces, whose pictures open its rules on the site."""
        return ()

    def partial_move(self, state: State, view: View, steps: Steps) -> PartialMove:
        """What the mover sees after these steps, and where each next tap leads.

        Any whole move must be good steps. Bad steps raise as in `read_move`.
        """
        scene = self.scene(state, view)
        targets = [
            target._replace(moves=[self.spelt(state, m) for m in target.moves])
            for target in scene.targets
        ]
        chosen, after = self.tried(state, steps)
        trays, spots = ways_at(targets, chosen, "Move"), spots_at(targets, chosen)
        legal = (self.write_move(state, m) for m in islice(self.legal_moves(state), _MOST_BUTTONS))
        placed = {move for target in targets for move in target.moves}
        trays += buttons([move for move in legal if move not in placed], chosen)
        if chosen and not self.reveals(state, after):
            scene, spots = self.scene(after, view), []  # its places may have moved
        return one_step(Display(scene, trays), spots, chosen, "Choose a move.")

    def folded(self, text: str) -> str:
        """A typed move as `read_move` and `looks_like_move` get it."""
        return text if self.case_matters else text.lower()

    def read_typed(self, state: State, text: str) -> Move:
        return self.read_move(state, self.folded(text))

    def spelt(self, state: State, text: str) -> str:
        return self.write_move(state, self.read_typed(state, text))

    def tried(self, state: State, steps: Steps) -> tuple[str, State]:
        """The spelling of a move of one step and the state after it, if it has been chosen."""
        if not steps.move:
            return "", state
        move = self.read_typed(state, steps.move)
        return self.write_move(state, move), self.play(state, move)

    def certain_outcome(self, state: State, move: Move) -> Outcome | None:
        """How a move would end the game, if that rests on nothing hidden."""
        after = self.play(state, move)
        return None if self.reveals(state, after) else self.outcome(after)

    def was_legal(self, state: State, stored: str) -> bool:
        """Whether a move in a board's log was legal when it was played.

        That differs from being legal now only if a later rule also binds boards already begun.
        """
        try:
            read = self.read_typed(state, self.write_move(state, self.decode_move(stored)))
        except Refusal:
            return False
        return self.encode_move(read) == stored

    def sides(self, state: State) -> Sequence[str]:
        """What the diagram calls each seat ("O", "X"), if anything."""
        return ()

    def scores(self, state: State) -> Sequence[int] | None:
        """Each seat's score so far, in games that keep one."""
        return None

    def describe(self, state: State) -> Data | None:
        """The position for programs, with nothing that the public diagram would not show."""
        return None

    def describe_hand(self, state: State, seat: int) -> list[Data]:
        """Likewise, what the seat's own diagram adds."""
        return []

    def listed_moves(self, state: State) -> Sequence[Move]:
        """Those that programs are given to choose from."""
        return self.legal_moves(state)

    def goal(self, state: State, seat: int) -> Goal:
        """What the seat is trying to do. Everyone may be told it."""
        return Goal(self.summary)

    def effects(self, before: State, move: Move, after: State) -> Sequence[Effect]:
        """What a move did that everyone may know. It is asked at each move of a replay."""
        found = [Effect(EffectKind.PASSED)] if self.encode_move(move) == "pass" else []
        scores = zip(self.scores(before) or (), self.scores(after) or (), strict=False)
        for seat, (old, new) in enumerate(scores):
            if new > old:
                other = None if seat == self.to_move(before) else seat
                found.append(Effect(EffectKind.SCORED, new - old, other))
        if (left := self.seats_in_play(after)) is not None:
            out = [seat for seat in self.seats_in_play(before) or () if seat not in left]
            found += [Effect(EffectKind.PUT_OUT, seat=seat) for seat in out]
        return found

    def example_move(self, state: State) -> str:
        """A move that is legal now, for the mail to show."""
        return self.write_move(state, self.legal_moves(state)[0])

    def public_spelling(self, state: State, move: Move) -> str:
        """What the others are told of a move, if its spelling would show part of a hand."""
        return self.write_move(state, move)

    def seats_in_play(self, state: State) -> Sequence[int] | None:
        """The seats not yet knocked out, in games that knock players out."""
        return None

    def leave(self, state: State, seat: int) -> State:
        """The state once a player has left and two or more play on."""
        raise NotImplementedError(f"{self.title} seats three or more, so it must define leave()")

    def redeal(self, state: State, seat: int | None, seed: str) -> State:
        """A state that looks the same from `seat`, with all it cannot see dealt from `seed`.

        The result must not depend on what was hidden, nor keep the board's own seed.
        """
        if self.has_chance:
            raise NotImplementedError(f"{self.title} has chance, so it must define redeal()")
        return state

    def reveals(self, before: State, after: State) -> bool:
        """Whether a move showed anyone something hidden, so that it cannot be taken back."""
        return self.has_chance

    def out_of_turn(self, state: State) -> State:
        """As if it were the other player's turn, if moves depend on who makes them.

        A move that is queued before its turn is read from this.
        """
        return state

    def queued_move(self, state: State, move: Move) -> Move | None:
        """What a move that was read before the opponent's means now; None if it is illegal."""
        return move if move in self.legal_moves(state) else None

    def is_daily(self, options: Options) -> bool:
        """Whether all such boards of one day share a seed, and are private until all end."""
        return False

    def category(self, options: Options) -> str:
        """For a solitaire: the table of standings in which a board with these options counts."""
        return ""

    def strategy(self) -> Strategy[State, Move]:
        """What robots know of the game beyond its rules."""
        return Strategy(self)

    def data_file(self, name: str) -> Path:
        """The file of that name beside the module that defines the game."""
        module = sys.modules[type(self).__module__]
        return Path(str(module.__file__)).with_name(name)

    def help_page(self) -> str:
        """The file NAME.txt beside the module that defines the game."""
        return self.data_file(f"{self.name}.txt").read_text("ascii")
