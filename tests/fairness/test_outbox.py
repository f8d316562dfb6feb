"""Whose mail goes first, and whose is never crowded out."""

import re

from pbem.club.letters import sending
from pbem.club.letters.letter import server_letter
from pbem.drawing import Prose
from pbem.mail.inbound.message import Envelope
from pbem.mail.inbound.receiving import receive
from pbem.mail.outbound.delivery import deliver_due
from pbem.settings import DAY, HOUR
from tests.harness import write
from tests.mail.relays import plain_relay, running_relay

MOVE = "trilbert move 101 alice secret1 a7"


def arrive(club, sender, subject):
    """The mail is handled, and its answers stay in the outbox."""
    receive(club.home, write(sender, subject), Envelope())


def pile_up(club, addresses):
    with club.home.store.writing():
        for address in addresses:
            sending.to_address(club.home.club(), address, server_letter("pile", Prose("More.")))


def order_of_delivery(club):
    with running_relay(plain_relay(club)) as relay:
        deliver_due(club.home)
    return [(mail.to.partition("@")[0], mail.subject) for mail in relay.mails]


def test_turns_codes_and_confirmations_go_ahead_of_a_pile_of_answers(game):
    pile_up(game, ["carol@example.org"] * 200)
    arrive(game, "alice", MOVE)
    arrive(game, "carol", "forgot carol")
    arrive(game, "dave", "signup dave secret4")
    order = order_of_delivery(game)
    assert set(order[:3]) == {
        ("bob", "Trilbert Board 101 bob"),
        ("carol", "pbem: reset code for carol"),
        ("dave", "pbem: welcome, dave"),
    }
    assert ("alice", "Trilbert Board 101 bob") in order[3:5]
    assert len(order) == 204


def test_a_player_with_many_addresses_gets_one_share(club):
    addresses = [f"carol{number}@example.org" for number in range(5)]
    club.do(f"change address carol secret3 {' '.join(addresses)}")
    pile_up(club, addresses * 10 + ["bob@example.org"] * 3)
    readers = [reader for reader, _ in order_of_delivery(club)]
    assert readers[:6].count("bob") == 3


def test_many_turn_mails_to_one_player_do_not_hold_up_anothers(game):
    game.configure(rate_limits=False)
    game.do("set carol secret3 format text", "signup dave secret4")
    for _ in range(30):
        arrive(game, "carol", "trilbert challenge carol dave")
    arrive(game, "alice", MOVE)
    assert ("bob", "Trilbert Board 101 bob") in order_of_delivery(game)[:2]


def test_codes_for_made_up_addresses_share_one_turn(game):
    for number in range(20):
        arrive(game, f"x{number}@example.net", f"signup made{number} secret9")
    arrive(game, "alice", MOVE)
    assert ("bob", "Trilbert Board 101 bob") in order_of_delivery(game)[:2]


def test_a_turn_that_comes_during_a_long_round_overtakes_it(clock, game):
    pile_up(game, ["carol@example.org"] * 50)
    with running_relay(plain_relay(game)) as relay:
        moves = [MOVE]

        def move_once_it_has_begun():
            clock.tick(0.01)  # for each mail
            if relay.mails and moves:
                arrive(game, "alice", moves.pop())
            return False

        deliver_due(game.home, move_once_it_has_begun)
    assert [mail.to for mail in relay.mails].index("bob@example.org") < 10


def test_made_up_senders_do_not_cost_a_newcomer_their_confirmation(empty_club):
    empty_club.configure(limits={"unconfirmed_total_per_hour": 50})
    answers = [len(empty_club.mail(f"x{n}@example.net", "list")) for n in range(60)]
    assert answers == [1] * 50 + [0] * 10
    [welcome] = empty_club.mail("dave", "signup dave secret4")
    assert empty_club.reply(welcome, "yes")[0].subject == "pbem: address confirmed"


def test_past_a_flood_of_signups_a_confirmation_waits_and_is_not_dropped(empty_club, clock):
    empty_club.configure(limits={"confirmations_per_hour": 3})
    for number in range(3):
        empty_club.mail(f"x{number}@example.net", f"signup made{number} secret9")
    assert empty_club.mail("dave", "signup dave secret4") == []
    clock.tick(HOUR)
    [welcome] = empty_club.new_mail()
    assert empty_club.do(re.search(r"verify \w{14}", welcome.text)[0])


def test_made_up_senders_cannot_use_up_the_providers_quota(club, clock):
    club.configure(limits={"sent_per_day": 20, "player_percent": 100})
    asked = [club.mail(f"x{n}@example.net", "list") for n in range(30)]
    joined = [club.mail(f"y{n}@example.net", f"signup made{n} secret9") for n in range(7)]
    assert (sum(map(len, asked)), sum(map(len, joined))) == (5, 5)
    club.do(*["trilbert challenge alice bob"] * 5)
    assert len(club.new_mail()) == 10
    clock.tick(DAY)
    assert [mail.to for mail in club.new_mail()] == ["y5@example.net", "y6@example.net"]
