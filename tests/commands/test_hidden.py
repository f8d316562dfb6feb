"""Games with hands, bags and more than two players, as the server runs them."""

import hashlib
import random
import re
import secrets
import shutil

import pytest

from pbem.api import replies_to
from pbem.club.model import position as positions
from pbem.drawing import Figure
from pbem.drawing.render import to_svg
from pbem.games import load_game
from pbem.mail.outbound import pictures
from pbem.service.tick import tick
from pbem.settings import DAY
from tests.harness import PASSWORDS, ClubUnderTest

WITH_BAGS = pytest.mark.parametrize("name", ["tantrix", "tsuro", "kaliko"])


def mover_moves(club, name, chance, number=101):
    """The example in the mover's own mail, which Kaliko makes a real play."""
    userid = club.board(number, name)["to_move"]
    own = club.do(f"{name} showas {userid} {PASSWORDS[userid]} {number}")
    example = re.search(r"PASSWORD (\S+)#", own["text"])[1]
    move = example if name == "kaliko" else chance.choice(own["board"]["legal_moves"])
    return club.do(f"{name} move {number} {userid} {PASSWORDS[userid]} {move}")


def all_that_bob_can_get(club, name, guesses):
    bob = "101 bob secret2"
    lines = ["show 101", "show 101#-1", "showas bob secret2 101", "show alice", "games", "history"]
    lines += ["export 101", "audit 101", "preview 101", f"move {bob} undo", f"move {bob} propose"]
    for guess in guesses:
        lines += [f"preview 101 {guess}", f"if {bob} {guess} {guess}"]
        lines += [f"{verb} {bob} {guess}" for verb in ("submit", "queue", "move")]
    seen = []
    for line in lines:
        [reply] = replies_to(club.home, f"{name} {line}".split(), "")
        svgs = [to_svg(b.scene()) for b in reply.blocks if isinstance(b, Figure) and b.scene]
        seen.append((line, reply.as_json(), svgs))
    others = [mail for mail in club.new_mail() if "alice" not in mail.to]
    assert {mail.to for mail in others} == {"bob@example.org", "carol@example.org"}
    return seen + [
        (mail.text, mail.parts("image/png"), re.sub("cid:.*", "", mail.parts("text/html")[0]))
        for mail in others
    ]


@WITH_BAGS
def test_changing_only_what_is_hidden_changes_nothing_that_others_can_get(
    clock, club, name, monkeypatch, tmp_path
):
    game = load_game(name)
    club.do(f"{name} challenge alice bob", f"{name} subscribe 101 carol secret3")
    chance = random.Random(1)
    while len((board := club.board(game=name))["moves"]) < 2 or board["to_move"] != "alice":
        mover_moves(club, name, chance)
    guesses = club.do(f"{name} showas alice secret1 101")["board"]["legal_moves"][:3]
    club.new_mail()
    real_replay = positions.replay
    monkeypatch.setattr(secrets, "token_hex", lambda *_: "fixed")  # what previews make up
    obtained, hidden = [], []
    for deal in ("one", "another"):

        def replay(*given, deal=deal):
            position = real_replay(*given)
            hidden.append(game.redeal(position.state, 1, deal))
            return position._replace(state=hidden[-1])

        monkeypatch.setattr("pbem.club.model.loading.replay", replay)
        shutil.copytree(
            club.path, tmp_path / deal, ignore=shutil.ignore_patterns("maildir", "*-shm")
        )
        pictures._board_picture.cache_clear()  # the two deals share a log
        copy = ClubUnderTest(tmp_path / deal)
        with copy.home:
            obtained.append(all_that_bob_can_get(copy, name, guesses))
    assert hidden[0] != hidden[len(hidden) // 2]
    assert obtained[0] == obtained[1]


@pytest.mark.parametrize("name", ["tsuro", "kaliko"])
def test_a_hand_goes_only_to_its_players_addresses(club, name):
    club.do(f"{name} challenge alice bob")
    assert club.board(game=name)["legal_moves"] is None
    assert "Your tiles" in club.mail("alice", f"{name} showas alice secret1 101")[0].text
    for line in (
        "showas alice secret1 101",
        "move 101 alice secret1 zz",
        "move 101 alice secret1 propose",
    ):
        away = [m for m in club.mail("x@example.net", f"{name} {line}") if m.to == "x@example.net"]
        assert len(away) == 1
        assert "Your tiles" not in away[0].text
    assert "Your tiles" not in club.mail("alice", f"{name} move 101 alice wrong11 zz")[0].text


@WITH_BAGS
def test_a_three_player_game_with_a_leaver_is_audited_and_exported(club, name):
    club.do(*(f"change address {userid} {password}" for userid, password in PASSWORDS.items()))
    first = club.do(f"{name} challenge alice bob carol")["text"]
    [(seed,)] = club.rows("SELECT seed FROM boards")
    chance, texts = random.Random(2), [first]
    while len(club.rows("SELECT DISTINCT player FROM events")) < 3:
        texts.append(mover_moves(club, name, chance)["text"])
    assert (
        club.refusal(f"{name} export 101") == club.refusal(f"{name} audit 101") == "private_board"
    )
    result = club.do(f"{name} resign 101 bob secret2")
    assert club.refusal(f"{name} move 101 bob secret2 propose") == "game_over"
    while result["board"]["status"] == "active":
        texts.append(result["text"])
        assert result["board"]["to_move"] != "bob"
        result = mover_moves(club, name, chance)
    assert seed in result["text"]
    assert not any(seed in text for text in texts)
    digest = hashlib.sha256(seed.encode()).hexdigest()
    assert digest in first
    assert club.do(f"{name} audit 101 {digest}")["data"]["matches"]
    assert club.refusal(f"{name} audit 101 {digest[::-1]}") == "wrong_digest"
    assert (
        club.do(club.do(f"{name} export 101")["text"])["board"]["moves"] == result["board"]["moves"]
    )
    assert club.do(f"{name} standings")["data"]["standings"][-1]["userid"] == "bob"


def test_no_undo_past_a_revealed_tile(club):
    club.do("tantrix challenge alice bob")
    mover_moves(club, "tantrix", random.Random(0))
    assert "revealed" in club.shell("tantrix move 101 alice secret1 undo")["text"]


def test_the_daily_game(clock, club):
    club.do("knotris challenge -daily -tiles=1 alice", "knotris challenge -daily -tiles=1 bob")
    [(seed,)] = club.rows("SELECT DISTINCT seed FROM boards")
    club.do("knotris subscribe all carol secret3")
    again = "knotris challenge -daily -tiles=1 alice"
    assert club.refusal(again) == "limit"
    lines = ["knotris move 101 alice secret1 a1", again, "knotris move 103 alice secret1 a1"]
    ends = [club.do(line)["text"] for line in lines]
    assert "for practice" in " ".join(ends[1].split())
    assert [e["board"] for e in club.do("knotris standings")["data"]["standings"]] == [101]
    assert not any(seed in text for text in ends)
    assert not [mail for mail in club.new_mail() if "carol" in mail.to]
    for days in (0, 1):
        clock.tick(days * DAY)
        for line in ("show 101", "preview 101", "export 101", "preview new -daily"):
            assert club.refusal(f"knotris {line}") == "private_board"
        assert club.shell("knotris move 101 bob wrong11 a1")["board"] is None
    clock.tick(DAY)
    tick(club.home)
    assert club.board(102, "knotris")["status"] == "cancelled"
    assert seed in club.do("knotris show 101")["text"]


def test_a_solitaire_has_no_clock_and_a_table_of_solvers(club):
    assert "deadline" not in club.do("tantrixpuzzle challenge -puzzle=junior alice")["text"]
    club.do(
        f"tantrixpuzzle move 101 alice secret1 {club.do('tantrix solve junior')['data']['move']}"
    )
    [entry] = club.do("tantrixpuzzle standings")["data"]["standings"]
    assert (entry["category"], entry["userid"], entry["moves"]) == ("junior", "alice", 1)


def test_a_draw_is_only_for_those_who_are_still_in(club):
    club.do("tsuro challenge alice bob carol")
    club.play("m1 m20 m30", game="tsuro")
    club.do("tsuro resign 101 bob secret2")
    club.new_mail()
    club.do("tsuro move 101 alice secret1 propose")
    assert "bob@example.org" not in [mail.to for mail in club.new_mail()]
    club.do("tsuro move 101 carol secret3 accept")
    results = {
        e["userid"]: (e["drawn"], e["lost"]) for e in club.do("tsuro ratings")["data"]["standings"]
    }
    assert results == {"alice": (1, 0), "carol": (1, 0), "bob": (0, 1)}
