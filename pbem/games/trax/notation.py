"""Column, row and tile, counted from the layout as it stands before the move."""

import re
from string import ascii_uppercase

from pbem.games import UnreadableMove
from pbem.games.grids.box import Box
from pbem.games.grids.paths import Cell
from pbem.games.grids.squares import TILE_SPELLINGS
from pbem.games.trax.layout import Move

_MOVE = re.compile(rf"(@|[a-z]{{1,3}})([0-9]{{1,4}})([{re.escape(''.join(TILE_SPELLINGS))}])")
# What is left of a move once a shell has eaten its backslash.
_CELL_ALONE = re.compile(r"[@a-z][0-9]{1,2}")
# Once the tile was a letter: straight, curve, or which way the curve turns.
_OLDER_MOVE = re.compile(r"[a-z][0-9]{1,2}[scudlr]")


def column_name(box: Box, x: int) -> str:
    number, name = x - box.left + 1, ""
    while number:
        number, letter = divmod(number - 1, 26)
        name = ascii_uppercase[letter] + name
    return name or "@"


def row_name(box: Box, y: int) -> str:
    return str(y - box.top + 1)


def cell_name(box: Box, cell: Cell) -> str:
    return column_name(box, cell[0]) + row_name(box, cell[1])


def spell(box: Box, move: Move) -> str:
    return cell_name(box, move.cell) + move.sign


def resembles_move(text: str) -> bool:
    return bool(_MOVE.fullmatch(text) or _CELL_ALONE.fullmatch(text) or _OLDER_MOVE.fullmatch(text))


def parse(box: Box, text: str) -> Move:
    """The move that the text names, legal or not."""
    if _CELL_ALONE.fullmatch(text):
        raise UnreadableMove(
            "That move has no tile. Put +, / or \\ after the column and row, as in B1+. Where"
            " \\ is dropped or hard to type, write b for it, as in B1b."
        )
    if _OLDER_MOVE.fullmatch(text):
        raise UnreadableMove(
            "That is Trax's older notation, with a letter for the tile, which is not read here."
            " Use the standard one, in which a game begins with @0+ or @0/."
        )
    match = _MOVE.fullmatch(text)
    if not match:
        raise UnreadableMove(
            "That is not a Trax move. A move is a column, a row and a tile with no spaces between"
            " them, such as @0+ or B1/. The tiles are +, / and \\, or x, f and b."
        )
    column = 0
    for letter in match[1].upper().lstrip("@"):
        column = 26 * column + ascii_uppercase.index(letter) + 1
    return Move((box.left - 1 + column, box.top - 1 + int(match[2])), TILE_SPELLINGS[match[3]])
