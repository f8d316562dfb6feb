"""Puzzles by taps."""

import re

import pytest
from playwright.sync_api import expect

from pbem.club.coaching import puzzles
from tests.puzzles.solutions import ids_of, posed, solution, wrong_move
from tests.puzzles.test_missed_wins import MOVES
from tests.web.serving import words
from tests.web.tapping import settled, taps_for


def test_a_visitor_taps_through_a_puzzle_on_a_phone(site, phone):
    id, page = next(ids_of("trax", 2)), phone(site)
    start, moves = posed("trax", id), [move.lower() for move in solution("trax", id)]

    def play(earlier, text):
        position = puzzles.attempt(start, earlier).then.position
        for target in taps_for(position, position.game.read_move(position.state, text.lower())):
            name = target.name.replace("\\", "\\\\")
            with page.expect_response(lambda response: "/puzzles/" in response.url):
                page.locator(f'a[data-step$=" {name}"]').first.dispatch_event("click")
            settled(page)
        # With no real tap in between, a second one so soon would count as a double tap.
        page.get_by_role("button", name="Play", exact=True).click()
        settled(page)

    page.goto(f"/games/trax/puzzles/{id}")
    play([], wrong_move("trax", id))
    expect(page.locator("#verdict")).to_contain_text("Not quite.")
    page.get_by_role("link", name="Try again").tap()
    settled(page)
    play([], moves[0])
    expect(page.locator("#task")).to_have_text("Win in 1 more move.")
    play(moves[:1], moves[1])
    expect(page.locator("#verdict")).to_contain_text("Solved!")
    page.get_by_role("link", name="Another puzzle").tap()
    expect(page.locator("#task")).to_have_text("Win in 2 moves.")


def test_only_a_players_own_form_adds_to_their_streak(club, clock, site):
    alice = site.visitor().log_in("alice")
    page = alice.get("/games/kites/puzzles")
    assert "Show me" not in page
    id = re.search(r"puzzle, number (\d+)", page)[1]
    [move] = solution("kites", id)
    assert "Solved!" in alice.get(f"/games/kites/puzzles/{id}?line={move}")
    site.visitor().post(f"/games/kites/puzzles/{id}", line=move)
    assert club.rows("SELECT * FROM puzzles_solved") == []
    assert "Your streak is 1 day." in words(alice.post(f"/games/kites/puzzles/{id}", line=move))


def test_the_daily_mail_is_chosen_in_the_settings(club, site):
    alice = site.visitor().log_in("alice")
    page = alice.post("/settings", change="preferences", format="html", puzzle="8x8trax")
    assert '<option value="8x8trax" selected>' in page
    assert club.do("set alice secret1")["data"]["puzzle"] == "8x8trax"


def test_a_review_leads_to_the_missed_win(club, site):
    club.do("brick challenge alice bob -size=4")
    club.play(MOVES, game="brick")
    club.do("brick review 101")
    alice, link = site.visitor().log_in("alice"), "/games/brick/puzzles/101-9"
    assert link in alice.get("/boards/101?at=9")
    assert link in alice.get("/games/brick/puzzles")
    assert "the win missed at move 9 of board 101" in alice.get(link)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("trilbert/puzzles/9999", 404),
        ("trilbert/puzzles/one", 404),
        ("trilbert/puzzles/101-1", 404),
        ("tsuro/puzzles", 404),
        ("trilbert/puzzles/1?line=a999", 422),
    ],
)
def test_bad_addresses(site, path, status):
    visitor = site.visitor()
    visitor.get(f"/games/{path}")
    assert visitor.status == status
