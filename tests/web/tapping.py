"""Finding the taps that make a move, and making them in a browser."""

import heapq
import itertools
from difflib import SequenceMatcher

from playwright.sync_api import expect

from pbem.club.model import loading
from pbem.games import Spot, Stage, Steps

PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}
_ON_SCREEN = """([x, y]) => {
    const view = document.getElementById("view"), board = view.querySelector("svg");
    const at = () => new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
    view.scrollIntoView({block: "nearest"});
    const box = view.getBoundingClientRect();
    view.scrollBy(at().x - box.x - box.width / 2, at().y - box.y - box.height / 2);
    return [at().x, at().y];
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
    is_spot = isinstance(target, Spot)
    name = f"Choose {target.name}" if is_spot else target.name
    link = page.locator("#view" if is_spot else "#trays").get_by_role(
        "link", name=name, exact=is_spot
    )
    link = link if is_spot else link.and_(page.locator(f'[data-step$=" {_quoted(name)}"]'))
    size = _size(link)
    if is_spot and size < 40:
        page.get_by_role("link", name="Zoom").tap()
        size = _size(link)
    assert size >= 40, name
    with page.expect_response(lambda response: "revision=" in response.url):
        if is_spot:
            page.touchscreen.tap(*page.evaluate(_ON_SCREEN, list(target.centre)))
        else:
            link.tap()
    settled(page)


def _quoted(text):
    return text.replace("\\", "\\\\")


def _size(link):
    box = link.bounding_box()
    return min(box["width"], box["height"])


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
    page.locator("#playing button").tap()
    expect(page.locator(".moves li")).to_have_count(len(position.moves) + 1)
