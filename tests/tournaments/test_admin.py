"""`pbem admin`, and several processes at one tournament."""

import csv
import fcntl
import json

import pytest

from pbem.club import admin
from pbem.club.tournaments import admin as acts
from pbem.errors import Refusal
from pbem.workers.tournaments import advance
from tests.harness import Server, eventually, program
from tests.tournaments.events import begin, crowd, operate, order, points, table, under_way


def run(club, line):
    result = program(club.path, *line.split())
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_swiss_played_on_paper_and_saved_for_a_spreadsheet(club, tmp_path):
    club.do("signup may5 secret4", "signup true secret4")
    run(club, "admin tournament brick Cup -format=swiss -rounds=1 alice bob carol")
    run(club, "admin withdraw cup carol")
    assert "Entered may5 and true in cup" in run(club, "admin enter cup bob may5 true may5")
    run(club, "admin start cup")
    run(club, "admin result cup may5 alice")
    run(club, "admin result --draw cup bob true")
    run(club, f"admin crosstable cup --csv {tmp_path / 'cup.csv'}")
    assert [*csv.reader((tmp_path / "cup.csv").read_text().splitlines())] == [
        ["Section", "Place", "Player", "Points", "Buchholz", "Games"],
        ["1", "1", "'may5", "1", "0", "beat alice (101)"],
        ["1", "2", "bob", "0.5", "0.5", "drew true (102)"],
        ["1", "2", "'true", "0.5", "0.5", "drew bob (102)"],
        ["1", "4", "alice", "0", "1", "lost to may5 (101)"],
    ]
    assert json.loads(run(club, "--json admin crosstable cup"))[0]["player"] == "may5"
    assert club.do("brick standings")["data"]["standings"] == []
    assert len(club.home.store.admin_log.acts()) == 6


def test_only_a_result_from_paper_or_an_unplayed_game_can_be_corrected(club):
    begin(club)
    club.play("a7 a8")
    club.do("trilbert resign 101 bob secret2")
    with pytest.raises(Refusal, match="finished their game on board 101"):
        operate(club, acts.record_result, "cup", ["bob", "alice"], False)
    with pytest.raises(Refusal, match="were not paired"):
        operate(club, acts.record_result, "cup", ["bob", "bob"], False)
    operate(club, acts.record_result, "cup", ["alice", "carol"], False)
    operate(club, admin.cancel, 103)
    for two in (["carol", "alice"], ["carol", "bob"]):
        assert "replaces" in operate(club, acts.record_result, "cup", two, False)
    assert points(club) == {"carol": 2, "alice": 1, "bob": 0}
    assert "First place goes to carol" in club.newest("bob").prose


def test_a_list_with_an_unknown_player_enters_nobody(club):
    club.do("trilbert tournament alice secret1 cup")
    with pytest.raises(Refusal, match="userid 2 of that list"):
        operate(club, acts.enter, "cup", ["alice", "nobody", "bob"])
    assert order(club) == []


def test_a_large_field_is_split_by_rating(club):
    club.do("trilbert challenge alice bob")
    club.play("a7 a8")
    club.do("trilbert resign 101 alice secret1", "trilbert tournament alice secret1 cup")
    operate(club, acts.enter, "cup", ["alice", *crowd(club, 9), "bob"])
    operate(club, acts.start, "cup")
    section = {row["userid"]: row["section"] for row in table(club)["standings"]}
    assert (section["bob"], section["alice"], len(table(club)["boards"])) == (1, 2, 15 + 10)


def end_first_round(club):
    """And leaves the next to be paired, as a process that is killed would."""
    with club.home.store.writing():
        admin.adjudicate(club.home.club(), 101, "bob")


def test_a_move_does_not_wait_for_a_round_that_another_process_is_pairing(club):
    begin(club, "-format=swiss")
    end_first_round(club)
    with (club.path / "pairing.lock").open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert not advance(club.home)
    assert table(club)["round"] == 1
    run(club, "tick")
    assert len(under_way(club)) == 1


def test_a_server_starts_a_round_that_was_left_due_exactly_once(club):
    begin(club, "-format=swiss")
    end_first_round(club)
    with Server(club.path):
        eventually(lambda: not club.home.store.tournaments.due(club.home.club().now))
        [game] = under_way(club)
        with club.home.store.writing():
            admin.cancel(club.home.club(), game["board"])
        eventually(lambda: table(club)["status"] == "finished")
    assert table(club)["boards"] == [101, 102]
    assert sum("round 2 of cup" in mail.subject for mail in club.new_mail()) == 3
