"""Opening, changing and closing an account."""

from collections.abc import Sequence

from pbem.club import access
from pbem.club.accounts import (
    addresses,
    closing,
    erasure,
    one_use_codes,
    password_mail,
    players,
    recovery,
)
from pbem.club.letters import sending
from pbem.club.letters.letter import server_letter
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command, unlisted
from pbem.drawing import Block, Prose, Verbatim, table
from pbem.errors import Code, Misunderstood, Refusal, Remedy
from pbem.language.table import Command
from pbem.language.words import listed
from pbem.store.codes import CodePurpose, OneUseCode
from pbem.store.players import BOT_ENDING, Address, AddressState, Player

_PUBLIC_PASSWORD = "A password cannot be your userid or your address."
_IS_A_BOT = Prose(
    f"A userid that ends in {BOT_ENDING} is a bot's, for good. It has standings of its own, and"
    " plays people only when they ask. If you are a person, sign up with another."
)
_MOST_CODES = 5  # in answer to one verify; the newest accounts come first


def _check_new_password(_: Command, userid: str, new_password: str) -> None:
    if new_password.lower() == userid:
        raise Misunderstood(Code.BAD_PASSWORD, _PUBLIC_PASSWORD, "new_password")


def _check_signup(command: Command, userid: str, new_password: str, addresses: list[str]) -> None:
    _check_new_password(command, userid, new_password)
    if new_password.lower() in map(str.lower, addresses):
        raise Misunderstood(Code.BAD_PASSWORD, _PUBLIC_PASSWORD, "new_password")


@command(
    "signup USERID NEW-PASSWORD [ADDRESS ...]",
    "Opens an account. By mail, the address is yours unless you name others.",
    "signup dave secret4 dave@example.org",
    also=["add"],
    writes=True,
    check=_check_signup,
)
def signup(call: Call, userid: str, addresses: list[str]) -> Reply:
    club = call.club
    if club.settings.signup != "open" and not club.is_operator:
        way = "a player for an invitation" if club.settings.signup == "invite" else "its operator"
        raise Refusal(Code.SIGNUP_CLOSED, f"This server takes no signups by mail. Ask {way}.")
    player = players.sign_up(club, userid, call.new_password_hash)
    welcome = [
        Prose(f"Welcome, {player.userid}. Your account is ready."),
        Prose("To play a robot, reply with: play trax. To play a friend, send: help tutorial"),
    ]
    if player.is_bot:
        welcome.append(_IS_A_BOT)
    return _set_addresses(call, player, addresses, f"welcome, {player.userid}", welcome)


@command(
    "change address USERID PASSWORD [ADDRESS ...]",
    "Replaces your addresses. By mail, with none named, the new one is where you write from.",
    "change address alice secret1 alice@example.net",
    writes=True,
)
def change_address(call: Call, addresses: list[str]) -> Reply:
    return _set_addresses(call, call.player, addresses, f"addresses of {call.player.userid}", [])


@command(
    "change userid USERID PASSWORD NEW-USERID",
    "Changes your userid, five times at most. Nobody else can take the old one. One that ends in"
    " -bot declares the account a bot, for good.",
    "change userid carol secret3 caro",
    writes=True,
)
def change_userid(call: Call, new_userid: str) -> Reply:
    club, player = call.club, call.player
    if call.viewer.groups or access.is_reserved(club, player.userid):
        raise Refusal(
            Code.NOT_ALLOWED, "Your userid was given to you, so ask the server's operator."
        )
    players.check_renames_left(club, player)
    if new_userid == (call.command.password or "").lower():
        raise Refusal(Code.BAD_PASSWORD, _PUBLIC_PASSWORD, "new_password")
    players.rename(club, player, new_userid)
    text = f"Your userid is now {new_userid}. Your games and any password are the same."
    declared = [_IS_A_BOT] if new_userid.endswith(BOT_ENDING) else []
    return say(f"your userid is now {new_userid}", Prose(text), *declared)


def _set_addresses(
    call: Call, player: Player, named: list[str], topic: str, opening: Sequence[Block]
) -> Reply:
    club, sender = call.club, call.club.sender
    given = named or ([sender] if sender else [])
    if (call.command.new_password or call.command.password or "").lower() in map(str.lower, given):
        raise Refusal(Code.BAD_PASSWORD, "A password cannot be your address.", "new_password")
    now = addresses.replace(club, player, given)
    letter = server_letter(topic, *opening, _describe(now))
    if sender and club.store.players.address_state(player, sender) == AddressState.SENDER:
        request = addresses.request_to_confirm(club, player, sender)
        letter = letter._replace(blocks=[*letter.blocks, *request.blocks], token=request.token)
    return Reply([letter])


def _describe(addresses: Sequence[Address]) -> Block:
    if not addresses:
        return Prose("The account has no address, so it gets no mail.")
    states = {
        AddressState.CONFIRMED: "confirmed",
        AddressState.SENDER: "gets a few mails an hour until it is confirmed",
        AddressState.CLAIMED: (
            "gets no mail until it is confirmed; it can send verify to get a code"
        ),
    }
    return table(((address, states[state]) for address, state in addresses), title="Addresses:")


@command(
    "verify [CODE]",
    "Confirms an address. Without a code, mails a new one to the address that asks.",
    "verify CODE",
    writes=True,
)
def verify(call: Call, code: str | None) -> Reply:
    club, sender = call.club, call.club.sender
    if code:
        return confirm_address(call, one_use_codes.typed(club, CodePurpose.VERIFY, code))
    if not sender and (player := call.viewer.reader):
        return _ask_again(call, player)
    unconfirmed = AddressState.SENDER, AddressState.CLAIMED
    waiting = club.store.players.owners_in(sender or "", *unconfirmed, most=_MOST_CODES)
    letters = [addresses.request_to_confirm(club, owner, sender or "") for owner in waiting]
    if not letters:
        raise Refusal(Code.NOTHING_TO_VERIFY, "No account is waiting for your address to confirm.")
    return Reply(letters)


def _ask_again(call: Call, player: Player) -> Reply:
    if not (waiting := addresses.unconfirmed_of(call.club, player)):
        raise Refusal(Code.NOTHING_TO_VERIFY, "No address of yours is waiting to be confirmed.")
    for address in waiting:
        addresses.ask_to_confirm(call.club, player, address)
    text = f"A new code has been asked for, for {listed(waiting)}."
    return say("new code asked for", Prose(text))


def confirm_address(call: Call, code: OneUseCode | None) -> Reply:
    store = call.club.store
    player = code and one_use_codes.player_of(call.club, code)
    if not (code and player and code.address and store.players.address_state(player, code.address)):
        raise Refusal(
            Code.BAD_CODE,
            "That code is wrong, used or out of date.",
            "code",
            remedy=Remedy("For a new one, from the address that is to be confirmed", "verify"),
        )
    store.codes.use(code)
    addresses.confirm(call.club, player, code.address)
    return say(
        "address confirmed", Prose(f"Thank you. The address is confirmed for {player.userid}.")
    )


@command(
    "change password USERID PASSWORD NEW-PASSWORD",
    "Changes your password. Your keys end, and replies to older mails stop counting as moves.",
    "change password alice secret1 secret9",
    writes=True,
    check=_check_new_password,
)
def change_password(call: Call) -> Reply:
    return _set_password(call, call.player)


def _set_password(call: Call, player: Player) -> Reply:
    players.set_password(call.club, player, call.new_password_hash)
    letter = password_mail.password_changed(call.club, player)
    return Reply([letter], mailed=sending.reaches_sender(call.club, player))


@command(
    "forgot USERID",
    "Mails a code for reset to the account's addresses.",
    "forgot alice",
    writes=True,
    is_discreet=True,
)
def forgot(call: Call, userid: str) -> Reply:
    club = call.club
    player = players.check_active(access.find_player(club, userid))
    named = addresses.unconfirmed_of(club, player)
    if named and not sending.mailable_addresses(club, player):
        for address in named:
            recovery.mail_address(club, address, player)
        text = (
            f"The address of {player.userid} was never confirmed, so it is mailed a code once a"
            " day at most. If none comes, ask your group's organiser or the server's operator."
        )
        return say("reset code asked for", Prose(text))
    recovery.mail_player(club, player)
    sent = say("reset code sent", Prose(f"A code is on its way to {player.userid}."))
    return sent._replace(mailed=sending.reaches_sender(club, player))


@command(
    "forgot ADDRESS",
    "Mails it the userids that have it, each with a code.",
    "forgot alice@example.org",
    writes=True,
    is_discreet=True,
)
def forgot_userid(call: Call, address: str) -> Reply:
    is_sent = recovery.mail_address(call.club, address)
    text = (
        "If an account has that address, its userid and a code are mailed there: a few times an"
        " hour at most, or once a day if the address was never confirmed."
    )
    is_to_sender = address.lower() == (call.club.sender or "").lower()
    return say("reset code asked for", Prose(text))._replace(mailed=is_sent and is_to_sender)


@command(
    "reset USERID CODE NEW-PASSWORD",
    "Sets a new password, with the code from forgot.",
    "reset alice CODE secret9",
    writes=True,
    check=_check_new_password,
)
def reset(call: Call, userid: str, code: str, new_password: str) -> Reply:
    issued, player = recovery.find_code(call.club, code, userid)
    if new_password == "NEW-PASSWORD":
        raise Refusal(
            Code.BAD_PASSWORD,
            "The last word must be a password of your own choice.",
            "new_password",
        )
    recovery.use_code(call.club, issued, player)
    return _set_password(call, player)


@command(
    "signoff USERID PASSWORD",
    "Closes the account: resigns its games, and erases its addresses, talk and notes."
    " Finished games stay.",
    "signoff carol secret3",
    also=["delete"],
    writes=True,
)
def signoff(call: Call) -> Reply:
    club, player = call.club, call.player
    resigned = closing.sign_off(club, player)
    blocks: list[Block] = [
        Prose(
            f"The account of {player.userid} is closed and its addresses are erased."
            f" Games resigned: {resigned}. Thank you for playing."
        )
    ]
    if copies := erasure.remaining_copies(club, [player]):
        club.store.admin_log.add(f"{player.userid} signed off.{copies}", club.now)
        in_general = Prose("Older backups of the server keep them until they are deleted.")
        blocks.append(Verbatim(copies.strip()) if club.is_operator else in_general)
    return say(f"goodbye, {player.userid}", *blocks)


def _log_out_everywhere(call: Call) -> Reply:
    call.club.store.logins.end_all(call.player.id)
    return Reply([])


LOG_OUT_EVERYWHERE = unlisted("logout USERID PASSWORD", _log_out_everywhere, writes=True)
