"""Getting back into an account by a mailed code."""

from collections.abc import Sequence

from pbem.club import access
from pbem.club.accounts import addresses, bans, one_use_codes, password_mail, players
from pbem.club.context import Club
from pbem.club.letters import sending
from pbem.club.letters.letter import Letter, server_letter
from pbem.club.letters.links import web_link
from pbem.club.rates import Rate
from pbem.drawing import Block, Prose, Verbatim
from pbem.errors import Code, Refusal, Remedy
from pbem.language.words import listed
from pbem.settings import DAY, HOUR
from pbem.store.codes import CodePurpose, OneUseCode
from pbem.store.players import MAILABLE, AddressState, Player

_IGNORE = Prose("If you did not ask for this, ignore it. Nothing has changed.")


def mail_player(club: Club, player: Player) -> None:
    """To the addresses that get the player's mail. Refuses if it could not go now."""
    password_mail.check_reachable(club, player)
    if Rate.RESET_CODES.full_until(club, player.id):
        raise Refusal(
            Code.LIMIT, "Several codes have been sent in the last hour. Use one of those."
        )
    Rate.RESET_CODES.tally(club, player.id)
    first, *others = sending.mailable_addresses(club, player)
    password_mail.send(club, player, _letter(club, [player], None if others else first))


def mail_address(club: Club, address: str, named: Player | None = None) -> bool:
    """A code for each account there. Only that address may be told whether one went.

    For the same reason it is counted apart from the codes that are asked for by userid.
    """
    if named and not access.may_recover(club, named, address):
        return False
    accounts = access.accounts_to_recover(club, address)
    if named and named not in accounts:
        accounts.append(named)
    if not accounts or bans.is_banned(club, address):
        return False
    key = access.address_key(club, address)
    if named or not any(_gets_mail(club, player, address) for player in accounts):
        if not Rate.CODE_TO_CLAIMED.is_first(club, key):
            return False
    elif Rate.RESET_CODES.full_until(club, key):
        return False
    else:
        Rate.RESET_CODES.tally(club, key)
    sending.warn(club, address, _letter(club, accounts, address))
    return True


def _gets_mail(club: Club, player: Player, address: str) -> bool:
    return club.store.players.address_state(player, address) in MAILABLE


def _is_unproven(club: Club, player: Player) -> bool:
    held = club.store.players.addresses(player)
    return all(state != AddressState.CONFIRMED for _, state in held)


def _letter(club: Club, accounts: Sequence[Player], address: str | None) -> Letter:
    blocks = [block for player in accounts for block in _offer(club, player, address)]
    if accounts[1:]:
        userids = listed(player.userid for player in accounts)
        opening = Prose(f"These accounts have your address: {userids}.")
        return server_letter("reset codes for your accounts", opening, *blocks, _IGNORE)
    return server_letter(f"reset code for {accounts[0].userid}", *blocks, _IGNORE)


def _offer(club: Club, player: Player, address: str | None) -> list[Block]:
    lifetime = one_use_codes.LIFETIMES[CodePurpose.RESET]
    if address and not _gets_mail(club, player, address):
        lifetime = DAY  # until the next can be had
    text, _ = one_use_codes.issue(club, CodePurpose.RESET, player, address, lifetime=lifetime)
    blocks: list[Block] = [
        Prose(
            f"The code for {player.userid} is {text}, and it lasts {lifetime // HOUR} hours."
            " To set a new password by mail, send this with your choice as the last word:"
        ),
        Verbatim(f"    reset {player.userid} {text} NEW-PASSWORD"),
        *web_link(club, "Or set it here, or log in without one:", "/reset", code=text),
    ]
    if address and _is_unproven(club, player):
        warning = f"Use it only if {player.userid} is yours, since it confirms this address too."
        blocks.append(Prose(warning))
    return blocks


def find_code(club: Club, text: str, userid: str | None = None) -> tuple[OneUseCode, Player]:
    """With its player, who must be the one named if any is."""
    named = players.check_active(access.find_player(club, userid)) if userid else None
    if code := one_use_codes.typed(club, CodePurpose.RESET, text):
        player = players.check_active(one_use_codes.player_of(club, code))
        is_still_theirs = not code.address or access.may_recover(club, player, code.address)
        if is_still_theirs and (not named or named.id == player.id):
            return code, player
    remedy = Remedy("For a new one", f"forgot {named.userid}") if named else None
    raise Refusal(Code.BAD_CODE, "That code is wrong, used or out of date.", "code", remedy)


def use_code(club: Club, code: OneUseCode, player: Player) -> None:
    """Where that first confirms an address, whoever opened the account may have been someone
    else. So every other way into it ends: its password, logins, codes and other addresses.
    """
    club.store.codes.use(code)
    if code.address and _is_unproven(club, player):
        players.set_password(club, player, None)
        club.store.codes.revoke(player.id)
        addresses.keep_only(club, player, code.address)
