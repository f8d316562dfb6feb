"""Today's pbem carries on from a home that a release has filled. Each test gets its own copy."""

import re
import shutil
import subprocess

import pytest

from tests.release import old_home, releases
from tests.release.club import Club
from tests.release.mails import reply, write
from tests.release.old_home import (
    BOB_TO_MOVE,
    COMMENT,
    CONDITIONAL,
    DRAW_OFFERED,
    NIM,
    QUEUED,
    SUBMITTED,
    UNDO_ASKED,
    UNSENT,
    everything_visible,
)

# `make upgrade` gives each release a process of its own.
_RELEASES = [pytest.param(c, marks=pytest.mark.xdist_group(c)) for c in releases.RELEASES]


@pytest.fixture(scope="module", params=_RELEASES)
def old(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    venv, games = releases.install(request.param, folder)
    kept = old_home.fill(Club(venv, folder / "home", PYTHONPATH=str(games)))
    kept.venv, kept.games = venv, games
    return kept


@pytest.fixture
def club(club, old):
    shutil.copytree(old.home, club.home, ignore=shutil.ignore_patterns("maildir"))
    club.environment["PYTHONPATH"] += f":{old.games}"
    return club


def without_additions(new, old):
    """Later versions may add fields to the JSON, and moves to a list that is not complete."""
    if isinstance(new, dict) and isinstance(old, dict):
        if new.get("legal_moves") and not new["legal_moves_complete"]:
            new = new | {"legal_moves": [m for m in new["legal_moves"] if m in old["legal_moves"]]}
        return {key: without_additions(new[key], old[key]) for key in new if key in old}
    if isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        return list(map(without_additions, new, old))
    return new


def under_marks(mail):
    quote = "".join(f"> {line}\n" for line in mail.text.splitlines())
    return f"On Monday, pbem@localhost wrote:\n{quote}"


def under_headers(mail):
    return (
        f"From: pbem@localhost\nSent: Monday\nTo: {mail.to}\nSubject: {mail.subject}\n\n{mail.text}"
    )


def bare(mail):
    """Only our own wording shows where this quote starts."""
    return mail.text


def test_the_old_home_has_both_kinds_of_board_of_every_game(old):
    boards = [board for line, board in old.visible.items() if " show " in line]
    games = {line.split()[0] for line in old.visible}
    assert {"trilbert", "knotris", "nim"} < games
    assert {board["game"] for board in boards if board["status"] == "finished"} == games
    assert {board["game"] for board in boards if board["status"] == "active"} == games
    assert any(" showas " in line for line in old.visible)


def test_every_board_hand_and_rating_is_the_same(club, old):
    assert without_additions(everything_visible(club), old.visible) == old.visible
    assert "replay" in club.pbem("check")


def test_the_old_backup_restores(club, old):
    club.do(f"trilbert move {BOB_TO_MOVE} bob secret2 a8")
    club.pbem("restore", shutil.copy(old.backup, club.home.parent))
    assert without_additions(everything_visible(club), old.visible) == old.visible


def test_nothing_migrates_under_the_old_server(club, old):
    def attempt(*words):
        words = [club.bin / "pbem", *words]
        return subprocess.run(words, env=club.environment, capture_output=True, text=True)

    released = Club(old.venv, club.home, PYTHONPATH=str(old.games))
    with released.serving() as server:
        club.pbem("backup")
        assert "boards replay" in attempt("doctor").stdout
        for words in (["list"], ["tick"], ["serve", "--smtp", "127.0.0.1:0"]):
            assert "restart it first" in attempt(*words).stderr
        server.send(reply(old.to_bob[BOB_TO_MOVE], "a8"))
    assert club.board(BOB_TO_MOVE)["moves"] == ["a7", "a8"]


def test_waiting_mail_is_delivered_whole(club, old):
    assert f"Trilbert Board {UNSENT} bob **" in [row["subject"] for row in old.outbox]
    with club.serving() as server:
        turn = club.mail_for("bob", f"Board {UNSENT} bob")
        [sheet] = club.mail_for("carol", "Brick sheet").parts("image/svg+xml")
        server.send(reply(turn, "a8"))
    assert turn.has_picture
    assert COMMENT in turn.text
    assert b"</svg>" in sheet
    assert club.board(UNSENT)["moves"] == ["a7", "a8"]


def test_waiting_searches_are_answered(club, old):
    assert not [row for row in old.outbox if re.search("count|solve", row["subject"])]
    club.pbem("tick")
    assert "Counted to 7." in club.mail_for("alice", "Tally count").text
    assert club.mail_for("alice", "Tantrix solve").has_picture


def test_plans_are_played(club):
    club.do(
        f"trilbert move {QUEUED} bob secret2 a8",
        f"trilbert move {CONDITIONAL} bob secret2 a8",
        f"trilbert confirm {SUBMITTED} bob secret2",
    )
    assert club.board(QUEUED)["moves"] == ["a7", "a8", "a1"]
    assert club.board(CONDITIONAL)["moves"] == ["a7", "a8", "b7"]
    assert club.board(SUBMITTED)["moves"] == ["a7", "a8"]


def test_offers_are_accepted_by_replying_to_old_mail(club, old):
    club.receive(reply(old.to_bob[DRAW_OFFERED], "accept"))
    club.receive(reply(old.to_bob[UNDO_ASKED], "accept"))
    drawn = club.board(DRAW_OFFERED)
    assert (drawn["status"], drawn["winners"]) == ("finished", [])
    assert club.board(UNDO_ASKED)["moves"] == []


@pytest.mark.parametrize("quoted", [under_marks, under_headers, bare])
def test_a_reply_to_old_mail_moves_and_passes_on_none_of_the_quote(club, old, quoted):
    turn = old.to_bob[BOB_TO_MOVE]
    assert COMMENT in turn.text
    with club.serving() as server:
        server.send(reply(turn, f"a8\n\nA new remark.\n\n{quoted(turn)}"))
        news = club.mail_for("alice", f"Board {BOB_TO_MOVE} alice")
    assert club.board(BOB_TO_MOVE)["moves"] == ["a7", "a8"]
    comment = re.search(r"(?s)bob says:\n(.*?)\n\n", news.text)[1]
    assert comment.strip(" |") == "A new remark."
    assert COMMENT not in news.text


def test_a_reply_to_an_old_position_is_refused(club, old):
    club.do(f"trilbert move {BOB_TO_MOVE} bob secret2 a8")
    club.receive(reply(old.first_turn, "a1"))
    club.mail_for("alice", f"Board {BOB_TO_MOVE} Error")
    assert club.board(BOB_TO_MOVE)["moves"] == ["a7", "a8"]


def test_a_mail_that_the_release_handled_is_not_handled_again(club, old):
    club.do(f"trilbert move {BOB_TO_MOVE} bob secret2 a8")
    club.new_mail()
    club.receive(old.handled)
    assert [mail for mail in club.new_mail() if str(BOB_TO_MOVE) in mail.subject] == []
    assert club.board(BOB_TO_MOVE)["moves"] == ["a7", "a8"]


def test_a_subscription_and_a_vacation_go_on(club):
    club.do(f"trilbert move {BOB_TO_MOVE} bob secret2 a8")
    assert "a8" in club.mail_for("carol", f"Board {BOB_TO_MOVE}").text
    assert club.do("vacation carol secret3")["data"]["on"]


@pytest.mark.parametrize("by_reply", [False, True])
def test_an_old_request_confirms_an_address(club, old, by_reply):
    command = re.search(r"(?m)^ +(verify \S+)$", old.confirmation.text)[1]
    club.receive(reply(old.confirmation, "yes") if by_reply else write("dave", command))
    number = club.do("trilbert challenge dave alice")["board"]["number"]
    # An address that somebody only named would get no board.
    assert "It is dave's turn." in club.mail_for("dave", f"Board {number}").text


def test_an_old_code_resets_a_password(club, old):
    command = re.search(r"reset carol \S+", old.reset.text)[0]
    club.receive(write("carol", f"{command} another3"))
    assert club.do("set carol another3")["ok"]


def test_an_old_invitation_starts_a_game(club, old):
    club.receive(reply(old.invitation, "yes erin"))
    assert "erin" in club.mail_for("alice", "New Trilbert Board").text


def test_an_old_login_ends_and_the_password_starts_another(club, old):
    with club.serving() as server:
        assert "Log out bob" not in server.page("/", old.cookies)
        assert "Log out bob" in server.log_in("bob", old.cookies)


def test_the_released_example_game_plays(club, old):
    club.receive(reply(old.to_bob[NIM], "3"))
    end = club.mail_for("alice", f"Nim Board {NIM}")
    assert "Game won by bob." in end.text
    assert end.has_picture
    assert "[oooo]" in club.pbem("help", "nim")
    assert len(club.do("nim challenge robot-easy alice")["board"]["moves"]) == 1


def upgrade_tally(club):
    folder = releases.HERE / "slow-game-upgraded"
    club.environment["PYTHONPATH"] = f"{folder}:{club.environment['PYTHONPATH']}"


def test_a_slow_verb_that_is_a_plain_function_runs_only_in_the_shell(club):
    assert "Counted to 5." in club.pbem("tally", "count", "5")
    club.receive(write("bob", "tally count 12"))
    assert "must update Tally" in club.mail_for("bob", "error").text


def test_an_upgraded_slow_verb_is_answered_or_refused(club):
    upgrade_tally(club)
    with club.serving() as server:
        server.send(write("bob", "tally count 12"))
        server.send(write("carol", "tally count sheep"))
        assert "Counted to 12." in club.mail_for("bob", "Tally count").text
        assert "Give one number" in club.mail_for("carol", "error").text


def test_an_upgraded_slow_verb_is_held_to_the_time_limit(club):
    upgrade_tally(club)
    club.environment |= {"TALLY_NEVER_ENDS": "yes", "PBEM_LIMITS_SEARCH_SECONDS": "1"}
    club.receive(write("bob", "tally count 12"))
    assert "limit of 1 second" in club.mail_for("bob", "no answer").text
