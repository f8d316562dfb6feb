"""Who gets what of a provider's daily quota."""

import pytest

from pbem.settings import DAY, HOUR
from tests.mail.failures import problems_of, run_for

SET = "set carol secret3 copies on\n"


@pytest.fixture
def game(clock, game):
    """Half of 100 is the reserve, and a player's share of the rest is 10."""
    game.configure(limits={"sent_per_day": 100})
    return game


def readers(mails):
    return [mail.to.partition("@")[0] for mail in mails]


def move(club, userid, password, cell):
    return readers(club.mail(userid, f"trilbert move 101 {userid} {password} {cell}"))


def test_one_players_commands_stop_nobodys_mail(game, clock):
    mails = game.mail("carol", "", SET * 100) + game.mail("carol", "", SET * 20)
    assert len(mails) == 11
    assert [mail.subject for mail in mails].count("pbem: no more answers today") == 1
    assert sorted(move(game, "alice", "secret1", "a7")) == ["alice", "bob"]
    assert (readers(game.mail("bob", "list")), problems_of(game)) == (["bob"], [])
    assert "carol" in readers(game.mail("carol", "forgot carol"))
    clock.tick(DAY)
    assert len(game.mail("carol", "", SET)) == 1


def test_the_results_of_multiple_are_in_the_same_share(game):
    game.mail("carol", "", SET * 11)
    assert game.mail("carol", "multiple", SET) == []


def test_nobody_can_spend_anothers_share(game):
    for _ in range(12):
        game.mail("bob", "list")  # which anyone can forge
        game.mail("carol", "message carol secret3 bob", "Hello there, Bob.")
    assert len(game.mail("bob", "set bob secret2")) == 1


def test_answers_wait_when_only_the_reserve_is_left_and_hold_up_no_turn(game, clock):
    game.configure(limits={"sent_per_day": 20, "player_percent": 100})
    assert len(game.mail("carol", "", SET * 10)) == 10
    assert game.mail("bob", "trilbert show 101") == []
    assert (move(game, "alice", "secret1", "a7"), problems_of(game)) == (["bob"], ["quota"])
    clock.tick(DAY)
    assert readers(game.new_mail()) == ["bob"]


def test_own_copies_are_dropped_first(game):
    game.configure(limits={"sent_per_day": 20, "player_percent": 100})
    game.mail("carol", "", SET * 5)
    assert move(game, "alice", "secret1", "a7") == ["bob"]
    assert readers(game.mail("bob", "trilbert move 101 bob secret2 z99")) == ["bob"]
    assert sorted(readers(game.mail("bob", "trilbert resign 101 bob secret2"))) == ["alice", "bob"]


def test_chat_to_the_player_on_turn_neither_uses_the_reserve_nor_stops_their_clock(game, clock):
    game.do("set bob secret2 copies off")
    chat = "trilbert chat 101 bob secret2"
    assert sum(len(game.mail("bob", chat, f"Well, number {n}?")) for n in range(15)) == 11
    assert game.home.store.outbox.boards_not_yet_told() == []
    assert "bob" in move(game, "alice", "secret1", "a7")


def test_the_end_of_the_quota_is_for_those_who_have_had_little(game):
    game.configure(limits={"sent_per_day": 10, "player_percent": 40})
    game.do("set carol secret3 format text")
    for _ in range(12):
        game.do("trilbert challenge carol robot")
    assert len(game.new_mail()) == 8
    assert move(game, "alice", "secret1", "a7") == ["bob"]


def test_the_host_hears_of_it_although_only_the_reserve_is_left(game, clock):
    game.configure(contact="host@example.net", limits={"sent_per_day": 20, "player_percent": 100})
    game.mail("carol", "", SET * 10)
    game.mail("bob", "list")
    clock.tick(HOUR)
    run_for(game, clock, 1, step=1)
    assert [mail.subject for mail in game.new_mail()] == ["pbem: a problem with quota"]
