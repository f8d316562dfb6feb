"""Kaliko on a page. A play is built a tile at a time, and an exchange by marking tiles."""

from collections.abc import Sequence

from pbem.drawing import Ink, Polygon, Scene, Shape
from pbem.games.grids.hexagons import corners, spot_on
from pbem.games.grids.paths import Cell
from pbem.games.interface import IllegalMove
from pbem.games.kaliko.layout import Layout, Placement
from pbem.games.kaliko.notation import check_scores, read_move, read_placements, write_move
from pbem.games.kaliko.picture import draw_table, draw_tile
from pbem.games.kaliko.state import Move, State
from pbem.games.kaliko.tiles import Tile, rotations
from pbem.games.partial_moves import Choice, Display, PartialMove, Spot, Stage, Steps, Tray

_EXCHANGE = "exchange"


def _face(tile: Tile) -> list[Shape]:
    return draw_tile(tile.face, Ink.GREY)


def _display(state: State, trays: Sequence[Tray]) -> Display:
    caption = "" if state.over else f"Tiles in the bag: {len(state.bag)}. The last play is yellow."
    laid = [Polygon(corners(cell), None) for cell, _ in state.last_play]
    return Display(Scene(draw_table(state)), trays, caption, laid=laid)


def display(state: State, seat: int | None) -> Display:
    hand = () if seat is None or state.over else state.hands[seat]
    tiles = [Choice(f"Tile {number}", None, _face(Tile(number, 0))) for number in hand]
    return _display(state, [Tray("Your tiles", tiles)] if tiles else [])


def partial_move(state: State, steps: Steps) -> PartialMove:
    if steps.picked == _EXCHANGE or steps.move.startswith("x"):
        return _exchange(state, read_move(state, steps.move).exchange if steps.move else ())
    laid = [] if steps.move in ("", "pass") else read_placements(state, steps.move)
    used = [tile.number for _, tile in laid]
    spare = [number for number in state.hands[state.mover] if number not in used]
    if steps.picked and steps.picked not in map(str, spare):
        raise IllegalMove("That tile is not in your hand.")
    held, layout = int(steps.picked or 0), state.layout.with_tiles(laid)
    hand = [
        Choice(
            f"Tile {n}", _steps(state, laid, 0 if n == held else n), _face(Tile(n, 0)), n == held
        )
        for n in spare
    ]
    trays = [Tray("Your tiles", hand)] if hand else []
    if laid and not held:
        ways = [
            Choice(
                way.tile.name, _steps(state, [*laid[:-1], way]), _face(way.tile), way == laid[-1]
            )
            for way in _other_ways(state, laid)
        ]
        trays.append(Tray("Rotation", ways))
    trays.append(Tray("", _other_choices(state, laid, steps)))
    now = state._replace(layout=layout, last_play=tuple(laid)) if laid else state
    spots = _spaces(state, laid, held) + _laid_tiles(state, laid, held)
    stage, prompt = _standing(state, laid, bool(spare))
    if steps.move == "pass":
        stage, prompt = Stage.COMPLETE, ""
    elif held:
        prompt = "Tap a marked space." if len(spots) > len(laid) else "That tile fits nowhere."
    shown = _display(now, trays)
    if laid:  # only the newest has just come
        shown = shown._replace(laid=shown.laid[-1:])
    return PartialMove(shown, spots, stage, prompt)


def _steps(state: State, laid: Sequence[Placement], held: int = 0) -> Steps:
    """In the order laid, so that the last can be turned."""
    words = (write_move(state.layout, Move((placement,))) for placement in laid)
    return Steps(",".join(words), str(held or ""))


def _ways(layout: Layout, cell: Cell, number: int) -> list[Placement]:
    return [Placement(cell, t) for t in rotations(number) if not layout.clash(cell, t.face)]


def _other_ways(state: State, laid: Sequence[Placement]) -> list[Placement]:
    return _ways(state.layout.with_tiles(laid[:-1]), laid[-1].cell, laid[-1].tile.number)


def _standing(state: State, laid: Sequence[Placement], has_more: bool) -> tuple[Stage, str]:
    if not laid:
        return Stage.INCOMPLETE, "Choose a tile. A play must join two ends of one colour."
    layout, play = state.layout.with_tiles(laid), tuple(sorted(laid))
    try:
        check_scores(layout, play)
    except IllegalMove:
        return Stage.INCOMPLETE, "Go on: one path through all your tiles must join two ends."
    points = sum(path.points for path in layout.scoring_paths(play))
    return Stage.MAY_END if has_more else Stage.COMPLETE, f"This scores {points}."


def _spaces(state: State, laid: Sequence[Placement], held: int) -> list[Spot]:
    """Where the tile fits. It lands in a rotation that completes the play, if one does."""
    layout, spots = state.layout.with_tiles(laid), []
    for number, cell in enumerate(layout.spaces() if held else (), 1):
        if plays := [[*laid, way] for way in _ways(layout, cell, held)]:
            best = min(plays, key=lambda play: _standing(state, play, True)[0] == Stage.INCOMPLETE)
            spots.append(spot_on(cell, f"space {number}", _steps(state, best)))
    return spots


def _laid_tiles(state: State, laid: Sequence[Placement], held: int) -> list[Spot]:
    """A tap turns the newest, and makes any other the newest."""
    spots = []
    for placement in laid:
        others, (cell, tile) = [each for each in laid if each != placement], placement
        if is_chosen := placement == laid[-1] and not held:
            ways = _other_ways(state, laid)
            placement = ways[(ways.index(placement) + 1) % len(ways)]
        steps = _steps(state, [*others, placement])
        spots.append(spot_on(cell, f"tile {tile.number}", steps, is_chosen, is_empty=False))
    return spots


def _other_choices(state: State, laid: Sequence[Placement], steps: Steps) -> list[Choice]:
    if laid:
        return [Choice("Lift", _steps(state, laid[:-1], laid[-1].tile.number))]
    exchange = [Choice("Exchange", Steps(picked=_EXCHANGE))] if state.bag else []
    return [*exchange, Choice("Pass", Steps("pass"), is_chosen=steps.move == "pass")]


def _exchange(state: State, marked: Sequence[int]) -> PartialMove:
    def choice(number: int) -> Choice:
        then = tuple(sorted({*marked} ^ {number}))
        text = write_move(state.layout, Move(exchange=then)) if then else ""
        steps = Steps(text, _EXCHANGE) if len(then) <= len(state.bag) else None
        return Choice(f"Tile {number}", steps, _face(Tile(number, 0)), number in marked)

    trays = [Tray("Your tiles", [*map(choice, state.hands[state.mover])])]
    stage = Stage.MAY_END if marked else Stage.INCOMPLETE
    return PartialMove(
        _display(state, trays), [], stage, "Choose the tiles to put back in the bag."
    )


def sample_tiles() -> list[Choice]:
    return [Choice(f"Tile {n}", picture=_face(Tile(n, 0))) for n in (11, 22, 50, 80)]
