"""A page says only what is so, and keeps what its reader has begun. In Chromium."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.tapping import settled, unfold

BOB = "101 bob secret2"


def opened(phone, site, userid, path="/boards/101", **options):
    page = phone(site, userid, **options)
    page.goto(path)
    return page


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def test_dropped_plans_are_told_on_the_open_page_and_after_a_reload(game, site, phone):
    game.do(f"trilbert if {BOB} a1 a1")
    page = opened(phone, site, "bob")
    enter(page, "A move to queue", "b8")
    expect(page.locator("#news")).to_contain_text("conditional moves and a queued move set")
    game.play("a8")
    for _ in ("open", "reloaded"):
        expect(page.locator("#news")).to_contain_text("queued move can no longer be played")
        expect(page.locator("#news")).to_contain_text("conditional moves have been dropped")
        expect(page.locator("#news")).not_to_contain_text(re.compile("set|is queued"))
        page.reload()


def test_lines_are_pictures_and_are_cleared_one_at_a_time(game, site, phone):
    game.do(f"trilbert if {BOB} a7 a8", f"trilbert if {BOB} b7 b8")
    page = opened(phone, site, "bob")
    pictures = [image.get_attribute("src") for image in page.locator("#plans img").all()]
    assert len({page.request.get(picture).text() for picture in pictures}) == 4
    page.get_by_role("button", name="Clear this line").first.tap()
    expect(page.locator("#plans li")).to_have_text(["If b7", "then b8"])
    page.get_by_role("link", name="then b8").tap()
    expect(page.locator("#count")).to_have_text("Move 0 + 2")


def test_a_move_an_offer_and_an_undo_show_during_a_trial(game, site, phone):
    game.play("a7")
    page = opened(phone, site, "alice", "/boards/101?at=1&try=on&line=a1")
    game.play("a8")
    expect(page.locator("#news")).to_contain_text("it is your turn. bob played a8")
    game.do(f"trilbert move {BOB} propose")
    page.get_by_role("button", name="Reject").tap()
    expect(page.locator("#news")).to_contain_text("alice rejects")
    expect(page.locator("#count")).to_have_text("Move 1 + 1")
    page.get_by_role("link", name="Stop trying").tap()
    expect(page.locator("#status")).to_contain_text("Your move")
    page.get_by_label("Back", exact=True).tap()
    expect(page.locator("#status")).to_contain_text("An earlier position")
    game.do("trilbert move 101 alice secret1 takeback", f"trilbert move {BOB} accept")
    expect(page.locator("#news")).to_contain_text("The board has changed")
    expect(page.locator("#count")).to_have_text("Start")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_talk_keeps_the_move_or_line_being_built(game, site, phone, has_scripts):
    page = phone(site, "alice", java_script_enabled=has_scripts)
    for built, kept in (("revision=0&move=a7", "#playing"), ("at=0&try=on&line=a7", "a.tried")):
        page.goto(f"/boards/101?{built}")
        enter(page, "Say something", f"Look at {len(built)}")
        expect(page.locator("#remarks")).to_contain_text(f"Look at {len(built)}")
        expect(page.locator(kept)).to_have_count(1)


def test_without_scripts_the_last_arrow_loads_the_latest_position(game, site, phone):
    page = opened(phone, site, "bob", "/boards/101#play", java_script_enabled=False)
    for count, move in enumerate(["a7", "a8"], 1):
        game.play(move)
        page.get_by_label("Latest").tap()
        expect(page.locator("#count")).to_have_text(f"Move {count}")


def test_a_failed_hint_can_be_asked_for_again(club, site, phone):
    club.do("brick challenge alice robot-easy -size=3")
    page = opened(phone, site, "alice")
    page.route("**/hint", lambda route: route.abort())
    page.get_by_role("button", name="Hint").tap()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.get_by_role("button", name="Hint")).to_be_visible()


def test_a_punishment_is_stepped_through_and_a_missing_review_is_explained(club, site, phone):
    club.do("brick challenge -size=4 alice bob", "tsuro challenge alice bob")
    club.do("tsuro resign 102 alice secret1")
    club.play("d4\\s" + " \\" * 6, 101, "brick")
    number = club.do("brick review 101")["data"]["turning_point"]
    page = opened(phone, site, "alice", f"/boards/101?at={number}")
    for name, count in (("How it is punished", 1), ("Forward", 2), ("Back", 1), ("Forward", 2)):
        page.get_by_role("link", name=name, exact=True).tap()
        expect(page.locator("#count")).to_have_text(f"Move {number} + {count}")
    page.goto("/boards/102")
    expect(page.locator("#side")).to_contain_text("A review needs a game with nothing hidden")


def test_draw_is_taken_as_typed_and_a_bad_move_is_refused_at_its_box(game, site, phone):
    game.play("a7 a8")
    for userid, typed, news in (("alice", "Draw?", "alice offers"), ("bob", "draw", "agreed")):
        page = opened(phone, site, userid)
        unfold(page, "by-typing")
        enter(page, "Type a move", "zz")
        expect(page.locator("#typing").get_by_role("alert")).to_be_in_viewport()
        enter(page, "Type a move", typed)
        expect(page.locator("#news")).to_contain_text(news)
        settled(page)
    assert game.board()["status"] == "finished"


def test_a_seek_is_as_asked_and_ends_alone(club, site, phone):
    club.do("trax seek alice secret1")
    page = opened(phone, site, "alice", "/games/trax?seek=on")
    unfold(page, "options")
    page.get_by_label("Who moves first").select_option("them")
    page.get_by_label("Total time").first.fill("3 days")
    page.get_by_role("button", name="Start").tap()
    expect(page.locator("label:has([name=first]) + [role=alert]")).to_contain_text("you move first")
    page.get_by_label("Who moves first").select_option("me")
    page.get_by_role("button", name="Start").tap()
    page.get_by_role("button", name="Stop seeking").first.tap()
    expect(page.locator("#said")).to_contain_text("ended")
    expect(page.locator("#seeks small")).to_have_text(["Total time 3 days"])
    page.goto("/games/trax?from=101%230")
    expect(page.get_by_label("Anyone")).to_have_count(0)
    refused = site.visitor().log_in("bob").post("/games/trax", **{"with": "*", "-from": "101#0"})
    assert "needs an opponent" in refused


def test_settings_keep_their_ticks_and_know_the_time_zone(club, site, phone):
    page = opened(phone, site, "alice", "/settings", timezone_id="America/New_York")
    page.get_by_label("Mail me a copy").uncheck()
    page.get_by_label("Mail me a list").check()
    page.get_by_label("Time zone").fill("Atlantis")
    page.keyboard.press("Enter")
    expect(page.locator("label:has([name=timezone]) + [role=alert]")).to_be_in_viewport()
    page.get_by_role("button", name="America/New York").tap()
    page.get_by_role("button", name="Save preferences").tap()
    expect(page.locator("#said")).to_contain_text("saved")
    saved = club.do("set alice secret1")["data"]
    assert (saved["copies"], saved["digest"], saved["timezone"]) == (
        "off",
        "on",
        "America/New_York",
    )
    enter(page, "Days", "300 days")
    expect(page.locator("#vacation").get_by_role("alert")).to_be_in_viewport()
    enter(page, "Days", "3 days")
    expect(page.locator("#said")).to_contain_text(re.compile(r"until \d+ \w{3} \d{4}, [\d:]+ E.T"))
    page.context.clear_cookies()
    page.goto("/signup")
    page.get_by_label("Userid").fill("dave")
    page.locator("[name=new_password]").fill("secret4")
    page.keyboard.press("Enter")
    expect(page.locator("#said")).to_contain_text("Welcome")
    assert club.do("set dave secret4")["data"]["timezone"] == "America/New_York"
