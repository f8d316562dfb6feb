"""What the script adds to the pages, in Chromium."""

from playwright.sync_api import expect

from tests.harness import eventually, reply_headers
from tests.web.tapping import settled, unfold


def test_a_newcomer_reaches_a_robots_answer(server, phone):
    page = phone(server)
    page.goto("/")
    page.get_by_role("link", name="Brick").first.tap()
    page.get_by_role("link", name="Sign up and play").tap()
    page.get_by_label("Userid").fill("Dave ")
    page.get_by_label("Password").first.fill("secret4")
    page.get_by_role("button", name="Sign up").tap()
    page.get_by_role("button", name="Start").tap()
    page.get_by_role("link", name="Zoom").tap()
    page.locator(".spot").nth(3).tap()
    page.locator("#trays a").first.tap()
    settled(page)
    page.locator("#playing button").tap()
    expect(page.locator(".moves li")).to_have_count(2)
    expect(page.locator("#status")).to_contain_text("Your move")


def test_a_mailed_move_and_its_comment_come_while_one_types(game, server, phone):
    game.play("a7")
    mail, page = game.newest("bob"), phone(server, "alice")
    page.goto("/boards/101")
    page.get_by_label("Say something").press_sequentially("Half a")
    server.send("bob", f"Re: {mail.subject}", "a8\n\n<b>Good luck</b>", **reply_headers(mail))
    expect(page.locator("#remarks")).to_contain_text("<b>Good luck</b>")
    expect(page.locator("#status")).to_contain_text("Your move")
    page.keyboard.type(" thought\n")
    expect(page.locator("#remarks")).to_contain_text("Half a thought")
    expect(page.get_by_label("Say something")).to_have_value("")
    eventually(lambda: "Half a thought" in game.newest("bob").text)


def test_the_page_says_what_has_happened(game, site, phone):
    game.play("a7 a8")
    alice, bob = phone(site, "alice"), phone(site, "bob")
    for page in (alice, bob):
        page.goto("/boards/101")
        unfold(page, "more", "by-typing")
    alice.get_by_role("button", name="Offer a draw").tap()
    bob.get_by_role("button", name="Reject").tap()
    expect(alice.locator("#news")).to_contain_text("bob rejects the offer.")
    alice.get_by_role("button", name="Take back").tap()
    expect(bob.locator("#news")).to_contain_text("alice asks")
    bob.get_by_label("Type a move").fill("Accept")
    bob.keyboard.press("Enter")
    expect(alice.locator("#news")).to_contain_text("Taken back: a8, a7.")
    game.play("a7 a8")
    expect(alice.locator(".moves li")).to_have_count(2)
    alice.get_by_label("Type a move").fill("a99")
    alice.keyboard.press("Enter")
    expect(alice.get_by_role("alert")).to_be_visible()
    expect(alice.get_by_label("Type a move")).to_have_value("a99")
    alice.get_by_role("link", name="Resign").tap()
    expect(alice.get_by_text("Do you want to resign?")).to_be_visible()
    assert game.board()["status"] == "active"
    alice.get_by_role("button", name="Yes, resign").tap()
    expect(bob.locator("#news")).to_contain_text("alice resigned.")
    bob.get_by_role("button", name="Rematch").dblclick()
    expect(bob.get_by_role("heading", level=1)).to_have_text("Trilbert 102")
    alice.get_by_role("link", name="Rematch: board 102").tap()
    expect(alice.get_by_role("heading", level=1)).to_have_text("Trilbert 102")
    assert game.rows("SELECT count(*) FROM boards") == [(2,)]


def test_replay_and_a_line_kept_as_conditional_moves(game, site, phone):
    game.play("a7 a1 a2")
    page = phone(site, "alice")
    page.goto("/boards/101")
    places = set()
    for key, count in (("Left", "2 of 3"), ("Left", "1 of 3"), ("Right", "2 of 3"), ("Right", "3")):
        page.keyboard.press(f"Arrow{key}")
        expect(page.locator("#count")).to_have_text(f"Move {count}")
        places.add(str(page.get_by_label("Back", exact=True).bounding_box()))
    assert len(places) == 1
    page.get_by_role("link", name="Try moves").tap()
    expect(page.locator("#status")).to_contain_text("Trying moves, for bob")
    page.get_by_label("Choose 1", exact=True).press("Enter")
    page.get_by_role("link", name="Go on").tap()
    expect(page.locator("#status")).to_contain_text("Trying moves, for alice")
    page.get_by_label("Choose 2", exact=True).press("Enter")
    page.get_by_role("button", name="Keep as conditional moves").tap()
    expect(page.locator("#plans")).to_contain_text("If a1 then a2", use_inner_text=True)
    assert game.play("a1")["board"]["moves"] == ["a7", "a1", "a2", "a1", "a2"]
