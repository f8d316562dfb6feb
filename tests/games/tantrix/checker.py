"""A judge of solutions that imports nothing from pbem, and works in coordinates of its own.

A layout maps (x, y) to six colours, clockwise from the top. x is the column, and y counts half
tiles down the page.
"""

from functools import cache

AROUND = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]


@cache
def beside(place):
    return tuple((place[0] + dx, place[1] + dy) for dx, dy in AROUND)


@cache
def rotations(edges):
    return tuple(edges[step:] + edges[:step] for step in range(6))


def from_json(solution):
    layout = {(tile["q"], 2 * tile["r"] + tile["q"]): tile["edges"] for tile in solution}
    assert len(layout) == len(solution)
    return layout


def pieces(places, joins):
    leader = {place: place for place in places}

    def find(place):
        return place if leader[place] == place else find(leader[place])

    for first, second in joins:
        leader[find(first)] = find(second)
    return len({find(place) for place in places})


def complaint(layout, tiles, loops="", lines="", holes=False):
    """None if the layout solves the puzzle. `tiles` is the edges of each in any rotation."""
    if sorted(min(rotations(e)) for e in layout.values()) != sorted(
        min(rotations(e)) for e in tiles
    ):
        return "wrong tiles"
    joins = {}
    for place, edges in layout.items():
        for side, other in enumerate(beside(place)):
            if other in layout:
                if layout[other][(side + 3) % 6] != edges[side]:
                    return "clash"
                joins[min(place, other), max(place, other)] = edges[side]
    if pieces(layout, joins) != 1:
        return "apart"
    for colour in loops + lines:
        places = [place for place in layout if colour in layout[place]]
        links = [pair for pair in joins if joins[pair] == colour]
        if pieces(places, links) != 1 or len(links) != len(places) - (colour in lines):
            return "path"
    # The empty cells along the tiles make one ring outside, and one more for each hole.
    shore = {other for place in layout for other in beside(place)} - layout.keys()
    along = [(place, other) for place in shore for other in beside(place) if other in shore]
    return None if holes or pieces(shore, along) == 1 else "hole"


def every_layout(tiles):
    """All the joined layouts with matching edges, each once: the first tile never moves."""
    layouts = {(frozenset([((0, 0), tiles[0])]), frozenset(tiles[1:]))}
    for _ in tiles[1:]:
        grown = set()
        for laid, left in layouts:
            layout = dict(laid)
            for space in {other for place in layout for other in beside(place)} - layout.keys():
                needs = [
                    (side, layout[other][(side + 3) % 6])
                    for side, other in enumerate(beside(space))
                    if other in layout
                ]
                grown.update(
                    (laid | {(space, edges)}, left - {tile})
                    for tile in left
                    for edges in rotations(tile)
                    if all(edges[side] == colour for side, colour in needs)
                )
        layouts = grown
    return [dict(laid) for laid, _ in layouts]
