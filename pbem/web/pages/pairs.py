"""The form in which a teacher chooses who plays whom."""

from collections.abc import Sequence

from starlette.responses import Response

from pbem.errors import Refusal
from pbem.store.players import ROBOT
from pbem.web.pages.finding import name_of
from pbem.web.refusals import FieldError
from pbem.web.rendering import page
from pbem.web.visit import Visit

MOST_SEATS = 60  # each has a list of everyone, so a page grows with their square


def form(
    visit: Visit,
    title: str,
    suggested: Sequence[str],
    offered: Sequence[str],
    back: str,
    problem: Refusal | None,
    is_a_round: bool = False,
) -> Response:
    """The first of those suggested plays the second, and so on."""
    seats = [*suggested, *[""] * (len(offered) + 1 - len(suggested))]
    count = (len(offered) + 1) // 2 if is_a_round else max((len(suggested) + 1) // 2, 1)
    return page(
        visit,
        "pairs",
        title,
        problem,
        rows=[seats[2 * n : 2 * n + 2] for n in range(count)],
        offered=offered,
        back=back,
        group=visit.query.get("group"),
        is_a_round=is_a_round,
    )


def chosen(visit: Visit, offered: Sequence[str]) -> tuple[list[str], list[str]]:
    """Those in pairs, each pair together, and those who have a row to themselves."""
    paired, alone = list[str](), list[str]()
    for row in range(len(offered)):
        two = [visit.field(f"{side}{row}") for side in ("first", "second")]
        if not {*two} <= {*offered, ""}:
            raise FieldError("pairs", "Someone has left meanwhile. Choose again.")
        if all(two):
            paired += two
        else:
            alone += filter(None, two)
    everyone = [*paired, *alone]
    for userid in everyone:
        if everyone.count(userid) > 1 and not ROBOT.fullmatch(userid):
            raise FieldError("pairs", f"{name_of(visit, userid)} has two places.")
    return paired, alone
