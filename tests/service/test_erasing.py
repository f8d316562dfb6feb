"""After an account is closed, no byte of the home holds what was its owner's."""

import json
import os
import sqlite3
import subprocess
from contextlib import closing

import pytest

from pbem.mail.transport.maildir import mail_files
from pbem.service.erasing import sweep
from pbem.service.tick import tick
from pbem.settings import DAY
from tests.groups.classes import import_names
from tests.harness import Mail, Server, eventually, program
from tests.mail.relays import plain_relay, running_relay

ADDRESS = "quillon@example.org"
MARKERS = ["Quillon", "Vantablack", "quillon@", "TALKMARK", "NOTEMARK", "MESSAGEMARK", "ASKMARK"]


def all_mail(club):
    return [Mail(file.read_bytes()) for file in mail_files(club.home.maildir)]


def left(club, markers=MARKERS):
    """In another process, since closing a file would drop this one's locks on the database."""

    def in_files(marker):
        return subprocess.run(["grep", "-rqaF", marker, club.path]).returncode == 0

    texts = [mail.text for mail in all_mail(club)]
    return [m for m in markers if in_files(m) or any(m in text for text in texts)]


def leave_traces(club):
    """The pupil otter has played the organiser alice, by mail. Returns otter's credentials."""
    club.configure(organisers=("alice",))
    [login] = import_names(club, "7b", "Quillon Vantablack")
    assert program(club.path, "admin", "pair", "trilbert", "otter", "alice").returncode == 0
    otter = f"otter {login.password}"
    club.mail(ADDRESS, f"trilbert move 101 {otter} a7", "TALKMARK, ça va?")
    club.mail(ADDRESS, f"trilbert note 101 {otter}", "NOTEMARK")
    club.mail(ADDRESS, f"message {otter} alice", "MESSAGEMARK")
    club.mail("alice", "trilbert talk 101 alice secret1")
    club.mail("alice", "trilbert move 101 alice secret1 a8", "Well played, Quillon Vantablack!")
    club.reply(club.newest("quillon"), "maybe a1?\n\nASKMARK")
    return otter


ACTS = {
    "signoff": lambda otter: ["signoff", *otter.split()],
    "remove": lambda _: ["admin", "remove", "otter"],
    "drop": lambda _: ["admin", "group", "7b", "--drop", "otter"],
    "group": lambda _: ["admin", "group", "7b", "--remove", "--yes"],
}


@pytest.mark.parametrize("act", ACTS)
def test_each_act_leaves_nothing_and_names_the_copies(club, tmp_path, act):
    program(club.path, "backup", tmp_path / "before-otter.db")
    otter = leave_traces(club)
    club.do("trax challenge bob carol")
    others = club.newest("bob").raw
    program(club.path, "backup", tmp_path / "with-otter.db")
    assert left(club) == MARKERS
    told = program(club.path, *ACTS[act](otter)).stdout
    assert left(club) == []
    assert club.rows("SELECT DISTINCT board FROM fingerprints") == [(102,)]
    assert str(tmp_path / "with-otter.db") in told
    assert "before-otter" not in told
    assert club.newest("bob").raw == others
    assert "Board 101" in club.newest("alice").subject


def test_a_ban_holds_without_its_address(club):
    otter = leave_traces(club)
    program(club.path, "admin", "ban", ADDRESS)
    program(club.path, "signoff", *otter.split())
    assert left(club) == []
    assert club.mail(ADDRESS, "help") == []
    assert program(club.path, "admin", "unban", ADDRESS).returncode == 0
    assert left(club) == []
    assert club.mail(ADDRESS, "help")


def test_under_a_running_server(club):
    otter = leave_traces(club)
    with Server(club.path) as server:
        server.send("bob", "help")
        server.send(ADDRESS, f"signoff {otter}")
        eventually(lambda: not club.home.store.erasures.pending())
        assert left(club) == []


def test_a_class_of_120_under_a_running_server(empty_club):
    club = empty_club
    import_names(club, "7b", *(f"Quillon{number} Vantablack" for number in range(120)))
    with Server(club.path):
        program(club.path, "admin", "group", "7b", "--remove", "--yes")
        eventually(lambda: not club.home.store.erasures.pending())
        assert left(club, ["quillon", "Quillon", "Vantablack"]) == []


def test_waiting_mail_loses_the_leavers_words_and_still_goes(club):
    otter = leave_traces(club)
    port = plain_relay(club)
    club.mail(ADDRESS, f"trilbert move 101 {otter} a1", "TALKMARK")
    club.mail("alice", "message alice secret1 bob", "Quillon Vantablack is quillon@example.org.")
    assert "Vantablack" in str(club.rows("SELECT body FROM outbox"))
    club.mail(ADDRESS, f"signoff {otter}")
    assert left(club) == []
    with running_relay(port) as relay:
        club.home.store.outbox.wake_all()
        club.new_mail()
    assert {mail.to for mail in relay.mails} == {"alice@example.org", "bob@example.org"}
    assert any("a7" in mail.text for mail in relay.mails)


def test_the_goodbye_is_sent_first(club):
    with running_relay(plain_relay(club)) as relay:
        club.mail("alice", "signoff alice secret1")
    assert [(m.to, m.subject) for m in relay.mails] == [
        ("alice@example.org", "pbem: goodbye, alice")
    ]
    assert left(club, ["alice@"]) == []


def test_a_shared_address_keeps_the_other_owners_mail(game):
    game.do("signup twin secret4 alice@example.org", "trax challenge twin bob")
    twins = game.newest("alice").raw
    game.mail("alice", "trilbert note 101 alice secret1", "NOTEMARK")
    game.do("signoff alice secret1")
    assert left(game, ["NOTEMARK"]) == []
    assert twins in [mail.raw for mail in all_mail(game)]


def test_a_long_reader_only_puts_the_sweep_off(club, monkeypatch):
    monkeypatch.setattr("pbem.store.erasures._READERS_MILLISECONDS", 1)
    with closing(sqlite3.connect(club.home.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM addresses").fetchall()
        club.do("signoff alice secret1")
        assert left(club, ["alice@"]) == ["alice@"]
    sweep(club.home)
    assert left(club, ["alice@"]) == []


def test_a_mailed_signoff_names_the_copies_to_the_operator_alone(club):
    backup = program(club.path, "backup").stdout.strip()
    with running_relay(plain_relay(club)) as relay:
        club.mail("alice", "signoff alice secret1")
    assert "Older backups" in relay.mails[0].prose
    assert backup not in relay.mails[0].text
    assert backup in json.loads(program(club.path, "--json", "admin", "log").stdout)[-1]["act"]


def test_safety_copies_expire_and_backups_do_not(clock, game):
    names = ["pbem.db.format-2", "pbem.db.replaced-1", "pbem.db.replaced-1-wal", "backups/old.db"]
    (game.path / "backups").mkdir()
    for name in names:
        (game.path / name).touch()
        os.utime(game.path / name, (game.home.club().now,) * 2)
    game.do("trilbert resign 101 bob secret2")
    for day in range(1, 32):
        clock.tick(DAY)
        tick(game.home)
        kept = [name for name in names if (game.path / name).exists()]
        assert kept == (names if day <= 30 else ["backups/old.db"])


def test_an_earlier_userid_and_address_go_too(game):
    game.mail("alice", "message alice secret1 bob", "TALKMARK")
    game.mail("alice", "help")
    program(game.path, "admin", "rename", "alice", "ally")
    game.do("change address ally secret1 new@example.org", "signoff ally secret1")
    assert left(game, ["TALKMARK", "alice@", "new@"]) == []


def test_what_others_wrote_of_a_pupil_goes_wherever_it_waits(club):
    import_names(club, "7b", "Quillon Vantablack", "Wilma Yarrow", "Xenia Vostok")
    assert program(club.path, "admin", "group", "7b", "--chat", "on").returncode == 0
    club.do("trilbert challenge heron maple", "trilbert challenge alice bob")
    for text in ("Idea: ask Quillon Vantablack", f"a3 or a4? ask quillon vantablack, {ADDRESS}"):
        club.reply(club.newest("wilma"), text)
    club.reply(club.newest("alice"), f"a7\nWrite to {ADDRESS}")
    for table in ("held_talk", "notes", "questions", "talk"):
        assert "uillon" in str(club.rows(f"SELECT * FROM {table}"))
    assert program(club.path, *ACTS["drop"]("")).returncode == 0
    assert left(club, ["uillon", "antablack"]) == []
    assert club.rows("SELECT text FROM talk") == [("Write to [erased]",)]
