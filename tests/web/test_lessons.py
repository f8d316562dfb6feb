"""Lessons by taps."""

import html
import re

import pytest
from playwright.sync_api import expect

from pbem.club.coaching import lessons
from pbem.games import load_game
from pbem.games.lessons import lessons_of
from pbem.games.registry import all_games
from tests.web.serving import words
from tests.web.tapping import settled, taps_for

VARIANTS = ("looptrax", "trax")  # 8x8trax has all their positions


def step(page, name):
    link = re.search(rf'<a [^>]*data-step="([^"]* )?{re.escape(html.escape(name))}"[^>]*>', page)[0]
    return html.unescape(re.search(r'href="([^"#]*)', link)[1])


@pytest.mark.parametrize("name", [game.name for game in all_games() if game.name not in VARIANTS])
def test_a_visitor_without_scripts_taps_through_every_lesson(site, name):
    game, visitor = load_game(name), site.visitor()
    page = visitor.get(f"/games/{name}/lessons")
    for number, lesson in enumerate(lessons_of(game), 1):
        asked = lessons.exercise(game, number)
        assert lesson.task in words(page)
        assert not lesson.typing or lesson.typing not in words(page)
        move = game.read_move(asked.position.state, asked.hint.lower())
        for tap in taps_for(asked.position, move):
            page = visitor.get(step(page, tap.name))
        line = html.unescape(re.search(r'name="line" value="([^"]*)"', page)[1])
        page = visitor.post(f"/games/{name}/lessons/{number}", line=line)
        assert lesson.right in words(page)
        if asked.skip_to:
            page = visitor.get(step(page, "go on"))
    assert "Are you ready for" in words(page)


def test_only_a_players_own_form_marks_a_lesson_done(club, site):
    alice = site.visitor().log_in("alice")
    assert "Right." in alice.get("/games/trilbert/lessons/1?line=a1")
    alice.post("/games/trilbert/lessons/1", line="a1", form="forged")
    site.visitor().post("/games/trilbert/lessons/1", line="a1")
    assert club.rows("SELECT * FROM lessons_done") == []
    alice.post("/games/trilbert/lessons/1", line="a1")
    assert "lesson 2 of" in alice.get("/games/trilbert/lessons")


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("trilbert/lessons/99", 404),
        ("trilbert/lessons/one", 404),
        ("chess/lessons/1", 404),
        ("trilbert/lessons/1?line=a99", 422),
        ("trilbert/lessons/1?move=<b>", 422),
    ],
)
def test_bad_addresses(site, path, status):
    visitor = site.visitor()
    assert "<b><" not in visitor.get(f"/games/{path}")
    assert visitor.status == status


def test_from_a_wrong_try_to_a_first_game_on_a_phone(site, phone):
    page = phone(site)
    page.goto("/games/trilbert/lessons/5")
    page.get_by_role("link", name="Zoom").tap()
    page.get_by_role("link", name="Choose 1", exact=True).tap()
    page.get_by_role("button", name="Play").tap()
    expect(page.locator("#verdict")).to_contain_text("So you lose.")
    expect(page.locator("#verdict")).to_be_in_viewport()
    for name in ("Try again", "Show me"):
        page.get_by_role("link", name=name).tap()
        settled(page)
    page.get_by_role("button", name="Play").tap()
    page.get_by_role("link", name="Next lesson").tap()
    expect(page.locator("h1")).to_contain_text("lesson 6 of 6")
    page.get_by_role("link", name="Show me").tap()
    page.get_by_role("button", name="Play", exact=True).tap()
    page.get_by_role("button", name="Play Trilbert").tap()
    expect(page.locator("#seats")).to_contain_text("robot-easy")
    expect(page).to_have_url(re.compile("/boards/101"))
    page.goto("/games/trilbert/lessons/1")  # now as a guest
    page.get_by_role("link", name="Show me").tap()
    page.get_by_role("button", name="Play").tap()
    expect(page.locator("#verdict")).to_contain_text("Right.")
