"""What a board's page says has happened since the last move."""

import re

import pytest

from tests.web.serving import words

ALICE, BOB = "101 alice secret1", "101 bob secret2"


@pytest.fixture
def news(game, site):
    bob = site.visitor().log_in("bob")

    def news():
        note = re.search(r'id="happened">\s*<p>(.*?)</p>', bob.get("/boards/101"), re.DOTALL)
        return words(note[1]).strip() if note else ""

    return news


def test_a_gift_of_time_leaves_an_undo_in_sight_until_the_next_move(game, news):
    game.play("a7")
    game.do(f"trilbert move {ALICE} takeback", f"trilbert move {BOB} accept")
    game.do(f"trilbert moretime {BOB} 1", f"trilbert moretime {BOB} 2")
    assert news() == (
        "bob accepts the offer. Taken back: a7. Any queued or conditional moves have been cleared."
        " bob has given alice 2 days more."
    )
    game.play("a7")
    assert news() == ""


def test_an_open_offer_hides_only_the_answer_to_an_earlier_one(game, news):
    game.play("a7")
    game.do(f"trilbert moretime {ALICE} 2")
    game.do(f"trilbert move {ALICE} propose", f"trilbert move {BOB} reject")
    assert news() == "alice has given bob 2 days more. bob rejects the offer."
    game.do(f"trilbert move {ALICE} takeback")
    assert news() == (
        "alice has given bob 2 days more. alice asks to take back the last move (1. a7)."
    )


def test_an_open_page_hears_of_the_same_gift_made_twice(game):
    stamps = set()
    for _ in range(2):
        game.do(f"trilbert moretime {BOB} 1")
        stamps.update(game.home.store.listings.stamps([101]))
    assert len(stamps) == 2
