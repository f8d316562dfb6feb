"""A club with something on every page."""

from pbem.workers.tournaments import advance
from tests.harness import program

PUBLIC_PAGES = """
    / /boards/101?revision=2&move=b7 /boards/102 /boards/103?at=1&try=on /boards/103 /boards
    /games /games/kites /players /players/alice /standings /seeks /tournaments?game=brick
    /tournaments/spring /tournaments/spring/projector /help /help/brick /help/commands /login
    /games/trax/lessons/3 /games/trilbert/puzzles /signup /forgot /reset /confirm
""".split()
CLASS_PAGES = """
    /groups /groups/7b /groups/7b?game=brick /groups/7b/children /groups/7b/settings
    /groups/7b/pairs /groups/7b/projector /groups/7b/list /groups/7b/slips
""".split()
PAGES = [*PUBLIC_PAGES, "/settings", *CLASS_PAGES]


def add_class(club):
    """The group 7b, organised by alice. Returns its userids."""
    club.configure(organisers=("alice",))
    (file := club.path.parent / "7b.csv").write_text("Name\nAda <b>\nÉmile Borel\nLi Shanlan\n")
    assert program(club.path, "admin", "import", str(file), "--group", "7b").returncode == 0
    return [m["userid"] for m in club.do("group show 7b alice secret1")["data"]["members"]]


def fill(club):
    club.do("trilbert challenge alice bob", "tsuro challenge alice bob")
    club.do("trilbert challenge alice bob", "trax seek bob secret2 -totaltime=10")
    club.play("a7 a8")
    club.play("a7 a8 b7", 103)
    club.shell("trilbert chat 101 bob secret2", "Good luck")
    club.do("trilbert move 101 bob secret2 propose")
    club.do(f"brick pair alice secret1 {' '.join(add_class(club)[:2])}")
    club.do("brick teach 7b alice secret1 play")
    club.do("brick tournament alice secret1 spring", "enter spring alice secret1 alice bob carol")
    club.do("start spring alice secret1")
    advance(club.home)
