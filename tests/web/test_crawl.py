"""No link is broken, no error page is a dead end, and no button can only be refused."""

import re
import sqlite3
from contextlib import closing
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

import pytest

from pbem.games import game_names
from pbem.workers.tournaments import advance
from tests.groups.classes import make_teacher
from tests.web.clubs import fill
from tests.web.crawling import Page
from tests.web.serving import words

# What a person would type in an empty field, where not just any word will do.
TYPED = {
    "password": "secret1",
    "new_password": "secret9",
    "days": "2 days",
    "friend": "friend@example.net",
    "name": "autumn",
    "key_name": "laptop",
    "text": "Good game",
    "typed": "resign",
    "sure": "on",
    "players": "robot-easy",
    "userid": "carol",
}
NEED_MORE_THAN_WORDS = {"code", "file"}  # such as a mail


def add_awkward_things(club):
    """Everyone then has alice's password."""
    fill(club)
    pupil = club.do("group show 7b alice secret1")["data"]["members"][0]["userid"]
    club.rows("UPDATE players SET password_hash = (SELECT password_hash FROM players WHERE id = 1)")
    club.do("brick seek carol secret1", "block carol secret1 bob", "brick seek bob secret1 -size=4")
    club.do("trilbert if 101 bob secret1 a1 a1", "trilbert queue 101 bob secret1 b1")
    club.do("brick challenge bob robot-easy -size=3", f"brick challenge {pupil} robot-easy -size=3")
    club.do("brick tournament bob secret1 empty", "vacation bob secret1 3 from tomorrow")
    club.do("brick tournament bob secret1 rungs -format=ladder")
    club.do(*(f"join rungs {userid} secret1" for userid in ("carol", "alice", "bob")))
    club.do("start rungs bob secret1")
    club.do("signup gone secret1", "trilbert challenge bob gone", "signoff gone secret1")
    make_teacher(club, "carol")  # with whom a class can be shared
    advance(club.home)


class Crawl:
    def __init__(self, club, browser):
        self._club, self._browser, self._cookies = club, browser, [*browser.jar]
        self._start = sqlite3.connect(":memory:")
        club.home.store.db.backup(self._start)
        self._games = "|".join(game_names())
        self.pages, self.pressed, self.faults = {}, set(), []

    def close(self):
        self._start.close()

    def _kind(self, link):
        """Links of one kind differ only in which move, lesson or game they name."""
        path, query = urlsplit(link)[2:4]
        path = re.sub(r"(lessons|puzzles)/[\w-]+", r"\1/any", path)
        names = {name for name, _ in parse_qsl(query)} - {"revision", "zoom", "coordinates", "rest"}
        if names & {"move", "picked", "line"}:
            names &= {"try", "move"}
        if names or "." in path:
            path = re.sub(r"/\d+", "/board", path)
        return re.sub(rf"/({self._games})\b", "/game", path), *sorted(names)

    def run(self):
        waiting = [("", "/")]
        for source, link in waiting:
            if (kind := self._kind(link)) in self.pages:
                continue
            text = self._browser.get(link.partition("#")[0])
            is_page = "html" in self._browser.headers["Content-Type"]
            page = self.pages[kind] = Page(text if is_page else "")
            here, fragment = self._browser.path, urlsplit(link).fragment
            if self._browser.status != 200 or (fragment and fragment not in page.ids):
                self.faults.append(f"{source} links to {link}: {self._problem(text)}")
            found = (urljoin(here, each) for each in page.links)
            waiting += [(here, each) for each in found if each.startswith("/")]
            for button in page.buttons:
                self._press(here, button)

    def _press(self, here, button):
        kind = urlsplit(button.action).path, button.label
        kind += tuple(value for name, value in button.fields if name in ("seek", "stop"))
        blanks = dict(button.blanks)
        if kind in self.pressed or NEED_MORE_THAN_WORDS & {*blanks}:
            return
        self.pressed.add(kind)
        typed = TYPED | ({"userid": "newcomer"} if button.action == "/signup" else {})
        if button.action.endswith("/erase"):
            typed["name"] = "7b"
        if "queued" in blanks:
            board = self._club.home.store.boards.find(int(button.action.split("/")[2]))
            typed["queued"] = self._club.board(board.number, board.game)["legal_moves"][0]
        wanted = [name for name in blanks if blanks[name] or name in ("sure", "players")]
        fields = [(n, v) for n, v in button.fields if n != "once"]
        query = urlencode(fields + [(name, typed.get(name, "anything")) for name in wanted])
        if button.method == "post":
            text = self._browser.get(button.action, query.encode())
            self._start.backup(self._club.home.store.db)
            self._browser.jar.clear()
            for cookie in self._cookies:
                self._browser.jar.set_cookie(cookie)
        else:
            text = self._browser.get(f"{button.action}?{query}")
        if self._browser.status != 200:
            self.faults.append(f"{here}: {button.label}: {self._problem(text)}")

    def _problem(self, text):
        said = re.search(r'id="problem"[^>]*>(.*)', text)
        return f"{self._browser.status} {words(said[1]) if said else ''}"


@pytest.mark.parametrize("who", ["visitor", "player", "organiser"])
def test_every_link_leads_somewhere_and_every_button_works(club, site, monkeypatch, who):
    monkeypatch.setattr("pbem.workers.limited.call", lambda work, given, *limits: work(*given))
    monkeypatch.setattr("pbem.club.coaching.reviews.seconds_for", lambda *_: 0.01)
    add_awkward_things(club)
    userid = {"player": "bob", "organiser": "alice"}.get(who)
    browser = site.visitor().log_in(userid, "secret1") if userid else site.visitor()
    browser.get("/")
    with closing(Crawl(club, browser)) as crawl:
        crawl.run()
    assert "\n".join(crawl.faults) == ""
    assert len(crawl.pages) > 50
    assert len(crawl.pressed) > 5


def test_every_error_page_has_a_way_on(club, site):
    fill(club)
    browser = site.visitor()
    wrong = """
        /nowhere /boards/999 /boards/x /boards/104 /boards/101?at=99 /boards/101?try=on&line=zz
        /boards/101/chat /boards/102/record.txt /games/nothing /games/brick/lessons/99 /help/nothing
        /games/brick/sheet.pdf?-size=99 /players/nobody /tournaments/nothing /reset?code=wrong
    """.split()
    requests = [(path, None) for path in wrong]
    requests += [
        ("/login", b"form=stale"),
        ("/login", bytes(club.home.settings.limits.mail_bytes + 1)),
    ]
    for path, posted in requests:
        page = Page(browser.get(path, posted, Accept="text/html"))
        assert browser.status >= 400, path
        assert page.ways_on, path
        for link in page.ways_on:
            browser.get(link)
            assert browser.status == 200, (path, link)
