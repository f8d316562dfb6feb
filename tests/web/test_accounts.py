"""Signing up, logging in, and the settings page."""

import re

import pytest

from tests.web.serving import links, words


def link_in(mail):
    return re.search(r"https?://[^/\s]*(/\S*)", mail.text)[1]


def test_a_forged_cookie_or_a_changed_password_is_no_login(game, site):
    alice, bob = site.visitor().log_in("alice"), site.visitor().log_in("bob")
    [cookie] = bob.jar
    cookie.value = cookie.value[::-1]
    assert "Log out alice" in alice.get("/")
    game.do("change password alice secret1 secret9")
    assert "Log out" not in bob.get("/")
    page = alice.get("/boards/101")
    assert ("Your session has ended" in page, "Log out" in page) == (True, False)


def test_a_move_from_an_ended_session_leads_to_the_login_and_back(game, site):
    alice = site.visitor().log_in("alice")
    form = f"form={alice.form_key()}&typed=a7&revision=0".encode()
    game.do("change password alice secret1 secret9")
    page = alice.get("/boards/101/type", form)
    assert "Your session has ended, so that was not done" in page
    assert 'name="next" value="/boards/101"' in page


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/boards/101?at=0", "/boards/101?at=0")]
    + [(other, "/") for other in ("//x.invalid", "/\\x.invalid", "/\t/x.invalid", "x:y")],
)
def test_a_login_returns_only_to_our_own_pages(game, site, wanted, reached):
    visitor = site.visitor()
    page = visitor.post("/login", userid="alice", password="wrong11", next=wanted)
    assert f'name="next" value="{reached}"' in page
    visitor.post("/login", userid="alice", password="secret1", next=wanted)
    assert visitor.path == reached


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [
        ({"userid": "alice"}, "userid"),
        ({"userid": "two words"}, "userid"),
        ({"new_password": "short"}, "new_password"),
        ({"new_password": "davedave", "userid": "davedave"}, "new_password"),
        ({"addresses": "nowhere"}, "addresses"),
    ],
)
def test_a_refused_signup_marks_its_field(club, site, fields, at_fault):
    page = site.visitor().post("/signup", **{"userid": "dave", "new_password": "secret4"} | fields)
    assert re.findall(r'name="(\w+)"[^>]* aria-invalid', page) == [at_fault]
    assert club.rows("SELECT count(*) FROM players") == [(3,)]


@pytest.mark.parametrize("signup", ["invite", "closed"])
def test_signup_follows_the_setting(club, site, signup):
    club.configure(signup=signup)
    visitor = site.visitor()
    assert "/signup" not in links(visitor.get("/"))
    assert "new_password" not in visitor.post("/signup", userid="dave", new_password="secret4")
    assert club.rows("SELECT count(*) FROM players") == [(3,)]


def test_a_mailed_link_logs_in_once_and_only_by_its_button(club, site):
    club.configure(public_url="http://games.example.org")
    site.visitor().log_in("alice").post(
        "/settings", change="invite", game="brick", friend="d@x.org"
    )
    club.reply(club.newest("d@x.org"), "yes", From="Dave <d@x.org>")
    dave, scanner = site.visitor(), site.visitor()
    dave.post("/forgot", userid="dave")
    link = link_in(club.newest("d@x.org"))
    assert "Log out" not in scanner.get(link) + scanner.get("/")
    assert "Log in as dave" in dave.get(link)
    button = {"code": link.partition("=")[2], "only_log_in": "yes"}
    assert "Log out dave" in dave.post("/reset", **button)
    assert "used or out of date" in scanner.post("/reset", **button)
    assert "Log out dave" in dave.post("/settings", change="password", new_password="secret4")
    club.do("set dave secret4")


def test_settings(club, site):
    alice, elsewhere = site.visitor().log_in("alice"), site.visitor().log_in("alice")
    alice.post("/settings", change="preferences", format="text", digest="on", timezone="New York")
    chosen = {"format": "text", "copies": "off", "digest": "on", "timezone": "America/New_York"}
    assert club.do("set alice secret1")["data"] == chosen | {"autovacation": "off", "puzzle": "off"}
    alice.post("/settings", change="vacation", days=3)
    assert club.do("vacation alice secret1")["data"]["on"]
    alice.post("/settings", change="vacation", off="off")
    assert not club.do("vacation alice secret1")["data"]["on"]
    assert "Unblock bob" in alice.post("/players/bob")
    assert "Block bob" in alice.post("/players/bob", undo="yes")
    before, new = club.game_tables(), {"addresses": "a@x.org", "new_password": "secret9", "sure": 1}
    for change in ("addresses", "password", "signoff"):
        for password in ("", "wrong11"):
            alice.post("/settings", change=change, password=password, **new)
            assert (alice.status, club.game_tables()) == (422, before)
    page = alice.post("/settings", change="addresses", password="secret1", **new)
    assert "a@x.org not confirmed yet" in words(page)
    assert "Log out" in alice.post("/settings", change="password", password="secret1", **new)
    assert "Log out" not in elsewhere.get("/")
    assert "is closed" in alice.post("/settings", change="signoff", password="secret9", **new)


def test_no_page_shows_whether_an_address_is_known(club, site):
    club.configure(limits={"wrong_passwords_per_hour": 2})
    club.do("signup junior secret4 bob@example.org")

    def answers(address):
        visitor, seen = site.visitor(), []
        for path in ("/forgot", "/login", "/login", "/login"):
            page = visitor.post(path, userid=address, password="wrong11")
            seen.append((visitor.status, visitor.path, words(page)))
        return seen

    unknown = answers("nobody@example.org")
    assert "too many" in unknown[-1][2]
    assert answers("alice@example.org") == answers("bob@example.org") == unknown
    assert "Log out alice" in site.visitor().log_in("alice").get("/")


def test_a_claim_to_an_address_does_not_spoil_its_owners_login(club, site):
    site.visitor().post(
        "/signup", userid="eve", new_password="secret4", addresses="bob@example.org"
    )
    assert "Log out bob" in site.visitor().log_in("Bob@example.org", "secret2").get("/")
    assert "Log out" not in site.visitor().log_in("bob@example.org", "secret4").get("/")


def test_whoever_typed_anothers_address_loses_the_account_when_its_code_is_used(club, site):
    club.configure(organisers=("head@example.net",))
    eve, head = site.visitor(), site.visitor()
    eve.post("/signup", userid="eve", new_password="secret4", addresses="head@example.net e@x.org")
    kept = re.search(r"verify (\w{14})", club.newest("e@x.org").text)[1]
    head.post("/forgot", userid="head@example.net")
    code = re.search(r"reset eve (\w{14})", club.newest("head@example.net").text)[1]
    assert "Log out eve" in head.post("/reset", code=code, only_log_in="yes")
    assert "Log out" not in eve.get("/")
    assert club.refusal("set eve secret4") == "wrong_password"
    assert club.refusal(f"verify {kept}") == "bad_code"


def test_a_code_stands_for_the_password_in_one_browser_for_an_hour(club, site):
    by_code, other = site.visitor(), site.visitor().log_in("alice")
    by_code.post("/forgot", userid="alice")
    by_code.post("/reset", code=club.newest("alice").text[:100], only_log_in="yes")
    assert "Your password now" not in by_code.get("/settings")
    assert "Give your password" in other.post("/settings", change="password", new_password="x" * 6)
    club.rows("UPDATE logins SET code_at = code_at - 3600")
    assert "Give your password" in by_code.post(
        "/settings", change="password", new_password="y" * 6
    )
