"""Pages and forms, with no browser."""

import re

import pytest

from pbem.games import Game, load_game
from tests.web.clubs import PAGES, PUBLIC_PAGES, fill
from tests.web.serving import links, words


def test_every_page_shows_and_a_get_changes_nothing(club, site):
    fill(club)
    stranger, alice = site.visitor(), site.visitor().log_in("alice")
    [(alice_id,)] = club.rows("SELECT id FROM players WHERE userid = 'alice'")
    before = list(club.home.store.db.iterdump())
    for visitor, paths in ((stranger, PUBLIC_PAGES), (alice, PAGES)):
        for path in paths:
            page = visitor.get(path)
            assert visitor.status == 200, path
            assert not re.search(r"bob@|pbem\+b|<script>|Ada <b>|(src|href)=.(https?:)?//", page), (
                path
            )
            assert path.startswith("/help/") or not re.search(r"\b[Ss]end\b", words(page)), path
    with club.home.store.writing():  # but for how far a player has seen their own boards
        club.rows("UPDATE seats SET seen_revision = 0, seen_talk = 0 WHERE player = ?", alice_id)
    assert list(club.home.store.db.iterdump()) == before


def test_every_link_of_the_help_leads_somewhere(site):
    visitor = site.visitor()
    topics = links(visitor.get("/help"), "/help/")
    for path in {link for topic in topics for link in links(visitor.get(topic), "/help/")}:
        page = visitor.get(path)
        assert visitor.status == 200, path
        assert "<figure>" in page or "<h2>The rules</h2>" not in page, path
    assert "/help/trilbert" in links(visitor.get("/help/tutorial"))


@pytest.mark.parametrize(
    "path",
    "/boards/999 /boards/x /boards/101?at=9 /players/x /games/x /help/x /tournaments/x /no/such"
    " /logout".split(),
)
def test_what_is_not_there_gets_a_page_with_the_menu(game, site, path):
    visitor = site.visitor()
    page = visitor.get(path)
    assert (visitor.status, "/standings" in links(page), "send" in words(page)) == (404, 1, 0)


def test_forms_cannot_be_forged(game, site):
    alice, move = site.visitor().log_in("alice"), {"move": "a7", "revision": 0}
    [cookie] = alice.jar
    assert (cookie.has_nonstandard_attr("HttpOnly"), cookie.get_nonstandard_attr("SameSite")) == (
        True,
        "lax",
    )
    for forgery in (
        {"form": ""},
        {"form": site.visitor().form_key()},
        {"headers": {"Origin": "http://x.example"}},
    ):
        alice.post("/boards/101", **move | forgery)
        assert alice.status == 403
    site.visitor().post("/boards/101", **move)
    assert game.board()["moves"] == []
    alice.post("/boards/101", **move)
    assert game.board()["moves"] == ["a7"]


def test_a_stale_page_moves_nothing(game, site):
    alice = site.visitor().log_in("alice")
    game.play("a7 a8")
    assert "has changed since that page" in alice.post("/boards/101", move="a1", revision=0)
    assert "has changed since that page" in alice.get("/boards/101?revision=0&place=1")
    assert game.board()["moves"] == ["a7", "a8"]


def test_a_form_posted_twice_acts_once(game, site):
    alice = site.visitor().log_in("alice")
    for _ in range(2):
        alice.post("/games/brick", once="a", opponents="bob")
        assert (alice.status, alice.path) == (200, "/boards/102")
        alice.post("/boards/101", once="a", move="a7", revision=0)
        assert alice.status == 200
    alice.post("/games/brick", once="b", opponents="bob")
    assert alice.path == "/boards/103"


def test_markup_and_passwords_typed_into_forms(game, site):
    """What was typed may come back in its own field, but nowhere else."""
    alice, markup = site.visitor().log_in("alice"), '"><b>secret1</b>'
    pages = [
        alice.post("/login", userid=markup, password=markup),
        alice.post("/games/trilbert", opponents=markup, options=markup),
        alice.post("/boards/101", move=markup, revision=0),
        alice.post("/boards/101/type", typed=markup, revision=0),
        alice.get("/boards/101?revision=0&move=%3Cb%3Esecret1"),
        alice.post("/boards/101", move="a7", revision=0, comment=markup),
    ]
    assert not any("secret1" in words(page) or "<b>secret1" in page for page in pages)
    assert "Your password was in your text, and has been hidden." in pages[-1]
    assert "&lt;b&gt;" in game.newest("bob").parts("text/html")[0]
    assert b"secret1" not in game.everything_stored()


def test_the_move_box_shows_a_move_and_asks_before_resigning(game, site):
    alice = site.visitor().log_in("alice")
    assert "Play a7" in alice.post("/boards/101/type", typed=" 7A ", revision=0)
    assert "Do you want to resign?" in alice.post("/boards/101/type", typed="Resign", revision=0)
    assert (game.board()["moves"], game.board()["status"]) == ([], "active")


def test_plans_notes_subscribing_and_export(game, site):
    alice, bob, carol = (site.visitor().log_in(name) for name in ("alice", "bob", "carol"))
    assert "Queued: a1" in words(bob.post("/boards/101/queue", queued="a1", revision=0))
    assert "Queued:" not in words(bob.post("/boards/101/clear", revision=0))
    assert "Play a7 for real" in alice.get("/boards/101?try=on&line=a7+a1+a2")
    assert "If a1 then a2" in words(alice.post("/boards/101/line", line="a7 a1 a2", revision=0))
    assert "go left" in words(alice.post("/boards/101/note", note="go left"))
    assert "go left" not in alice.post("/boards/101/note", note="")
    assert "Unsubscribe" in carol.post("/boards/101/subscribe")
    assert "Unsubscribe" not in carol.post("/boards/101/unsubscribe")
    game.play("a1")
    record = carol.get("/boards/101/record.txt")
    assert game.shell("trilbert import", record)["board"]["moves"] == ["a7", "a1", "a2"]


def test_a_game_with_no_partial_moves_of_its_own_is_played_by_its_targets(game, site, monkeypatch):
    rules = type(load_game("trilbert"))
    for method in ("display", "partial_move"):
        monkeypatch.setattr(rules, method, getattr(Game, method))
    alice, move = site.visitor().log_in("alice"), "/boards/101?revision=0&move="
    assert f"{move}a7" in links(alice.get("/boards/101"))
    assert f"{move}b7" in links(alice.get(f"{move}a7"))
    assert "Play b7" in alice.get(f"{move}b7")


def test_the_front_page_has_every_waiting_board_by_deadline(clock, club, site):
    club.do("brick challenge alice bob -forfeittime=36h", *["brick challenge alice carol"] * 35)
    club.do("trax challenge bob alice", "trax challenge bob alice -forfeittime=3")
    club.do("trax move 138 bob secret2 propose")
    alice = site.visitor().log_in("alice")
    turns = alice.get("/").partition("Waiting for others")[0]
    assert links(turns, "/boards/") == [f"/boards/{n}" for n in (101, 138, *range(102, 137))]
    assert re.search("36 hours left .* bob offers a draw", words(turns))
    assert "<svg" in alice.get(re.search('src="(/boards/[^"]*)', turns)[1])
    assert "/next?after=101" in links(alice.post("/boards/101", move="b1+", revision=0))
    alice.get("/next?after=101")
    assert alice.path == "/boards/138"


def test_lists_have_pages_with_live_boards_first(club, site):
    club.do(*["brick challenge alice bob"] * 45)
    club.do(*(f"brick resign {number} alice secret1" for number in range(123, 146)))
    visitor, path, found = site.visitor(), "/players/bob", []
    while path:
        page = visitor.get(path)
        found.append([int(link[-3:]) for link in links(page, "/boards/")])
        path = next(iter(links(page, "/players/bob?")), None)
    assert [*map(len, found)] == [20, 20, 5]
    assert [n for part in found for n in part] == [*range(122, 100, -1), *range(145, 122, -1)]


def test_a_record_has_a_graph_and_marks_what_did_not_count(club, site):
    club.do("trilbert challenge alice bob", "trilbert challenge alice bob -unrated")
    club.do("knotris challenge alice -tiles=1")
    club.play("a7 a8 b7")
    club.play("a7 a8 b7", 102)
    club.play("a1", 103, "knotris")
    page = site.visitor().get("/players/alice")
    assert re.search(
        r"103 alice score \d+ .* 102 .* did not count .* 101 .* bob \d+ \w+ \d+$", words(page)
    )
    assert 'points="0.0,0.0 260.0,90.0"' in page


def test_the_challenge_form_keeps_its_values_and_names_its_fields(club, site):
    alice = site.visitor().log_in("alice")
    form = {"with": "robot", "first": "them", "-size": "9", "-capture": "on", "-patch": "star"}
    page = alice.post("/games/kites", **form)
    assert "“Size” must be a whole number from 1 to 5." in page
    assert re.search(r'name="-size"[^>]* value="9"[^>]* aria-invalid', page)
    for kept in ('"robot" checked', '"them" selected', '"on" checked', '"star" selected'):
        assert kept in page
    assert (
        "Someone else"
        in re.search('id="problem".*', alice.post("/games/kites", opponents="zed"))[0]
    )
    assert "needs “Total time” as well.<" in alice.post(
        "/games/trax", opponents="bob", **{"-increment": 1}
    )
    alice.post("/games/kites", **form | {"-size": "1"})
    assert club.board(101, "kites")["players"] == ["robot", "alice"]
    assert club.home.store.boards.find(101).options == {"patch": "star", "size": 1, "capture": 1}
    alice.post("/games/brick", opponents="bob", **{"--form": "hex"})
    assert club.home.store.boards.find(102).options == {"hex": True}
    alice.post("/games/tsuro", opponents="Bob, carol", also="robot", **{"with": "robot-easy"})
    assert club.board(103, "tsuro")["players"] == ["alice", "bob", "carol", "robot"]


def test_a_new_game_from_a_position(game, site):
    game.play("a7 a1 a2")
    alice = site.visitor().log_in("alice")
    [form] = links(alice.get("/boards/101?at=2"), "/games/trilbert?")
    assert 'name="-from" value="101#2"' in alice.get(form)
    alice.post("/games/trilbert", opponents="carol", **{"-from": "101#2"})
    assert game.board(102)["moves"] == ["a7", "a1"]


def test_a_remedy_is_a_link_and_never_a_line_to_mail(club, site):
    page = site.visitor().log_in("alice").post("/games/trax", opponents="zed")
    assert ("No player has" in page, "send:" in page) == (True, False)
    assert "/players" in links(page)


def test_board_mails_link_to_their_page(club):
    club.configure(public_url="https://games.example.org")
    club.do("trilbert challenge alice bob")
    assert club.newest("bob").text.endswith("\nhttps://games.example.org/boards/101\n")
