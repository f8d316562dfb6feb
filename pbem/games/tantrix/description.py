"""The table, as programs get it."""

from collections.abc import Mapping

from pbem.games.grids.paths import Cell
from pbem.games.interface import Data
from pbem.games.tantrix.layout import Layout


def describe_table(layout: Layout, spaces: Mapping[Cell, str]) -> Data:
    return {
        "tiles": [
            {"x": x, "y": y, "number": t.number, "rotation": t.rotation + 1, "edges": t.edges}
            for (x, y), t in layout.items()
        ],
        "spaces": [{"x": x, "y": y, "name": name} for (x, y), name in spaces.items()],
    }
