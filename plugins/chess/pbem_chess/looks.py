"""The board as its reader sees it, from their own side, and moving by taps."""

from collections import defaultdict
from collections.abc import Sequence

import chess

from pbem.drawing import Ink, Scene, moved
from pbem.games import (
    Choice,
    Diagram,
    Display,
    IllegalMove,
    Key,
    PartialMove,
    Spot,
    Stage,
    Steps,
    Tray,
    View,
)
from pbem.games.kit import board_diagram, board_shapes, squares, target_at
from pbem_chess.notation import spell
from pbem_chess.pieces import shapes_of
from pbem_chess.state import CLAIM, SIDES, State, ground_for_a_claim, outcome

BOARD = squares(8)
_LETTERS = (
    "White's pieces are in capitals: K king, Q queen, R rook, B bishop, N knight and P pawn."
    " The last to move is in brackets."
)


def symbols(state: State) -> dict[str, str]:
    """By square."""
    pieces = sorted(state.board.piece_map().items())
    return {chess.square_name(square): piece.symbol() for square, piece in pieces}


def _is_turned(view: View) -> bool:
    return view.seat == 1


def _news(state: State) -> list[str]:
    if outcome(state):
        return []
    news = [f"{SIDES[state.seat]} is in check."] if state.board.is_check() else []
    if ground := ground_for_a_claim(state):
        news.append(f"{SIDES[state.seat]} may claim a draw, for {ground}.")
    return news


def diagram(state: State, view: View) -> Diagram:
    marks = {
        square: (symbol, Ink.ORANGE if symbol.isupper() else Ink.SKY)
        for square, symbol in symbols(state).items()
    }
    canvas = board_diagram(BOARD, marks, state.last[2:4], _is_turned(view))
    how = (
        ["To do so, play the move claim."]
        if not outcome(state) and ground_for_a_claim(state)
        else []
    )
    return Diagram(canvas, [Key(_LETTERS), *_news(state), *how])


def scene(state: State, view: View, moves: Sequence[str] = (), picked: str = "") -> Scene:
    is_turned = _is_turned(view)
    fills = {cell: Ink.SKY for cell in BOARD.cells if sum(BOARD.place(cell)) % 2 == 0}
    fills |= {cell: Ink.YELLOW for cell in (state.last[:2], state.last[2:4]) if cell in BOARD}
    if state.board.is_check():
        fills[chess.square_name(state.board.king(state.board.turn) or 0)] = Ink.RED
    if picked:
        fills[picked] = Ink.GREEN
    shapes = board_shapes(BOARD, fills, is_turned=is_turned)
    for square, symbol in symbols(state).items():
        shapes += moved(shapes_of(symbol), BOARD.centre(square, is_turned))
    arriving = defaultdict[str, list[str]](list)
    for move in moves:
        if move != CLAIM:
            arriving[move[2:4]].append(spell(state, move))
    return Scene(shapes, [target_at(BOARD, *each, is_turned) for each in arriving.items()])


def display(state: State, view: View, picked: str = "") -> Display:
    picture = scene(state, view, picked=picked)
    return Display(picture, caption=" ".join(_news(state)), inks=(Ink.WHITE, Ink.BLACK))


def partial_move(
    state: State, view: View, moves: Sequence[str], picked: str, chosen: str, after: State
) -> PartialMove:
    """`picked` is the square of a piece, or both squares of a pawn that has yet to be promoted."""
    begun = picked or ("" if chosen == CLAIM else chosen[:4])
    onward = [move for move in moves if begun and move != CLAIM and move[:2] == begun[:2]]
    if picked and not any(move.startswith(picked) and len(picked) in (2, 4) for move in onward):
        raise IllegalMove("Choose one of your pieces that can move.")
    steps = {move[:2]: Steps(picked=move[:2]) for move in moves if move != CLAIM}
    for move in onward:
        steps[move[2:4]] = Steps(picked=move[:4]) if move[4:] else Steps(spell(state, move))
    occupied, is_turned = symbols(after), _is_turned(view)
    spots = [
        Spot(
            square,
            then,
            BOARD.centre(square, is_turned),
            0.5,
            BOARD.outline(square, is_turned),
            is_chosen=square == begun[-2:],
            is_empty=square != begun[:2] and (square not in occupied or then.picked != square),
        )
        for square, then in steps.items()
    ]
    promotions = [move for move in onward if move[4:] and move[:4] == begun]
    trays = [_promotion_tray(state, promotions, chosen)] if promotions else []
    if CLAIM in moves:
        trays.append(Tray("", [Choice("Claim a draw", Steps(CLAIM), is_chosen=chosen == CLAIM)]))
    shown = display(after, view, picked[:2])._replace(trays=trays)
    if chosen:
        return PartialMove(shown, spots, Stage.COMPLETE, "")
    prompts = {0: "Choose a piece.", 2: "Choose where it goes.", 4: "Choose what it becomes."}
    return PartialMove(shown, spots, Stage.INCOMPLETE, prompts[len(picked)])


def _promotion_tray(state: State, moves: Sequence[str], chosen: str) -> Tray:
    choices = []
    for move in moves:
        piece = chess.Piece(chess.PIECE_SYMBOLS.index(move[4]), state.board.turn)
        name, steps = chess.piece_name(piece.piece_type).capitalize(), Steps(spell(state, move))
        choices.append(Choice(name, steps, shapes_of(piece.symbol()), move == chosen))
    return Tray("Promote to", choices)
