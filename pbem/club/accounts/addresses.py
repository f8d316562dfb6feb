"""A player's addresses, and confirming that they are the player's own."""

from collections.abc import Sequence

from pbem.club import access
from pbem.club.accounts import bans, one_use_codes
from pbem.club.context import Club
from pbem.club.letters import sending
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.letters.links import web_link
from pbem.club.letters.suppression import drop_unsent, mailbox_key
from pbem.club.rates import Rate
from pbem.club.reply_tokens import Purpose, ReplyToken
from pbem.drawing import Prose, Verbatim
from pbem.errors import Code, Refusal
from pbem.settings import Settings
from pbem.store.codes import CodePurpose
from pbem.store.erasures import TraceKind
from pbem.store.players import Address, AddressState, Player

MOST_ADDRESSES = 5


def replace(
    club: Club, player: Player, given: Sequence[str], are_vouched_for: bool = False
) -> list[Address]:
    """Each new address that is not the sender's is asked to confirm."""
    wanted = list({address.lower(): address for address in given}.values())
    if len(wanted) > MOST_ADDRESSES:
        raise Refusal(
            Code.BAD_ADDRESS, f"An account has at most {MOST_ADDRESSES} addresses.", "addresses"
        )
    for address in wanted:
        check_not_ours(club, address)
        if not club.store.players.address_state(player, address):
            bans.check_may_join(club, address)
    addresses = [
        Address(each, AddressState.CONFIRMED if are_vouched_for else _state(club, player, each))
        for each in wanted
    ]
    before = {address.lower() for address, _ in club.store.players.addresses(player)}
    _set(club, player, addresses)
    # One may have gone to an address that is now dropped.
    club.store.codes.revoke(player.id, CodePurpose.RESET)
    for address, state in addresses:
        if state == AddressState.CLAIMED and address.lower() not in before:
            ask_to_confirm(club, player, address)
    return addresses


def ask_to_confirm(club: Club, player: Player, address: str) -> None:
    """The mail names the player, so one whom they may not reach must ask for it with verify.

    The player is not told whether it went, since that would show what we know of the address.
    """
    key = access.address_key(club, address)
    has_room = not Rate.REQUESTS_TO_CONFIRM.full_until(club, key)
    if has_room and access.may_mail(club, player, address):
        Rate.REQUESTS_TO_CONFIRM.tally(club, key)
        sending.to_address(club, address, request_to_confirm(club, player, address), player)


def unconfirmed_of(club: Club, player: Player) -> list[str]:
    held = club.store.players.addresses(player)
    return [address for address, state in held if state != AddressState.CONFIRMED]


def keep_only(club: Club, player: Player, address: str) -> None:
    """And confirms it."""
    _set(club, player, [Address(address, AddressState.CLAIMED)])
    confirm(club, player, address)


def _set(club: Club, player: Player, addresses: list[Address]) -> None:
    players, kept = club.store.players, {address.lower() for address, _ in addresses}
    for address, state in players.addresses(player):
        if address.lower() not in kept:
            key = access.address_key(club, address)
            players.add_former_address(player, key, state == AddressState.CONFIRMED)
    players.set_addresses(player, addresses)


def is_ours(settings: Settings, address: str) -> bool:
    """The server's own address, with or without a `+` part."""
    local, _, domain = address.lower().rpartition("@")
    return f"{local.partition('+')[0]}@{domain}" == settings.address.lower()


def check_not_ours(club: Club, address: str) -> None:
    if is_ours(club.settings, address):
        raise Refusal(Code.BAD_ADDRESS, "That is the server's own address.", "addresses")


def _state(club: Club, player: Player, address: str) -> AddressState:
    known = club.store.players.address_state(player, address)
    if club.is_operator or known == AddressState.CONFIRMED:
        return AddressState.CONFIRMED
    is_sender = address.lower() == (club.sender or "").lower()
    # A forged From must not open a way to someone whom the player may not reach.
    if is_sender and (club.sender_is_authenticated or access.may_mail(club, player, address)):
        return AddressState.SENDER
    return known or AddressState.CLAIMED


def request_to_confirm(club: Club, player: Player, address: str) -> Letter:
    text, code = one_use_codes.issue(club, CodePurpose.VERIFY, player, address)
    letter = server_letter(
        f"confirm your address for {player.userid}",
        Prose(
            f"This address has been given for the player {player.userid} on the games server at"
            f" {club.settings.address}. To confirm it, reply to this mail with the word yes,"
            " or send:"
        ),
        Verbatim(f"    verify {text}"),
        *web_link(club, "Or confirm it on this page:", "/confirm", code=text),
        Prose("If you know nothing of this, there is nothing that you need to do."),
    )
    return letter._replace(token=ReplyToken(Purpose.VERIFY, str(code.id)))


def confirm(club: Club, player: Player, address: str) -> None:
    if club.store.players.confirm(player, address):
        Rate.REQUESTS_TO_CONFIRM.reset(club, access.address_key(club, address))
        club.store.outbox.wake_mailbox(mailbox_key(club, address))  # mails held by the limits


def confirm_by_token(club: Club, player: Player, address: str) -> None:
    """A token shows that our mail got there only if it can have gone nowhere else."""
    players = club.store.players
    if players.address_state(player, address) == AddressState.SENDER:
        is_alone = len(sending.mailable_addresses(club, player)) == 1
        if club.sender_is_authenticated or (is_alone and not players.former_addresses(player)):
            confirm(club, player, address)


def is_proven_sender(club: Club, login: Player | None) -> bool:
    """Whether the mail in hand is known to come from whoever reads its From address."""
    address, token = club.sender or "", club.token
    if club.sender_is_authenticated:
        return True
    if token and token.is_a_players:
        login = login or club.store.players.get(int(token.subject))
    elif token and token.purpose in (Purpose.UNSUBSCRIBE, Purpose.WELCOME):
        if token.subject == mailbox_key(club, address):
            return True
    elif token and one_use_codes.answered(club, CodePurpose[token.purpose.name]):
        return True
    state = login and club.store.players.address_state(login, address)
    return state == AddressState.CONFIRMED


def erase(club: Club, player: Player) -> None:
    players = club.store.players
    addresses = players.addresses(player)
    _set(club, player, [])
    club.store.codes.revoke(player.id)
    for address, _ in addresses:
        club.store.erasures.add(TraceKind.ADDRESS, address)
        if not players.owners(address):
            drop_unsent(club, mailbox_key(club, address), "signed off")
