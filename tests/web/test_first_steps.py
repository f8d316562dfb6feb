"""What a newcomer meets first, and what a player is told on coming back."""

import io
import json
import re
from html.parser import HTMLParser

import pytest
from PIL import Image

from pbem.commands.help import example_position
from pbem.games import help_cover
from pbem.games.registry import all_games
from pbem.language.options import is_option
from tests.web.serving import links, words


def test_the_front_page_opens_with_trilbert(site):
    page = site.visitor().get("/")
    assert re.search(r"<h2[^>]*>(\w+)", page)[1] == "Trilbert"
    shelf = links(page.partition('id="games"')[2], "/games/")
    assert (shelf[0], shelf[-1]) == ("/games/trilbert", "/games/8x8trax")


@pytest.mark.parametrize("rules", all_games(), ids=lambda game: game.name)
def test_rules_begin_with_pictures_of_tiles_and_the_lessons(site, rules):
    page = site.visitor().get(f"/help/{rules.name}")
    opening, _, rest = page.partition("<h2>The rules</h2>")
    assert (opening.count("<svg") >= 2, "<figure><svg" in rest) == (True, True)
    assert len(links(opening, f"/games/{rules.name}/lessons/")) >= 5


class FormAsItComes(HTMLParser):
    """What a browser would post from the page's first form in `main`, if nothing is touched."""

    def __init__(self, page):
        super().__init__()
        self.fields, self._select = {}, None
        self.feed(page.partition("<main")[2].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        assert "required" not in given or given.get("value"), given
        if tag == "select":
            self._select = given["name"]
        elif tag == "option" and self._select:
            if "selected" in given or self._select not in self.fields:
                self.fields[self._select] = given["value"]
        elif tag == "input" and (given["type"] not in ("radio", "checkbox") or "checked" in given):
            self.fields[given["name"]] = given.get("value", "")


@pytest.mark.parametrize("rules", all_games(), ids=lambda game: game.name)
def test_a_start_form_works_as_it_comes_and_the_board_has_no_names_on_it(club, site, rules):
    alice, path = site.visitor().log_in("alice"), f"/games/{rules.name}"
    page = alice.post(path, **FormAsItComes(alice.get(path)).fields)
    assert alice.path == "/boards/101"
    board = page.partition('id="view"')[2].partition("</svg>")[0]
    assert "<text" in board
    assert "<text" not in re.sub('<g class="coordinate.*?</g>', "", board)


@pytest.mark.parametrize("rules", all_games(), ids=lambda game: game.name)
def test_a_games_picture_is_of_a_game_well_under_way(rules):
    moves = [word for word in help_cover(rules.help_page()) if not is_option(word)]
    assert len(example_position(rules, help_cover(rules.help_page())).moves) == len(moves) >= 6


def test_the_move_list_says_who_moved_even_after_a_swap(club, site):
    club.do("trilbert challenge alice bob -swap")
    club.play("a7 swap a8")
    moves = site.visitor().get("/boards/101").partition('class="moves"')[2]
    assert "1 alice a7, swapped 2 alice a8" in words(moves)


def test_the_site_can_be_added_to_a_home_screen(site):
    visitor = site.visitor()
    page = visitor.get("/")
    assert "manifest-src 'self'" in visitor.headers["Content-Security-Policy"]
    manifest = json.loads(visitor.get(re.search(r'rel="manifest" href="([^"]*)"', page)[1]))
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    sizes = {icon["sizes"]: picture(site, icon["src"]).size for icon in manifest["icons"]}
    assert sizes == {"192x192": (192, 192), "512x512": (512, 512)}
    assert picture(site, re.search(r'apple-touch-icon" href="([^"]*)"', page)[1]).format == "PNG"


def picture(site, path, visitor=None):
    with (visitor or site.visitor()).open(path) as response:
        assert response.headers.get_content_type() == "image/png"
        return Image.open(io.BytesIO(response.read()))


def test_a_shared_link_has_the_boards_picture(game, site):
    def shared(path, prefix=site.url):
        address = re.search(r'og:image" content="([^"]*)"', site.visitor().get(path))[1]
        assert address.startswith(f"{prefix}/boards/101/picture.png")
        return picture(site, address.removeprefix(prefix).replace("&amp;", "&"))

    start = shared("/boards/101")
    game.play("a7")
    assert (
        shared("/boards/101?at=0").tobytes() == start.tobytes() != shared("/boards/101").tobytes()
    )
    assert (start.width >= 600, round(start.width / start.height, 1)) == (True, 1.9)
    game.configure(public_url="https://games.example.org")
    shared("/boards/101", "https://games.example.org")


def test_a_shared_picture_shows_no_hand_and_no_private_board(club, site):
    club.do("tsuro challenge alice bob", "knotris challenge alice -daily")
    alice, visitor = site.visitor().log_in("alice"), site.visitor()
    own, public = (picture(site, "/boards/101/picture.png", who) for who in (alice, visitor))
    assert own.tobytes() == public.tobytes()
    visitor.get("/boards/102/picture.png")
    assert visitor.status == 403


def section(page, id):
    return words(page.partition(f'id="{id}">')[2].partition("</section>")[0])


def test_a_game_that_ended_while_one_was_away_is_shown_until_it_is_seen(game, site):
    alice, bob = (site.visitor().log_in(userid) for userid in ("alice", "bob"))
    game.play("a7 a8 b7")
    for _ in range(2):  # the page reloads by itself
        assert "Trilbert 101 with bob You lost" in section(alice.get("/"), "new")
    alice.get("/boards/101")
    assert section(alice.get("/"), "new") == ""
    assert "Trilbert 101 with alice You won" in section(bob.get("/"), "new")
    assert section(bob.post("/seen"), "new") == ""
    assert section(site.visitor().log_in("carol").get("/"), "new") == ""


def test_new_talk_is_shown_to_those_who_may_hear_it(game, site):
    alice, bob = (site.visitor().log_in(userid) for userid in ("alice", "bob"))
    game.shell("trilbert chat 101 bob secret2", "Good <b>luck</b>")
    assert "bob: Good <b>luck</b>" in section(alice.get("/"), "turns")
    assert "luck" not in bob.get("/") + site.visitor().log_in("carol").get("/")
    alice.get("/boards/101")
    game.play("a7")
    assert "luck" not in alice.get("/")
    for text in ("Nice one", "Let me think"):
        game.shell("trilbert chat 101 bob secret2", text)
    assert "bob: Let me think and 1 more" in section(alice.get("/"), "new")
    alice.post("/players/bob")  # blocks him
    assert 'id="new"' not in alice.get("/")


def test_old_results_are_not_news(game, site):
    game.play("a7 a8 b7")
    with game.home.store.writing():
        game.rows("UPDATE boards SET changed_at = changed_at - 31 * 86400")
    assert 'id="new"' not in site.visitor().log_in("alice").get("/")
