"""Knotris's moves, notation and options."""

import re

from pbem.drawing import Scene
from pbem.games import (
    Choice,
    Data,
    Diagram,
    Display,
    Effect,
    EffectKind,
    Game,
    Goal,
    IllegalMove,
    Option,
    Options,
    Outcome,
    PartialMove,
    Setup,
    Steps,
    Strategy,
    UnreadableMove,
    View,
    whole_number,
)
from pbem.games.knotris import taps
from pbem.games.knotris.bag import IN_SIGHT, first_bag
from pbem.games.knotris.diagram import draw_diagram
from pbem.games.knotris.picture import draw_picture
from pbem.games.knotris.sheet import SHEET
from pbem.games.knotris.state import HOLD, Drop, Gains, Move, State, Step, spell
from pbem.games.knotris.strategy import TidyWell
from pbem.games.knotris.tiles import ELBOW, ROTATIONS
from pbem.games.knotris.verbs import VERBS
from pbem.games.knotris.well import COLUMNS, first_well
from pbem.plurals import counted

_MOVE = re.compile(r"(?:[a-z][0-9]|hold)(?:,(?:[a-z][0-9]|hold)){0,19}")


class Knotris(Game[State, Move]):
    title = "Knotris"
    rank = 8
    summary = "Drop knot tiles into a well, close loops and clear rows."
    sheet = SHEET
    players = range(1, 2)
    has_chance = True
    lists_every_move = False  # several steps may make one move
    options = (
        Option("tiles", "Stop after this many drops.", "N", whole_number(1, 9999)),
        Option("daily", "Play today's tiles, the same for everyone. Only your first try counts."),
    )
    verbs = VERBS

    def start(self, setup: Setup) -> State:
        return State(first_well(setup.seed), first_bag(setup.seed), setup.options.get("tiles"))

    def to_move(self, state: State) -> int:
        return 0

    def legal_moves(self, state: State) -> list[Move]:
        """Single steps only: a longer move is the same as its steps played one by one."""
        if state.ending:
            return []
        moves: list[Move] = [(drop,) for drop in state.possible_drops()]
        return [*moves, (HOLD,)] if state.may_hold else moves

    def example_move(self, state: State) -> str:
        """One that does no harm if there is one, since a new player may well copy it."""
        return spell((min(state.possible_drops(), key=state.harm),))

    def looks_like_move(self, text: str) -> bool:
        return bool(_MOVE.fullmatch(text))

    def read_move(self, state: State, text: str) -> Move:
        if not _MOVE.fullmatch(text):
            raise UnreadableMove(
                "That is not a Knotris move. A move is a column and a rotation, such as c2, or"
                " the word hold. Join several with commas and no spaces: a1,hold,c2."
            )
        if any(word != "hold" and word[0] not in COLUMNS for word in text.split(",")):
            raise UnreadableMove("There is no such column. The columns are a to f, as in c2.")
        move = self.decode_move(text)
        first_unseen = state.bag.drawn + IN_SIGHT
        for number, step in enumerate(move, 1):
            if fault := _fault(state, step, unseen=state.bag.drawn >= first_unseen):
                where = f"Step {number}, {spell((step,))}, cannot be played, so none was. "
                raise IllegalMove(where + fault if len(move) > 1 else fault)
            state = state.after(step)
        return move

    def write_move(self, state: State, move: Move) -> str:
        return spell(move)

    def encode_move(self, move: Move) -> str:
        return spell(move)

    def decode_move(self, stored: str) -> Move:
        return tuple(
            HOLD if word == "hold" else Drop(COLUMNS.index(word[0]), int(word[1]))
            for word in stored.split(",")
        )

    def play(self, state: State, move: Move) -> State:
        state = state._replace(moves=state.moves + 1, latest=Gains())
        for step in move:
            state = state.after(step)
        return state

    def outcome(self, state: State) -> Outcome | None:
        ending = state.ending
        return Outcome((), f"{ending} The score is {state.total.points}.") if ending else None

    def scores(self, state: State) -> tuple[int]:
        return (state.total.points,)

    def redeal(self, state: State, seat: int | None, seed: str) -> State:
        return state._replace(bag=state.bag.redealt(seed))

    def reveals(self, before: State, after: State) -> bool:
        return after.bag.drawn > before.bag.drawn

    def is_daily(self, options: Options) -> bool:
        return "daily" in options

    def category(self, options: Options) -> str:
        parts = ["daily"] if self.is_daily(options) else []
        if limit := options.get("tiles"):
            parts.append(counted(limit, "tile"))
        return ", ".join(parts)

    def goal(self, state: State, seat: int) -> Goal:
        return Goal("Score by clearing rows: fill a row and the next, with all edges matching.")

    def effects(self, before: State, move: Move, after: State) -> list[Effect]:
        loops, rows, points = after.latest
        return [
            Effect(EffectKind.CLOSED, loops),
            Effect(EffectKind.CLEARED, rows),
            Effect(EffectKind.SCORED, points),
        ]

    def strategy(self) -> Strategy[State, Move]:
        return TidyWell(self)

    def describe(self, state: State) -> Data:
        """`tiles` (row 1 has `y` -1), `coming` and `held`."""
        tiles = [
            {"x": x, "y": y, "kind": tile.kind, "rotation": tile.rotation, "multiplier": multiplier}
            for (x, y), (tile, multiplier, _) in state.well.items()
        ]
        if state.ending:
            return {"tiles": tiles, "coming": [], "held": None}
        return {"tiles": tiles, "coming": list(state.bag.shown), "held": state.held}

    def diagram(self, state: State, view: View) -> Diagram:
        return draw_diagram(state)

    def scene(self, state: State, view: View) -> Scene:
        return draw_picture(state)

    def display(self, state: State, view: View) -> Display:
        return taps.display(state)

    def sample_tiles(self) -> list[Choice]:
        return taps.sample_tiles()

    def partial_move(self, state: State, view: View, steps: Steps) -> PartialMove:
        move = self.read_move(state, steps.move) if steps.move else ()
        return taps.partial_move(state, move, steps.picked)

    def certain_outcome(self, state: State, move: Move) -> Outcome | None:
        """Which tiles are drawn has no part in it."""
        return self.outcome(self.play(state, move))


def _fault(state: State, step: Step, unseen: bool) -> str | None:
    if state.ending:
        return f"The game would be over by then. {state.ending}"
    if unseen:  # before anything whose wording would give the tile away
        return "A move may use only the tiles that were shown, and by then they have run out."
    if step is HOLD:
        return None if state.may_hold else "You may hold only once for each drop. Drop a tile next."
    count = len(ROTATIONS[state.current])
    if 1 <= step.rotation <= count:
        return None
    choice = {1: "only rotation 1", 2: "rotations 1 and 2", 4: "rotations 1 to 4"}[count]
    article = "an" if state.current == ELBOW else "a"
    return f"The tile to drop is {article} {state.current}, which has {choice}."
