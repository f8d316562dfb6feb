"""How the pages lie on a screen, and their accessibility, in Chromium."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.web.clubs import PAGES, fill
from tests.web.tapping import settled, unfold

LONG = "w" * 24  # the widest userid there can be
NARROW = {"width": 320, "height": 568}
# What sticks out of the screen, unless it is inside something that scrolls or clips.
_STICKING_OUT = """() => [...document.querySelectorAll("header *, main *")].filter((each) => {
    const box = each.getBoundingClientRect();
    const isClipped = each.parentElement.closest("svg, .scrolls, .view, .unseen");
    return box.width && !isClipped && (box.left < 0 || box.right > 320.5);
}).map((each) => each.outerHTML.slice(0, 80))"""
# Dark pages differ only in colour, so a few with much on them do.
IN_DARK = ("/", "/boards/101?revision=2&move=b7", "/games/kites", "/help/brick", "/settings")
_AXE = 'axe.run({resultTypes: ["violations"]}).then((results) => results.violations)'
_AXE_ON_COLOURS = """axe.run({
    runOnly: ["color-contrast", "link-in-text-block"], resultTypes: ["violations"]
}).then((results) => results.violations)"""


def shown(page, selector):
    return page.locator(selector).filter(visible=True)


def test_a_board_has_one_main_action_and_resigning_is_folded_away(game, site, phone):
    game.play("a7 a8")
    page = phone(site, "alice")
    page.goto("/boards/101")
    assert shown(page, "#side .button, #side button").all_inner_texts() == ["Try moves", "Say"]
    page.get_by_label("Choose 1", exact=True).press("Enter")
    expect(shown(page, "main .primary")).to_have_text(["Play"])
    expect(page.locator("#playing button")).to_be_in_viewport(ratio=1)
    view = page.locator("#view").bounding_box()
    assert view["width"] * view["height"] > 0.4 * 375 * 700
    unfold(page, "more")
    expect(page.get_by_role("link", name="Resign")).to_be_visible()


def test_coordinates_are_for_those_who_ask(game, site, phone):
    page = phone(site, "alice")
    page.goto("/boards/101")
    names = shown(page, "#view text")
    expect(names).to_have_count(0)
    unfold(page, "by-typing")
    expect(names).to_have_count(8)
    page.locator("#coordinates").tap()
    settled(page)
    page.goto("/games/trilbert/lessons/1")
    expect(names).to_have_count(8)
    page.locator("#coordinates").tap()
    expect(names).to_have_count(0)


def test_a_newcomers_first_tap_lays_a_piece_without_zooming(site, phone):
    page = phone(site)
    page.goto("/")
    expect(page.get_by_role("link", name="Today's puzzle")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Play now").tap()
    page.locator(".spot").first.tap()
    expect(page.locator("#playing button")).to_be_in_viewport()
    expect(page.locator(".zoomed")).to_have_count(0)


def test_a_tile_and_those_that_it_forces_appear_in_order(club, site, phone):
    club.do("trax challenge alice bob")
    club.play("@0+ B1+ A2b", game="trax")
    # Each cover's place, and whether it hides its tile just before and after the first has gone.
    covers = """() => [...document.querySelectorAll(".cover")].map((cover) => [
        Math.round(cover.getBBox().x + 0.5),
        ...[0, 270, 2000].map((time) => {
            cover.getAnimations().forEach((each) => { each.pause(); each.currentTime = time; });
            return getComputedStyle(cover).opacity;
        }),
    ])"""
    again = "document.querySelector('#view svg').replaceWith(document.querySelector('#view svg'));"
    page = phone(site, reduced_motion="no-preference")
    page.goto("/boards/101")
    found = page.evaluate(f"() => {{ {again} return ({covers})(); }}")
    assert found == [[0, "1", "0", "0"], [1, "1", "1", "0"]]
    page.emulate_media(reduced_motion="reduce")
    assert page.evaluate(covers) == [[0, "0", "0", "0"], [1, "0", "0", "0"]]


def test_a_knotris_well_is_shown_as_high_as_it_is_used(club, site, phone):
    club.do("knotris challenge alice")
    page = phone(site, "alice")

    def rows():
        page.goto("/boards/101")
        column = page.locator(".spot .area").first
        return column.evaluate("area => area.getBBox().height")

    assert rows() == 5
    for number in range(1, 13):
        club.do(f"knotris move 101 alice secret1 a1#{number}")
    assert rows() == 13


@pytest.mark.parametrize("name", ["tantrix", "kaliko", "tsuro"])
def test_the_last_of_four_sees_their_name_colour_score_and_goal(club, site, phone, name):
    club.do(f"signup {LONG} secret4", f"{name} challenge {LONG} bob carol alice")
    page = phone(site, "alice", viewport=NARROW)
    page.goto("/boards/101")
    own = page.locator("#seats li").first
    expect(own).to_contain_text("alice")
    expect(own.get_by_role("img")).to_have_count(0 if name == "kaliko" else 1)
    expect(own.locator("b")).to_have_count(0 if name == "tsuro" else 1)
    for each in (*page.locator("#seats li").all(), page.locator("#goal"), page.locator("#view")):
        expect(each).to_be_in_viewport(ratio=1)


def test_pages_fit_320_pixels_with_the_longest_userid_and_pass_axe(club, site, phone):
    fill(club)
    club.do(f"signup {LONG} secret4", f"tantrix challenge alice {LONG} bob carol -totaltime=9")
    club.do(f"trax challenge {LONG} alice", f"trax move 109 {LONG} secret4 @0+")
    club.do(f"kites seek {LONG} secret4", f"kites tournament {LONG} secret4 cup")
    club.do(f"join cup {LONG} secret4", f"brick challenge {LONG} alice", "join cup bob secret2")
    club.shell(f"trax chat 109 {LONG} secret4", "Hello")
    own = [f"/players/{LONG}", "/boards/108", "/boards/109", "/games/tsuro", "/tournaments/cup"]
    alice, visitor = phone(site, "alice", viewport=NARROW), phone(site, viewport=NARROW)
    for page in (alice, visitor):
        page.add_init_script(Axe().axe_script)
    visits = [(alice, path) for path in (*PAGES, *own)] + [(visitor, "/"), (visitor, "/games/trax")]
    found = []
    for page, path in visits:
        assert page.goto(path).ok, path
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        found += [(path, each) for each in page.evaluate(_STICKING_OUT)]
        if shown(page, "main .primary").count() > 1 and path != "/seeks":  # each seek has its own
            found.append((path, "more than one main action"))
        page.evaluate("document.getElementById('menu').open = false")
        faults = page.evaluate(_AXE)
        if path in IN_DARK:
            page.emulate_media(color_scheme="dark")
            faults += page.evaluate(_AXE_ON_COLOURS)
            page.emulate_media(color_scheme="light")
        found += [(path, fault["id"], fault["nodes"][0]["html"][:120]) for fault in faults]
    assert found == []


def test_every_start_form_works_with_one_tap(club, site, phone):
    page = phone(site, "alice")
    for number, game in enumerate(club.do("list")["data"]["games"], 101):
        page.goto(f"/games/{game['name']}")
        page.get_by_role("button", name="Start", exact=True).tap()
        page.wait_for_url(f"**/boards/{number}*")
    assert number == 112


def test_a_game_that_ends_while_one_is_away_is_news_until_it_is_opened(game, site, phone):
    game.play("a7 a8")
    page = phone(site, "alice")
    page.goto("/boards/101")
    page.goto("/help")
    game.shell("trilbert resign 101 bob secret2", "Well played")
    page.goto("/")
    news = page.get_by_role("link").filter(has_text="You won")
    expect(news).to_contain_text("Well played")
    news.tap()
    page.wait_for_url("**/boards/101*")
    page.goto("/")
    expect(news).to_have_count(0)
