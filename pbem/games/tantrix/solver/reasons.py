"""Why a set of tiles has no solution."""

from pbem.games.tantrix.puzzles import Goal, Puzzle
from pbem.games.tantrix.solver.search import Search
from pbem.games.tantrix.solver.shape import Links, censuses, links_of
from pbem.games.tantrix.tiles import COLOURS
from pbem.plurals import counted


def described(links: Links) -> str:
    corners, bends = counted(links.corners, "corner"), counted(links.bends, "bend")
    return f"{corners}, {bends} and {counted(links.straights, 'straight')}"


def why_no_loop(links: Links, may_enclose: bool) -> str | None:
    """What the numbers of links alone rule out."""
    _, bends, corners = links
    if bends % 2:
        return "A loop needs an even number of bends."
    if 2 * corners + bends < 6:
        return (
            "A loop turns through 360 degrees, and at 120 for a corner and 60 for a bend these"
            f" reach only {120 * corners + 60 * bends}."
        )
    if not may_enclose and not censuses(links):
        return (
            "Without a hole the skeleton is a tree, and no number of ends P keeps all of T0 to T4"
            f" from being negative: that needs 0 <= P <= {corners} and"
            f" {corners + 3 - bends // 2} <= 2P <= {corners + 3 + bends // 2}."
        )
    if not may_enclose and corners < 2:
        return "Without a hole the skeleton is a tree, and each of its two ends needs a corner."
    return None


def reason_at_once(puzzle: Puzzle) -> str | None:
    return next(filter(None, (_against(puzzle, goal) for goal in puzzle.goals)), None)


def _against(puzzle: Puzzle, goal: Goal) -> str | None:
    links, colour = links_of(puzzle.numbers, goal.colour), COLOURS[goal.colour]
    if not sum(links):
        return f"None of these tiles has a {colour} link."
    may_enclose = puzzle.holes_allowed or sum(links) < len(puzzle.numbers)
    reason = why_no_loop(links, may_enclose) if goal.closed else None
    return reason and f"The {colour} links are {described(links)}. {reason}"


def reason_after(search: Search) -> str:
    """For a search that has ended with nothing."""
    links = f"The {COLOURS[search.goal.colour]} links are {described(search.links)}"
    if not search.shapes_tried:
        return f"{links}, and no {search.goal} of those has a shape that the rules allow."
    also = " and the other goals met" if len(search.puzzle.goals) > 1 else ""
    return (
        f"{links}. That leaves {counted(search.shapes_tried, 'shape')} for the {search.goal}, and"
        f" the tiles fit none with all their edges matching{also}."
    )
