"""Keys, and commands with no userid or password."""

import json
import re

import pytest

from pbem.club.access import programs
from pbem.club.accounts import keys
from pbem.commands import TABLE
from pbem.errors import Refusal
from pbem.mail import postmaster
from pbem.mail.inbound.mailed_passwords import holds_password
from pbem.settings import Listen
from pbem.store.carrying import Carrying
from tests.groups.classes import make_teacher
from tests.harness import PASSWORDS, write
from tests.web.test_commands import basic


def key_of(club, userid="alice", name="bot"):
    return club.do(f"key new {userid} {PASSWORDS[userid]} {name}")["data"]["key"]


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def sender(site, headers):
    web = site.visitor()

    def send(line):
        return json.loads(web.get("/command?json", line.encode(), **headers)) | {"http": web.status}

    return send


@pytest.mark.parametrize("by_key", [True, False])
def test_a_login_stands_in_for_userid_and_password(game, site, by_key):
    send = sender(site, bearer(key_of(game)) if by_key else basic("alice:secret1"))
    assert "move BOARD MOVE" in send("move 101")["text"]
    assert send("move 101 a7")["board"]["moves"] == ["a7"]
    assert send("if 101 a1 a2 a3 a4")["error"] is None
    assert send("trilbert move 101 bob wrong11 a1")["error"]["code"] == "wrong_password"
    assert send("trilbert move 101 bob secret2 a1")["board"]["moves"] == ["a7", "a1", "a2"]
    assert send("tsuro challenge bob")["board"]["players"] == ["alice", "bob"]
    assert send("show 102")["text"] == game.do("tsuro showas alice secret1 102")["text"]


def test_a_key_cannot_change_the_account(game, site):
    key_of(game, name="other")
    send = sender(site, bearer(key_of(game)))
    for line in (
        *("change password secret9", "change address x@example.org", "change userid eve"),
        *("signoff", "key new more", "key list", "key revoke other", "set copies off", "block bob"),
    ):
        assert send(line)["error"]["code"] == "not_allowed", line
    assert send("key revoke bot")["ok"]
    assert send("list")["http"] == 401
    assert [key["name"] for key in game.do("key list alice secret1")["data"]["keys"]] == ["other"]


def test_all_that_is_granted_is_a_command():
    assert programs._GRANTED - {form.name for form in TABLE.forms} == {"look"}


@pytest.mark.parametrize(
    "line",
    [
        "key revoke alice secret1 bot",
        "change password alice secret1 secret9",
        "signoff alice secret1",
    ],
)
def test_what_ends_a_key(club, line):
    key, others = key_of(club), key_of(club, "bob")
    club.do(line)
    with pytest.raises(Refusal, match="revoked"):
        keys.holder(club.home.club(), key, "")
    assert keys.holder(club.home.club(), others, "").key == "bot"


def test_a_key_is_held_to_suspension_the_classroom_and_a_blind_restore(club):
    key = key_of(club)
    make_teacher(club, "alice")
    club.configure(listen=Listen(private_only=True))
    assert keys.holder(club.home.club(), key, "127.0.0.1")
    with pytest.raises(Refusal, match="only at the computer"):
        keys.holder(club.home.club(), key, "192.168.0.7")
    club.rows("UPDATE players SET status = 'suspended' WHERE userid = 'alice'")
    with pytest.raises(Refusal, match="suspended"):
        keys.holder(club.home.club(), key, "127.0.0.1")
    Carrying(club.home.store.db).doubt_the_rest(0)
    assert club.rows("SELECT * FROM keys") == []


def test_names_and_numbers_of_keys(club):
    for number in range(20):
        key_of(club, name=f"k{number}")
    assert club.refusal("key new alice secret1 K1") == "bad_name"
    assert club.refusal("key new alice secret1 more") == "limit"
    assert club.refusal("key new bob secret2 secret2") == "bad_name"
    assert club.refusal("key revoke bob secret2 k1") == "unknown_key"


def test_a_key_is_never_mailed_or_stored(game):
    key, turn = key_of(game), game.newest("alice")
    assert "never mailed" in game.mail("alice", "key new alice secret1 two")[0].prose
    assert "never mailed" in game.mail("alice", "multiple", "key new alice secret1 two")[0].prose
    game.reply(turn, f"a7\n\nUse {key} for my bot")
    game.shell("chat 101 alice secret1", f"The list has {key} in it\nkey new alice secret1 two")
    game.do(f"note 101 alice secret1 {key}")
    assert "The list has [key] in it" in game.do("talk 101 bob secret2")["text"]
    assert game.refusal(f"signup dave {key}") == "bad_password"
    game.configure(contact="host@example.net")
    postmaster.take(game.home, write("alice", "Is this right?", key))
    assert game.rows("SELECT name FROM keys") == [("bot",)]
    assert not re.search(f"{key[5:]}|secret1", str(game.everything_stored()))
    assert holds_password(game.home, write("alice", "hello", key))


def test_settings_makes_and_revokes_a_key(club, site):
    web = site.visitor().log_in("alice")
    assert "pbem_" not in web.post("/settings", change="key", key_name="My bot")
    page = web.post("/settings", change="key", key_name="My bot", password="secret1")
    send = sender(site, bearer(re.search(r"pbem_\w+", page)[0]))
    assert send("trax seek")["ok"]
    page = web.get("/settings")
    assert ("Revoke my-bot" in page, "pbem_" in page) == (True, False)
    web.post("/settings", change="revoke", revoke="my-bot")
    refused = send("list")
    assert (refused["http"], refused["error"]["code"]) == (401, "wrong_key")
