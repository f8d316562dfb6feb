"""Answers "my mail got no answer": each mail in and out, and what became of it."""

from typing import NamedTuple

from pbem.club import access
from pbem.club.clocks.local_time import timestamp
from pbem.club.context import Club
from pbem.club.letters.suppression import mailbox, mailbox_key
from pbem.errors import Code, Refusal
from pbem.language.kinds import read_address
from pbem.store.arrivals import Arrival
from pbem.store.mailboxes import Stopped
from pbem.store.outbox import Delivery, DeliveryState
from pbem.store.players import AddressState, Player

DONE = "done"
_LONGEST_OUTCOME = 200


class Entry(NamedTuple):
    at: int
    way: str
    address: str
    mail: str
    outcome: str


def note_command(club: Club, label: str, login: Player | None, error: Refusal | None) -> None:
    """In the command's own transaction. A refusal repeats no word that might be a password."""
    outcome = f"refused: {error}"[:_LONGEST_OUTCOME] if error else DONE
    if error and error.code == Code.NO_COMMAND:
        outcome = "it held no command; an unconfirmed address is told so only once a day"
    if club.sender:
        key = mailbox_key(club, club.sender)
        club.store.arrivals.add(Arrival(club.now, key, login and login.id, label, outcome))


def note_unanswered(club: Club, sender: str | None, why: str) -> None:
    if sender:
        with club.store.writing():
            club.store.arrivals.add(Arrival(club.now, mailbox_key(club, sender), None, "", why))


def entries(club: Club, who: str) -> list[Entry]:
    """For a userid or an address, oldest first, and then how each address stands now."""
    store, player = club.store, None
    if "@" not in who:
        player = access.find_player(club, who.lower())
        addresses = [address for address, _ in store.players.addresses(player)]
    elif address := read_address(who):
        addresses = [address]
    else:
        raise Refusal(Code.BAD_ADDRESS, "That is not an address that pbem can write to.")
    named = {mailbox_key(club, address): address for address in addresses}
    found = [
        Entry(a.at, "in", named.get(a.mailbox, "another address"), a.command or "-", a.outcome)
        for a in store.arrivals.of(list(named), player and player.id)
    ]
    found += [
        Entry(d.created_at, "out", named[d.mailbox], d.subject, _fate(club, d))
        for d in store.outbox.to_mailboxes(list(named))
    ]
    found.sort(key=lambda entry: entry.at)
    standings = [(address, _standing(club, address)) for address in addresses]
    if not found:
        standings.insert(0, ("-", "no mail in or out is on record"))
    if not addresses:
        standings.append(("-", "the account has no address, so it gets no mail"))
    return found + [Entry(club.now, "now", a, "-", text) for a, text in standings if text]


def in_words(found: list[Entry]) -> list[tuple[str, str, str]]:
    """Rows that fit a terminal. Addresses are named only if there are several."""
    is_one = len({entry.address for entry in found} - {"-"}) <= 1

    def words(entry: Entry) -> str:
        parts = ["-" if is_one else entry.address, entry.mail, entry.outcome]
        return " | ".join(part for part in parts if part != "-")

    return [(timestamp(entry.at), entry.way, words(entry)) for entry in found]


def _fate(club: Club, delivery: Delivery) -> str:
    when, why = timestamp(delivery.finished_at or club.now), delivery.last_error
    match delivery.state:
        case DeliveryState.SENT:
            return f"handed on at {when}"
        case DeliveryState.BOUNCED:
            return f"handed on at {when}, and bounced: {why}"
        case DeliveryState.FAILED:
            return f"given up at {when}: {why}"
        case DeliveryState.DROPPED:
            return f"not sent: {why}"
    if why:
        return f"waiting after {delivery.attempts} tries: {why}"
    if delivery.is_due(club.now):
        return "waiting for pbem serve or tick"
    return "waiting for a limit on sending, or behind an earlier mail about its board"


def _standing(club: Club, address: str) -> str:
    box, store = mailbox(club, address), club.store.players
    if box.stopped:
        if box.stopped == Stopped.BOUNCING:
            return "it has bounced too often, so it gets no mail until it sends a command"
        return "it has unsubscribed, so it gets no mail until it sends a reply or its password"
    states = {store.address_state(owner, address) for owner in store.owners(address)}
    if states == {AddressState.CLAIMED}:
        return "it gets no board mail until it is confirmed"
    if AddressState.CONFIRMED not in states:
        return "it is unconfirmed, so it gets only a few mails an hour"
    return ""
