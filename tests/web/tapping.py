"""Finding the taps that make a move, and making them in a browser."""

import heapq
import itertools
from difflib import SequenceMatcher

from playwright.sync_api import expect

from pbem.club.model import loading
from pbem.games import Spot, Stage, Steps

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
# Scrolls to a link, and gives its size and where to tap: its middle, or a point of the board.
# Playwright's own `tap` takes several times as long, and the games need thousands of taps.
_AIM = """([selector, point]) => {
    const links = document.querySelectorAll(selector), view = document.getElementById("view");
    if (links.length !== 1) throw new Error(`${links.length} match ${selector}`);
    const middle = (box) => new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
    const at = () => point
        ? new DOMPoint(...point).matrixTransform(view.querySelector("svg").getScreenCTM())
        : middle(links[0].getBoundingClientRect());
    (point ? view : links[0]).scrollIntoView({block: "nearest", inline: "nearest"});
    const centre = middle(view.getBoundingClientRect());
    if (point) view.scrollBy(at().x - centre.x, at().y - centre.y);
    if (!links[0].contains(document.elementFromPoint(at().x, at().y))) {
        throw new Error(`Something covers ${selector}`);
    }
    const {width, height} = links[0].getBoundingClientRect();
    window.answered = new Promise((resolve, reject) => {
        new MutationObserver(() => document.body.ariaBusy || resolve())
            .observe(document.body, {attributeFilter: ["aria-busy"]});
        setTimeout(reject, 30000, `No answer to ${selector}`);
    });
    window.answered.catch(() => {});
    return [Math.min(width, height), at().x, at().y];
}"""


def position_of(club, number=101):
    return loading.load_number(club.home.club(), number)


def taps_for(position, move):
    """The spots and choices that lead to it, found by trying the most alike first."""
    game, state, view = (
        position.game,
        position.state,
        position.view(position.view_of(position.mover)),
    )
    parts, order = game.write_move(state, move).lower().split(","), itertools.count()

    def unlikeness(steps):
        """Parts that are right count most, then a last part or picked tile that is nearly so."""
        made = [part for part in steps.move.split(",") if part]
        wrong, lacking = [p for p in made if p not in parts], [p for p in parts if p not in made]
        begun = [*wrong, steps.picked]
        near = max((SequenceMatcher(None, a, b).ratio() for a in begun for b in lacking), default=0)
        return len(lacking) + max(len(wrong) - 1, 0) * 2 - near

    waiting, seen = [(0, 0, Steps(), [])], {Steps()}
    while waiting:
        *_, steps, taps = heapq.heappop(waiting)
        partial = game.partial_move(state, view, steps)
        is_whole = partial.stage != Stage.INCOMPLETE
        if is_whole and game.encode_move(game.read_move(state, steps.move)) == game.encode_move(
            move
        ):
            return taps
        choices = [choice for tray in partial.display.trays for choice in tray.choices]
        for each in (*partial.spots, *choices):
            then = each.steps and each.steps._replace(move=each.steps.move.lower())
            if then is not None and then not in seen:
                seen.add(then)
                heapq.heappush(waiting, (unlikeness(then), next(order), then, [*taps, each]))
        assert len(seen) < 20_000
    raise AssertionError("No taps make that move")


def tap(page, target):
    """Each target must be 40 pixels across, after zooming if need be."""
    name = target.name.replace("\\", "\\\\")
    if isinstance(target, Spot):
        aim = [f'#view a[href][aria-label="Choose {name}"]', list(target.centre)]
    else:
        aim = [f'#trays a[href][aria-label^="{name}"][data-step$=" {name}"]', None]
    size, *point = page.evaluate(_AIM, aim)
    if isinstance(target, Spot) and size < 40:
        page.touchscreen.tap(*page.evaluate(_AIM, ["#zoom", None])[1:])
        size, *point = page.evaluate(_AIM, aim)
    assert size >= 40, name
    page.touchscreen.tap(*point)
    page.evaluate("answered")


def settled(page):
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def unfold(page, *ids):
    for id in ids:
        page.locator(f"#{id}:not([open]) > summary").tap()


def build(page, position, move):
    expect(page.locator("#typing [name=revision]")).to_have_value(str(position.revision))
    for target in taps_for(position, move):
        tap(page, target)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["viewport"]["width"]


def play(page, position):
    page.touchscreen.tap(*page.evaluate(_AIM, ["#playing button", None])[1:])
    page.evaluate("answered")
    expect(page.locator(".moves li")).to_have_count(len(position.moves) + 1)
