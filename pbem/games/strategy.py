"""What a game tells the robots beyond its rules."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

if TYPE_CHECKING:
    from pbem.games.interface import Game, Outcome

State = TypeVar("State")
Move = TypeVar("Move")

_LONGEST_PLAYOUT = 400  # moves, after which it counts as a draw


class Rules(Protocol[Move]):
    """The part of a Game that a search needs."""

    def to_move(self, state: Any, /) -> int: ...
    def legal_moves(self, state: Any, /) -> Sequence[Move]: ...
    def play(self, state: Any, move: Move, /) -> Any: ...
    def outcome(self, state: Any, /) -> "Outcome | None": ...


class Playout(NamedTuple, Generic[Move]):
    """A game played on at random."""

    winners: Sequence[int]  # none for a draw
    moves: Sequence[tuple[int, Move]]  # each with its seat


class Advice(NamedTuple, Generic[Move]):
    """From an engine that knows the game better than our search does."""

    line: Sequence[Move]  # the best move, and the play expected after it
    value: float  # to the mover, from -1 to 1. Only a proved loss or win has those two values


class Strategy(Generic[State, Move]):
    """Guides a robot's search through unfinished states. This one knows only the score."""

    horizon = 40  # the most moves that it is worth looking ahead
    has_attacks = False  # it defines `attacks`, in a game for two

    def __init__(self, game: "Game[State, Move]") -> None:
        self.game = game

    def candidates(self, state: State) -> Sequence[Move]:
        """At least one legal move: those worth searching, the likeliest first."""
        return self.game.legal_moves(state)

    def estimate(self, state: State, seat: int) -> float | None:
        """How well a seat stands, from -1 to 1. Those two mean a certain loss and win.

        None asks the search to try the candidates first, as when a threat must be answered.
        """
        scores = self.game.scores(state)
        return self.from_lead(scores, seat) if scores else 0.0

    def estimate_from(self, start: State) -> Callable[[Any, int], float | None]:
        """The estimate by which a move is chosen at `start`. It may weigh later changes."""
        return self.estimate

    def can_judge(self, state: State) -> bool:
        """If not, robots play games out at random to see who stands better."""
        return type(self).estimate is not Strategy.estimate or self.game.scores(state) is not None

    def play_out(self, state: State, chance: Random) -> Playout[Move]:
        """A game may know a quicker way to the same result."""
        game, moves = self.game, list[tuple[int, Move]]()
        while not (outcome := game.outcome(state)) and len(moves) < _LONGEST_PLAYOUT:
            move = chance.choice(game.legal_moves(state))
            moves.append((game.to_move(state), move))
            state = game.play(state, move)
        return Playout(outcome.winners or outcome.drawn if outcome else (), moves)

    def advice(
        self, state: State, seconds: float, strength: float, without: Sequence[Move]
    ) -> Advice[Move] | None:
        """An outside engine's best, other than those moves. A `strength` of 1 is its full one."""
        return None

    def close(self) -> None:
        """After the decision or review, such as to stop an outside engine."""

    def likeness(self, state: State) -> str:
        """For puzzles: equal for positions that differ only by a symmetry, if that is known."""
        return ""

    def quick_estimate(self, state: State, seat: int) -> float | None:
        """While threats are followed. It need agree with `estimate` only about -1 and 1."""
        return self.estimate(state, seat)

    def reserves(self, state: State, candidates: Sequence[Move]) -> Iterable[Move]:
        """The other moves, less any that surely lose. No loss is proved until these lose too."""
        moves = self.game.legal_moves(state)
        return [m for m in moves if m not in candidates] if len(moves) > len(candidates) else ()

    def attacks(self, state: State, following_up: bool) -> Iterable[Move]:
        """Moves that threaten to win at once. To follow up, those near the last moves will do."""
        return ()

    def side_attacks(self, state: State) -> Iterable[Move]:
        """Attacks a little too far off to follow up with. A series may have one as its second."""
        return ()

    def is_attack(self, state: State, move: Move) -> bool:
        """Whether a move from another state is legal here, and threatens to win at once."""
        return False

    def passed(self, state: State) -> Any:
        """The same state with the other to move, and another key. It lets robots see quiet threats.

        With it, `quick_estimate` must be None just when the mover has to answer a threat.
        """
        return None

    def quiet_moves(self, state: State, following_up: bool) -> Iterable[Move]:
        """Candidates that might threaten a win by attacks, the likeliest first.

        To follow up, those near the last moves will do.
        """
        return self.candidates(state)

    def defences(self, state: State, attack: Move) -> Sequence[Move]:
        """The candidates, with those first that are likeliest to spoil the other's attack."""
        return self.candidates(state)

    def finishing_moves(self, state: State) -> Iterable[Move] | None:
        """Legal moves, among them all that win at once or leave only replies that lose at once.

        None means that any move might. Puzzles are proved with this, so it must miss nothing.
        """
        return None

    def discoveries(self, state: State, effort: int) -> Iterator[Move | None]:
        """Good moves that take long to find, with None whenever the search may be stopped.

        A robot asks with an effort of 0, then 1 and so on, for as long as it has time.
        """
        return iter(())

    def key(self, state: State) -> Hashable | None:
        """Equal for states that play on alike, so that each is searched once."""
        return None

    def hides(self, state: State) -> bool:
        """Whether anything is still unknown to a player."""
        return self.game.has_chance or self.game.has_hands

    def deals(self, state: State) -> int:
        """The most guesses at what is hidden that are worth making."""
        return 200

    def cheaper(self, state: State) -> tuple[Rules[Move], Any]:
        """Quicker rules with the same moves, and the state in their form, if no seat drops out.

        The other methods must then take states of either form.
        """
        return self.game, state

    @staticmethod
    def from_lead(points: Sequence[float], seat: int, big_lead: float = 10) -> float:
        """An estimate from each seat's points: a half for a big lead over the best rival."""
        lead = points[seat] - max([*points[:seat], *points[seat + 1 :]], default=0)
        return lead / (abs(lead) + big_lead)
