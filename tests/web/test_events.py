"""Seeks, tournaments, groups and sheets."""

import re

from pbem.workers.tournaments import advance
from tests.web.clubs import add_class
from tests.web.serving import links, words


def test_a_seek_is_made_listed_and_taken_up(clock, club, site):
    alice, bob = site.visitor().log_in("alice"), site.visitor().log_in("bob")
    alice.post("/games/kites", **{"with": "*"})
    alice.post("/games/trax", **{"with": "*", "-totaltime": "10"})
    alice.post("/seeks", stop=club.do("kites seeks")["data"]["seeks"][0]["number"])
    page = bob.get("/seeks")
    assert "Trax with alice Total time 10 days Play" in words(page)
    [seek] = re.findall(r'name="seek" value="(\d+)"', page)
    assert "bob you 10d alice 10d" in words(bob.post("/seeks", seek=seek))
    assert "That seek is not open." in bob.post("/seeks", seek=seek)


def test_a_round_robin_from_its_form_to_its_table(club, site):
    alice, bob = site.visitor().log_in("alice"), site.visitor().log_in("bob")
    form = {"game": "trilbert", "name": "Spring Cup", "-format": "roundrobin"}
    assert "“Rounds” goes only with a Swiss" in alice.post("/tournaments", **form, **{"-rounds": 2})
    alice.post("/tournaments", **form)
    assert "/tournaments/spring-cup" in links(bob.get("/tournaments"))
    for visitor in (alice, bob):
        visitor.post("/tournaments/spring-cup/join")
    assert "Only its maker" in bob.post("/tournaments/spring-cup/start")
    alice.post("/tournaments/spring-cup/start")
    advance(club.home)
    [winner] = club.play("a7 a8 b7")["board"]["winners"]
    page = site.visitor().get("/tournaments/spring-cup")
    assert re.search(rf"1 {winner} 1 0 1 2 \w+ 0 0 0", words(page))
    assert links(page, "/boards/") == ["/boards/101"]


def test_climbing_and_leaving_a_ladder(club, site):
    club.do("trax tournament bob secret2 top -format=ladder", "join top bob secret2")
    club.do("join top carol secret3", "start top bob secret2")
    alice = site.visitor().log_in("alice")
    assert "Challenge bob" in alice.post("/tournaments/top/join")
    assert "/tournaments/top" in links(alice.post("/tournaments/top/climb", opponent="bob"))
    assert "You have left" in alice.post("/tournaments/top/leave")


def test_an_organisers_day(club, site):
    userids = add_class(club)
    alice, bob = site.visitor().log_in("alice"), site.visitor().log_in("bob")
    for action in ("pairs", "slip", "set"):
        bob.post(f"/groups/7b/{action}", game="brick", present=userids, userid=userids[0])
        assert bob.status == 403
    assert "Émile" not in bob.get("/groups/7b/projector") + bob.get(f"/players/{userids[1]}")
    alice.post("/groups/7b/set", hidden="on")
    alice.post("/groups/7b", game="brick", kind="play", present=userids, **{"-size": "3"})
    seats = ("first0", "second0", "first1", "second1")
    alice.post("/groups/7b/pairs", **dict(zip(seats, [*userids, "robot-easy"], strict=True)))
    projected = alice.get("/groups/7b/projector")
    assert links(projected, "/boards/") == ["/boards/101", "/boards/102"]
    assert "Ada <b>" in words(projected)
    assert not links(bob.get("/") + bob.get("/games/brick"), "/boards/")
    assert userids[0] not in bob.get("/players") + bob.get("/games/brick")
    for path in ("", "/picture.svg", "/record.txt"):
        bob.get(f"/boards/101{path}")
        assert bob.status == 403
    alice.post("/tournaments", game="brick", name="cup", **{"-format": "swiss"})
    alice.post("/tournaments/cup/enter", group="7b")
    alice.post("/tournaments/cup/start")
    advance(club.home)
    assert re.search(r"Points TB 1 \S+ \S+ 1 0 2 ", words(alice.get("/groups/7b/projector")))
    slip = alice.post("/groups/7b/slip", userid=userids[1])
    assert alice.get("/groups/7b/slips.pdf").startswith("%PDF")
    child = site.visitor().log_in(userids[1], re.search(r'password">(\w+)', slip)[1])
    assert "Li Shanlan" in child.get("/groups/7b")


def test_a_sheet_is_a_pdf(site):
    visitor = site.visitor()
    pdf = visitor.get("/games/trax/sheet.pdf?-paper=letter")
    assert (visitor.headers["Content-Type"], "[0 0 612 792]" in pdf) == ("application/pdf", True)
    assert "“Paper” must be" in visitor.get("/games/trax/sheet.pdf?-paper=a9")
