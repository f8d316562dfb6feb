"""A class's pages, without a browser."""

import re

import pytest

from pbem.games import load_game
from pbem.games.lessons import lessons_of
from pbem.games.registry import all_games
from pbem.settings import DAY
from pbem.workers.tournaments import advance
from tests.groups.classes import import_names, make_teacher
from tests.puzzles.solutions import solution
from tests.web.serving import links, words

ALICE = "alice secret1"
EVERYONE = ["otter", "heron", "maple"]


@pytest.fixture
def passwords(club):
    """otter and heron have one name, and maple another. alice teaches them."""
    logins = import_names(club, "7b", "Ann Lee", "Ann Lee", "Zoë Müller")
    make_teacher(club, "alice", "7b")
    return {login.userid: login.password for login in logins}


@pytest.fixture
def alice(site, passwords):
    return site.visitor().log_in("alice")


def seated(club):
    return [club.board(n, "brick")["players"] for (n,) in club.rows("SELECT number FROM boards")]


def test_free_play_goes_on_to_the_pairs_which_are_checked(club, alice):
    page = alice.post("/groups/7b", game="brick", kind="play", present=EVERYONE)
    path = "/groups/7b/pairs"
    assert alice.path == path
    assert {*re.findall(r'value="([\w-]+)" selected', page)} == {*EVERYONE, "robot-easy"}
    pairs = {"first0": "maple", "second0": "otter", "first1": "heron"}
    assert "Ann Lee (heron) has nobody to play" in alice.post(path, **pairs)
    assert "Zoë Müller has two places" in alice.post(path, **pairs, second1="maple")
    alice.post(path, **pairs, second1="bob")
    assert (alice.status, seated(club)) == (422, [])
    alice.post(path, **pairs, second1="robot-easy")
    assert seated(club) == [["maple", "otter"], ["heron", "robot-easy"]]
    assert club.rows("SELECT DISTINCT options FROM boards") == [('{"size": 5}',)]


def test_a_rounds_pairs_are_chosen_and_the_child_with_the_bye_is_told(club, site, alice, passwords):
    alice.post("/groups/7b", game="brick", kind="tournament", present=EVERYONE, **{"-wait": "all"})
    path = "/tournaments/7b-brick/pairs?group=7b"
    assert path in links(alice.get("/groups/7b"))
    assert "Ann Lee (heron) has no place" in alice.post(path, first0="maple", second0="otter")
    page = alice.post(path, second0="heron", first1="maple", second1="otter")
    assert (alice.path, "Ann Lee (heron) has the bye" in words(page)) == ("/groups/7b", True)
    advance(club.home)
    assert seated(club) == [["maple", "otter"]]
    for userid in ("heron", "otter"):
        child = site.visitor().log_in(userid, passwords[userid])
        told = ["You have the bye" in child.get(each) for each in ("/", "/tournaments/7b-brick")]
        assert told == [userid == "heron"] * 2


def test_children_are_led_to_the_lessons_and_are_seen_to_get_on(club, site, alice, passwords):
    alice.post("/groups/7b", game="brick", kind="lessons", present=["otter", "maple"])
    maple = site.visitor().log_in("maple", passwords["maple"])
    assert "/games/brick/lessons" in links(maple.get("/"))
    store, lessons = club.home.store, lessons_of(load_game("brick"))
    with store.writing():
        store.lessons.note_done(store.players.named("maple").id, "brick", lessons[0].name, 1)
    for path in ("/groups/7b", "/groups/7b/projector"):
        assert f"heron Away Zoë Müller 1 of {len(lessons)}" in words(alice.get(path))
    alice.post("/groups/7b/lesson/stop")
    assert 'id="class"' not in maple.get("/")


def test_a_puzzle_is_the_same_for_all_and_counts_once_solved(club, site, alice, passwords):
    alice.post("/groups/7b", game="trilbert", kind="puzzle", present=EVERYONE)
    maple = site.visitor().log_in("maple", passwords["maple"])
    [path] = links(maple.get("/"), "/games/trilbert/puzzles/")
    moves = solution("trilbert", path.rpartition("/")[2])
    maple.post(path, line=" ".join(moves))
    shown = words(alice.get("/groups/7b/projector"))
    assert ("1 of 3 have finished" in shown, "heron Not yet Zoë Müller Solved" in shown) == (
        True,
        True,
    )
    assert '"Zoë Müller","maple",0,1,0,0' in alice.get("/groups/7b/progress.csv")


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
def test_all_that_the_form_offers_starts_as_it_comes(club, alice, game):
    form = alice.get(f"/groups/7b?game={game.name}")
    kinds = re.findall(r'name="kind" value="(\w+)"', form)
    assert len(kinds) >= 3
    for kind in kinds:
        alice.post("/groups/7b", game=game.name, kind=kind, present=EVERYONE)
        assert alice.status == 200, kind
        advance(club.home)
        assert "Zoë Müller" in alice.get("/groups/7b/projector"), kind


def test_a_contest_shows_progress_but_no_move(club, alice, passwords):
    form = {"kind": "puzzle", "present": EVERYONE, "-puzzle": "discovery3"}
    alice.post("/groups/7b", game="tantrixpuzzle", **form)
    advance(club.home)
    otter, maple = f"101 otter {passwords['otter']}", f"103 maple {passwords['maple']}"
    move = club.do(f"tantrixpuzzle showas otter {passwords['otter']} 101")["board"]["legal_moves"][
        0
    ]
    club.do(f"tantrixpuzzle move {otter} {move}", f"tantrixpuzzle resign {maple}")
    page = alice.get("/groups/7b/projector")
    for text in ("1 of 3 have finished", "otter 1 move so far", "heron Not started", "No result"):
        assert text in words(page)
    assert "picture.svg" not in page


def test_the_projector_keeps_to_what_the_class_was_set_to_do(club, alice, passwords):
    def heading():
        page = alice.get("/groups/7b/projector")
        return words(re.search(r'(?s)class="banner">(.*?)</div>', page)[1])

    otter = f"otter {passwords['otter']}"
    club.do(f"brick teach 7b {ALICE} tournament -called=cup -rounds=2")
    club.do(f"trax tournament {otter} ours", f"join ours {otter}", f"enter ours {otter} robot")
    club.do(f"start ours {otter}", f"brick pair {ALICE} otter heron")
    club.configure(organisers=("carol",))
    club.do("trax tournament carol secret3 open", "enter open carol secret3 bob maple")
    club.do("start open carol secret3")
    assert heading() == "7b: cup Round 1 of 2"
    club.do(f"group stop 7b {ALICE}")
    assert heading() == "7b: cup Final table"
    club.rows("UPDATE activities SET ended_at = ended_at - ?", DAY)
    assert heading() == "7b: Games Wins today"


def test_join_is_offered_just_where_it_works(club, site, passwords):
    club.do(f"tantrixpuzzle teach 7b {ALICE} puzzle -called=race otter heron")
    club.do(f"brick teach 7b {ALICE} tournament -called=cup -wait=all -rounds=2")
    club.do(f"referee next cup {ALICE}", f"group mark 7b {ALICE} away otter")
    club.do(f"brick tournament {ALICE} later -group=7b", "brick tournament bob secret2 open")
    offered = set()
    for userid in ("otter", "maple"):
        child = site.visitor().log_in(userid, passwords[userid])
        for name in ("race", "cup", "later", "open"):
            has_button = f"/tournaments/{name}/join" in child.get(f"/tournaments/{name}")
            assert has_button == ("You have joined" in child.post(f"/tournaments/{name}/join"))
            if has_button:
                offered.add((userid, name))
    assert offered == {("otter", "later"), ("maple", "later")}


def test_real_names_work_where_a_teacher_picks_or_searches(club, site, alice):
    assert links(alice.get("/players?find=muller"), "/players/m") == ["/players/maple"]
    assert "/players/maple" not in site.visitor().log_in("bob").get("/players?find=muller")
    alice.post("/games/brick", opponents="zoë müller")
    assert seated(club) == [["alice", "maple"]]
    alice.post("/tournaments", game="brick", name="Été 2027", **{"-group": "7b"})
    path = "/tournaments/ete-2027/enter"
    assert "Ann Lee (otter) or Ann Lee (heron)?" in alice.post(path, players="Ann Lee")
    page = alice.post(path, players="Ann Lee (heron), Zoe", pupil="otter")
    assert "<h1>Été 2027</h1>" in page
    assert club.do("crosstable ete-2027")["data"]["players"] == 3


def test_a_class_is_shared_and_a_child_dropped_only_on_purpose(club, site, alice):
    assert "No teacher has that userid" in alice.post("/groups/7b/share", userid="bob")
    make_teacher(club, "bob")
    alice.post("/groups/7b/share", userid="Bob")
    bob = site.visitor().log_in("bob")
    bob.post("/groups/7b/drop", userid="maple")
    bob.post("/groups/7b/erase", name="7c")
    assert "Zoë" in bob.get("/groups/7b/progress.csv")
    assert "Zoë" not in bob.post("/groups/7b/drop", userid="maple", sure="on")
    alice.post("/groups/7b/unshare", teacher="bob")
    bob.get("/groups/7b/progress.csv")
    assert bob.status == 404
