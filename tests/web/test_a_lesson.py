"""A class in Chromium: from an empty home to an erased class, and on a projector."""

import csv
import itertools
import re
from types import SimpleNamespace

from playwright.sync_api import expect

from pbem.workers.tournaments import advance
from tests.cli.test_classroom import classroom
from tests.groups.classes import import_names, make_teacher
from tests.harness import eventually
from tests.web.serving import Client
from tests.web.speech import talk_of_mail
from tests.web.tapping import unfold

SCREEN = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}
FIRST = ["Zoë", "Amara", "Bartholomew", "Chen", "Dmitri", "Émile", "Farah", "Gus"]
LAST = ["Müller", "Okafor-Lindqvist", "Wu", "Fernández de la Vega"]
NAMES = [f"{first} {last}" for last, first in itertools.product(LAST, FIRST)]
ALICE = "alice secret1"
# The text of each that is wholly on the screen, and not cut off by anything that it is in.
_SEEN = """(selector) => [...document.querySelectorAll(selector)].filter((each) => {
    const box = each.getBoundingClientRect();
    const isTop = (x, y) => each.contains(document.elementFromPoint(x, y));
    const middle = box.x + box.width / 2;
    return isTop(middle, box.top + 1) && isTop(middle, box.bottom - 1) && box.right <= innerWidth;
}).map((each) => each.innerText.replace(/\\s+/g, " ").trim())"""
_SCROLLING = """() => [...document.querySelectorAll("html, main, main :is(ul, section, div)")]
    .filter((each) => each.scrollHeight > each.clientHeight + 1
                      || each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.id || each.tagName)"""


def press(page, name):
    """The page that it leads to must have words for a teacher, and one main action at most."""
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()
    assert talk_of_mail(page.content()) == []
    assert page.locator("main .primary").count() <= 1


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).click()


def game_of(page, name):
    return page.locator("#work > .matches > li").filter(has_text=name)


def give_win(page, name):
    game_of(page, name).locator("summary").click()
    press(page, f"{name} won")


def make_class(teacher, link, names):
    """Returns each child's userid and password."""
    teacher.goto(link)
    press(teacher, "Go to your classes")
    teacher.get_by_label("Its name").fill("Year 7")
    press(teacher, "Make the class")
    follow(teacher, "Add the class list")
    teacher.get_by_label("Paste the names").fill("\n".join(["Name", *names]))
    press(teacher, "See who would be added")
    press(teacher, "Add those who are ticked")
    rows = [row.split("\t") for row in teacher.locator("#slips tr").all_inner_texts()[1:]]
    follow(teacher, "Back to year-7")
    return {name: (userid, password) for name, userid, password in rows}


def play_on_screen(url, board, logins):
    for revision, (login, move) in enumerate(zip(logins, ("a1+w", "/"), strict=True)):
        Client(url).log_in(*login).post(f"/boards/{board}", move=move, revision=revision)


def test_24_children_from_an_empty_home_to_an_erased_class(tmp_path, phone):
    names, home = NAMES[:24], tmp_path / "home"
    with classroom(home) as (url, link):
        teacher, late = phone(SimpleNamespace(url=url), **SCREEN), names[-1]
        logins = make_class(teacher, link, names)
        assert [*logins] == names

        follow(teacher, "Brick")
        teacher.get_by_label(late).uncheck()
        unfold(teacher, "options")
        teacher.get_by_label("The tournament's name").fill("Été 2027")
        press(teacher, "Start")
        expect(teacher.locator(".matches > li")).to_have_count(11)
        pairs = [text.split(" v ") for text in teacher.locator(".matches b").all_inner_texts()]
        (absent, lucky), on_screen, (loser, winner), *others = pairs
        [bye] = {*names} - {late, *itertools.chain(*pairs)}
        child = phone(SimpleNamespace(url=url))
        child.goto("/login#userid={}&password={}".format(*logins[bye]))
        expect(child.locator("#class")).to_contain_text("You have the bye in round 1")

        unfold(teacher, "absent")
        teacher.get_by_label("Who is absent").select_option(label=absent)
        press(teacher, "Take out")
        expect(game_of(teacher, absent)).to_contain_text(f"{lucky} won by default")
        play_on_screen(url, 102, [logins[name] for name in on_screen])
        give_win(teacher, loser)
        expect(game_of(teacher, loser)).to_contain_text(f"{loser} won on paper")
        give_win(teacher, winner)
        press(teacher, f"Bring in {late}")
        for first, _ in others:
            give_win(teacher, first)
        expect(teacher.locator("#round")).to_contain_text("Round 1 of 5 is over")
        press(teacher, "Start round 2")
        expect(teacher.locator("#round")).to_contain_text("0 of 11 games have ended")
        expect(teacher.locator("#work > .matches > li")).to_have_count(11)
        playing = teacher.locator("#work > .matches, #round").all_inner_texts()
        assert [name for name in names if name not in " ".join(playing)] == [absent]
        unfold(teacher, "stopping")
        press(teacher, "Stop now")
        expect(teacher.locator("#last")).to_contain_text("Été 2027 has ended")

        follow(teacher, "Children")
        unfold(teacher, "renaming")
        teacher.locator("#renaming select").select_option(label=winner)
        teacher.get_by_label("The right name").fill("Corrected Näme")
        press(teacher, "Correct it")
        with teacher.expect_download() as download:
            teacher.get_by_role("link", name="Save as CSV").click()
        rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
        games = {row["Name"]: (row["Games played"], row["Games won"]) for row in rows}
        found = [games[name] for name in ("Corrected Näme", loser, on_screen[0], absent)]
        assert (len(games), found) == (24, [("1", "1"), ("1", "0"), ("1", "1"), ("0", "0")])

        follow(teacher, "Settings")
        teacher.get_by_label("Type year-7").fill("year-7")
        press(teacher, "Erase the class")
        expect(teacher.locator("#said")).to_have_text("The class year-7 is erased.")
        child.reload()
        expect(child.get_by_role("link", name="Log in", exact=True)).to_be_visible()
        traces = re.compile("|".join([*LAST[:2], "Näme"]).encode())
        files = [file for file in home.rglob("*") if file.is_file()]
        eventually(lambda: not any(f.exists() and traces.search(f.read_bytes()) for f in files))


def test_a_projector_shows_all_of_32_children_without_scrolling(club, site, phone):
    names = [*NAMES[:30], *["Maximiliana Featherstonehaugh-Cholmondeley"] * 2]
    userids = [login.userid for login in import_names(club, "7b", *names)]
    everyone = sorted([*names[:30], *(f"{names[30]} {userid}" for userid in userids[30:])])
    make_teacher(club, "alice", "7b")
    page = phone(site, "alice", **SCREEN)

    def look(*commands):
        club.do(*(line.replace("*", ALICE) for line in commands))
        advance(club.home)
        page.goto("/groups/7b/projector")
        assert page.evaluate(_SCROLLING) == []
        assert sorted(seen("#table .who, #tiles .who")) == everyone
        assert sorted(seen("#table small, #tiles small")) == sorted(userids[30:])
        size = "each => parseFloat(getComputedStyle(each).fontSize)"
        assert page.locator(".who").first.evaluate(size) >= 16

    def seen(selector):
        return page.evaluate(_SEEN, selector)

    look("brick teach 7b * tournament -called=cup -rounds=2")
    assert (seen("#state"), sorted(seen("#wall .who"))) == (["Round 1 of 2"], everyone)
    games = club.do("crosstable cup")["data"]["games"]
    wins = [f"referee win {game['board']} * {game['players'][0]}" for game in games]
    look(*wins, "group mark 7b * away otter", "referee next cup *")
    bye, left, tie_break = seen("#notes > span")
    assert (bye.startswith("Bye"), left, "Buchholz" in tie_break) == (
        True,
        "Has left: Zoë Müller",
        True,
    )
    assert len(seen("#wall .who")) == 30
    last = club.do("crosstable cup")["data"]["games"][16]
    look(f"referee win {last['board']} * {last['players'][0]}", "group stop 7b *")
    assert seen("#winner") == [f"The winner is {names[userids.index(last['players'][0])]}"]
    look("tantrixpuzzle teach 7b * puzzle -puzzle=discovery3")
    look("brick teach 7b * lessons")
    look("brick teach 7b * play", f"brick pair * {' '.join(userids)}")
    assert sorted(seen("#wall .who")) == everyone
