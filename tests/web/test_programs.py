"""Boards as JSON, and waiting for a turn. Every answer is held to /openapi.json."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from jsonschema import Draft202012Validator

from pbem.api import run
from pbem.games.registry import all_games
from pbem.store.listings import Listings
from tests.groups.classes import import_names
from tests.harness import eventually
from tests.web.test_keys import bearer, key_of


@pytest.fixture
def fetch(site, monkeypatch):
    monkeypatch.setattr("pbem.web.waiting._POLL_SECONDS", 0.02)
    spec = json.loads(site.visitor().get("/openapi.json"))
    spec["components"]["schemas"]["Board"]["additionalProperties"] = False  # none is left out

    def fetch(path, key=None, command=None, status=200):
        web, headers = site.visitor(), bearer(key) if key else {}
        answer = json.loads(web.get(path, command and command.encode(), **headers))
        assert web.status == status, answer
        [operation] = spec["paths"][re.sub("[0-9]+", "{number}", path.split("?")[0])].values()
        content = operation["responses"][str(status)]["content"][web.headers["Content-Type"]]
        Draft202012Validator(content["schema"] | {"components": spec["components"]}).validate(
            answer
        )
        return answer

    return fetch


@pytest.fixture
def polls(monkeypatch):
    """The players for whom the server has looked, at each poll."""
    seen, awaited = [], Listings.awaited
    monkeypatch.setattr(
        Listings, "awaited", lambda self, players: (awaited(self, players), seen.append(players))[0]
    )
    return seen


def test_a_program_can_move_in_every_game(club, fetch):
    key = key_of(club)
    for game in all_games():
        others = "bob" if 2 in game.players else ""
        number = club.do(f"{game.name} challenge alice {others}")["board"]["number"]
        before = fetch(f"/boards/{number}.json", key)
        after = fetch("/command?json", key, f"move {number} {before['legal_moves'][0]}")["board"]
        assert after["position"] != before["position"], game.name
        assert (after["hand"] is not None) == game.has_hands


def test_a_hand_is_for_its_owner_and_kaliko_lists_real_plays(club, fetch):
    club.do("kaliko challenge alice bob -forfeittime=30")
    club.rows("UPDATE boards SET seed = '39'")  # some deals have no opening play
    alice, bob = key_of(club), key_of(club, "bob")
    own, other, public = (fetch("/boards/101.json", key) for key in (alice, bob, None))
    assert (len(own["hand"]), public["hand"], other["legal_moves"]) == (7, None, None)
    assert not {t["number"] for t in own["hand"]} & {t["number"] for t in other["hand"]}
    assert ("," in own["legal_moves"][0], own["legal_moves_complete"]) == (True, False)
    assert (own["scores"], list(own["options"])) == ([0, 0], ["forfeittime"])
    assert fetch("/turns", alice) == {"boards": [own]}
    assert run("showas alice secret1 101", home=club.path)[0]["board"]["hand"] == own["hand"]


def test_only_the_position_as_it_stands_has_a_deadline(game):
    game.play("a7")

    def deadline(line):
        return run(line, home=game.path)[0]["board"]["deadline"]

    assert deadline("move 101 bob secret2 a1")
    assert deadline("show 101")
    assert [deadline("show 101#1"), deadline("preview 101 a2")] == [None, None]


def test_turns_waits_for_a_move_or_an_offer(game, fetch, polls):
    bob = key_of(game, "bob")
    assert fetch("/turns", bob) == fetch("/turns?wait=0.05", bob) == {"boards": []}

    def woken_by(line):
        with ThreadPoolExecutor(1) as thread:
            polls.clear()
            waiting = thread.submit(fetch, "/turns?wait=40", bob)
            eventually(lambda: polls[2:])
            assert not waiting.done()
            game.do(line)
            [board] = waiting.result()["boards"]
            return board

    assert woken_by("move 101 alice secret1 a7")["to_move"] == "bob"
    game.play("a1")
    offer = woken_by("move 101 alice secret1 propose")["offer"]
    assert offer == {"kind": "draw", "agreed": ["alice"]}


def test_a_key_that_is_revoked_while_it_waits_gets_nothing(game, fetch, polls):
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(fetch, "/turns?wait=40", key_of(game, "bob"), status=401)
        eventually(lambda: polls)
        game.do("key revoke bob secret2 bot", "move 101 alice secret1 a7")
        assert waiting.result()["error"]["code"] == "wrong_key"


def test_refusals(club, fetch):
    import_names(club, "7b", "Ann Lee", "Ben Okafor")
    club.configure(organisers=("alice",))
    club.do("brick pair alice secret1 otter heron")
    key = key_of(club)
    assert fetch("/boards/101.json", key, status=403)["error"]["code"] == "private_board"
    fetch("/boards/102.json", status=404)
    fetch("/boards/101.json", "wrong", status=401)
    fetch("/turns", status=401)
    fetch("/turns?wait=nan", key, status=400)
    fetch("/command?json", "wrong", "list", status=401)
    assert fetch("/command?json", key, "nonsense")["error"]["code"] == "unknown_command"
    assert fetch("/healthz")["ok"]
