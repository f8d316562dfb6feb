"""Each way of being shut out, by taps alone in Chromium. The server has no public_url."""

import re

import pytest
from playwright.sync_api import expect


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).last.tap()


def sign_up(page, userid, address="erin@example.net"):
    page.goto("/signup")
    page.get_by_label("Userid").fill(userid)
    page.locator("[name=new_password]").fill("secret5")
    page.get_by_label("Email address").fill(address)
    press(page, "Sign up")
    expect(page.locator("#said")).to_contain_text(f"Welcome, {userid}")


def ask_for_code(page, account):
    page.goto("/login")
    press(page, "Log in by mail")
    page.get_by_label("Userid or email address").fill(account)
    press(page, "Mail me a code")


def enter_code(page, mail, userid):
    """The whole line is pasted."""
    expect(page.locator("main")).not_to_contain_text("link")
    page.get_by_label("Code").fill(re.search(rf"reset {userid} .*", mail.text)[0])
    press(page, "Go on")
    press(page, f"Log in as {userid}")
    expect(page.locator("#said")).to_contain_text(f"logged in as {userid}")


def test_a_code_goes_to_an_unconfirmed_address_and_confirms_it(club, site, phone):
    site.visitor().post("/signup", userid="erin", new_password="secret5", addresses="e@x.org")
    page = phone(site)
    ask_for_code(page, "erin")
    page.goto("/forgot")  # she has been to her mail, and comes back
    press(page, "I have a code")
    enter_code(page, club.newest("e@x.org"), "erin")
    assert club.rows("SELECT state FROM addresses WHERE address = 'e@x.org'") == [("confirmed",)]


def test_an_address_finds_the_userid_and_the_code_stands_for_the_password(club, site, phone):
    page = phone(site)
    ask_for_code(page, "alice@example.org")
    enter_code(page, club.newest("alice"), "alice")
    press(page, "Choose a password")
    expect(page.get_by_label("Your password now")).to_have_count(0)
    page.get_by_label("New password").fill("secret9")
    press(page, "Set the password")
    expect(page.locator("#said")).to_contain_text("Your new password is set")
    page.context.clear_cookies()
    page.goto("/login")
    page.get_by_label("Userid or email address").fill("Alice@example.org ")
    page.get_by_label("Password").fill("secret9")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Your boards")).to_be_visible()


@pytest.mark.parametrize("public_url", ["", "http://games.example.org"])
def test_a_second_signup_is_mailed_and_a_lost_mail_is_sent_again(club, site, phone, public_url):
    club.configure(public_url=public_url)
    site.visitor().post(
        "/signup", userid="eri", new_password="secret5", addresses="erin@example.net"
    )
    page = phone(site)
    sign_up(page, "erin")
    assert [mail.subject.split()[-1] for mail in club.new_mail()] == ["eri", "erin"]
    press(page, "Confirm your address")
    press(page, "Send it again")
    expect(page.locator("#said")).to_contain_text("erin@example.net")
    [again] = club.new_mail()
    assert ("link" in page.inner_text("main")) == ("http" in again.text) == bool(public_url)
    page.get_by_label("Code").fill(re.search(r"verify \w+", again.text)[0])
    page.keyboard.press("Enter")
    expect(page.locator("#said")).to_contain_text("The address is confirmed")


def test_a_locked_out_player_is_led_to_a_code(club, site, phone):
    club.configure(limits={"wrong_passwords_per_hour": 1})
    site.visitor().log_in("bob", "wrong11")
    page = phone(site)
    page.goto("/login")
    page.get_by_label("Userid").fill("bob")
    page.get_by_label("Password").fill("secret2")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("A mailed code works at once")
    page.get_by_role("alert").get_by_role("link", name="Log in by mail").tap()
    expect(page.locator("h1")).to_have_text("Log in by mail")
    press(page, "Mail me a code")
    expect(page.locator("#said")).to_contain_text("on its way to bob")
    enter_code(page, club.newest("bob"), "bob")
