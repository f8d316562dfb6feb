"""What outsiders may know of a group, and who may talk with it."""

import re

import pytest

from pbem.club.actors import Visitor
from pbem.commands import TABLE
from pbem.dispatch.pipeline import dispatch
from pbem.dispatch.request import typed_request
from tests.groups.classes import import_names
from tests.harness import Server
from tests.web.conftest import Client


def on_the_web(club, userid, line):
    player = userid and club.home.store.players.named(userid).id
    [reply] = dispatch(club.home, TABLE, typed_request(Visitor(player), line.split(), ""))
    return reply.as_json()


@pytest.fixture
def hidden(club, logins):
    """Board 101, of otter and heron, is being played, and 102 has ended."""
    club.do("brick pair alice secret1 otter heron otter heron")
    club.do(f"brick move 102 otter {logins[0].password} a1+w")
    club.do(f"brick move 102 heron {logins[1].password} +")
    club.do(f"brick resign 102 otter {logins[0].password}")
    return club


LOOKS = [
    "brick show 101",
    "brick show 102#1",
    "brick export 102",
    "brick challenge -from=102#1 bob carol",
    "brick talk 102 bob secret2",
    "brick rematch 102 bob secret2",
    "brick preview 101 a1+w",
    "brick subscribe 101 bob secret2",
    "brick move 101 bob secret2 a1+w",
    "brick chat 101 bob secret2",
]
LISTS = [
    "brick games all",
    "brick games otter",
    "brick history",
    "all show otter all",
    "all games otter all",
    "brick export otter",
]


def test_an_outsider_is_refused_a_hidden_board(hidden):
    for line in LOOKS:
        result = on_the_web(hidden, "bob", line)
        assert result["error"]["code"] == "private_board"
        assert result["board"] is None
        [mail] = hidden.mail("bob", line, "Hello")
        assert "private to a group" in mail.prose
        assert "heron" not in mail.text
        assert not mail.parts("image/png")


def test_lists_have_hidden_boards_only_for_insiders(hidden):
    for line in LISTS:
        for outsider in (None, "bob"):
            assert on_the_web(hidden, outsider, line)["data"]["boards"] == []
        for insider in ("otter", "maple", "alice"):
            assert on_the_web(hidden, insider, line)["data"]["boards"]


def test_no_page_gives_away_a_hidden_board_or_a_name(hidden):
    with Server(hidden.path, "--http", "127.0.0.1:0") as server:
        visitor = Client(f"http://127.0.0.1:{server.port_of('HTTP')}")
        for path in ("/", "/games/brick", "/players", "/standings"):
            assert not re.search("boards/10|Lee|otter", visitor.get(path)), path
            assert visitor.status == 200
        for path in ("/boards/101", "/players/otter"):
            assert "heron" not in visitor.get(path)
            assert visitor.status == 403


def test_boards_can_be_made_public_again(hidden):
    assert hidden.mail("ben", "brick show 101")[0].parts("image/png")
    hidden.do("group set 7b alice secret1 boards public")
    assert on_the_web(hidden, None, "brick show 101")["ok"]


def test_an_outsider_who_plays_a_member_sees_that_board_alone(hidden):
    hidden.do("brick challenge bob otter")
    seen = on_the_web(hidden, "bob", "brick games")["data"]["boards"]
    assert [board["number"] for board in seen] == [103]


def test_whoever_watches_every_board_is_not_mailed_a_hidden_one(hidden, logins):
    hidden.do("brick subscribe all bob secret2", "brick subscribe all alice secret1")
    hidden.new_mail()
    hidden.do(f"brick move 101 otter {logins[0].password} a1+w")
    assert {mail.to.split("@")[0] for mail in hidden.new_mail()} == {"alice", "ann", "ben"}


def test_names_are_for_the_group_and_its_organisers(club, logins):
    [other] = import_names(club, "8a", "Dan Roe")
    for login in ("alice secret1", f"maple {logins[2].password}"):
        members = club.do(f"group show 7b {login}")["data"]["members"]
        assert members[2] == {"userid": "maple", "name": "Zoë Müller"}
    for login in ("bob secret2", f"{other.userid} {other.password}"):
        assert club.refusal(f"group show 7b {login}") == "not_allowed"


def test_no_mail_has_a_real_name_or_a_password(club, logins):
    club.do("brick pair alice secret1 otter heron")
    mails = club.new_mail() + club.mail("alice", "group show 7b alice secret1")
    assert "otter, heron and maple" in mails[-1].prose
    mails += club.mail("alice", "group slip alice secret1 otter")
    assert "never mailed" in mails[-1].prose
    club.do("group slip alice secret1 otter")
    for mail in mails + club.new_mail():
        assert "Lee" not in mail.text
        assert not mail.parts("application/pdf")


def test_a_child_with_the_teachers_address_is_no_organiser(club, logins):
    club.configure(organisers=("alice@example.org",))
    [child] = import_names(club, "7b", "Alice Roe")
    assert club.do("group set 7b alice secret1 chat off")["data"]["chat"] is False
    assert club.refusal(f"group set 7b {child.userid} {child.password} chat on") == "not_allowed"


def test_chat_off_stops_words_both_ways_but_not_moves_or_the_organiser(club, logins):
    otter = f"otter {logins[0].password}"
    club.do("group set 7b alice secret1 boards public", "brick challenge otter bob")
    club.new_mail()
    assert club.shell(f"brick move 101 {otter} a1+w", "pssst")["ok"]
    for line in (
        f"brick chat 101 {otter}",
        "brick chat 101 bob secret2",
        f"message {otter} carol",
        "message bob secret2 carol otter",
    ):
        assert club.refusal(line, "pssst") == "chat_off"
    club.mail("bob", "brick challenge bob heron", "pssst")
    club.do("brick tournament alice secret1 top -format=ladder", f"join top {otter}")
    club.do("join top bob secret2", "start top alice secret1")
    assert club.shell("climb top bob secret2 otter", "pssst")["ok"]
    assert b"pssst" not in club.everything_stored()
    assert club.shell("message alice secret1 otter", "Well played")["data"] == {"sent": 1}
    assert club.shell("message bob secret2 carol", "Hello")["ok"]


def test_a_member_who_watches_others_is_not_sent_their_chat(game, logins):
    game.do("group set 7b alice secret1 chat off")
    game.do(f"trilbert subscribe 101 otter {logins[0].password}")
    game.shell("trilbert chat 101 bob secret2", "pssst")
    game.shell("trilbert move 101 alice secret1 a1", "pssst")
    [mail] = [mail for mail in game.new_mail() if "ann@" in mail.to]
    assert "pssst" not in mail.text
