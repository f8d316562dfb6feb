"""Bringing in a friend, and being left alone."""

from dataclasses import replace

from pbem.club import access
from pbem.club.accounts import addresses, bans, one_use_codes, players
from pbem.club.accounts.limits import INVITATIONS_FROM, INVITATIONS_TO
from pbem.club.boards import pairing
from pbem.club.letters import sending, suppression
from pbem.club.letters.letter import server_letter
from pbem.club.reply_tokens import Purpose, ReplyToken
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Prose, Verbatim
from pbem.errors import Refusal
from pbem.games import load_game
from pbem.games.registry import AnyGame
from pbem.language.kinds import KINDS, read_userid
from pbem.language.table import Body
from pbem.store.codes import CodePurpose
from pbem.store.mailboxes import Stopped
from pbem.store.players import Address, AddressState

_NOT_NAMES = ("name", "please", "thanks", "indeed", "sure")


@command(
    "invite USERID PASSWORD GAME ADDRESS",
    "Sends a friend one mail, with the body as a comment. Their reply makes an account and"
    " starts the game.",
    "invite alice secret1 trilbert friend@example.org",
    writes=True,
    body=Body.COMMENT,
)
def invite(call: Call, game: AnyGame, address: str) -> Reply:
    club, player = call.club, call.player
    box = suppression.mailbox(club, address)
    _check_invitations_open(call)
    access.check_may_invite(club, player)
    addresses.check_not_ours(club, address)
    bans.check_may_join(club, address)
    if 2 not in game.players:
        raise Refusal("wrong_player_count", f"{game.title} is not a game for two.")
    if INVITATIONS_FROM.full_until(club, player.id):
        most = club.settings.limits.invitations_per_day
        raise Refusal("limit", f"A player may send {most} invitations a day.")
    # One answer for all of these, so that it tells nobody whose address this is.
    is_welcome = access.takes_invitation(club, address, player, has_words=bool(call.body))
    if not is_welcome or box.stopped or INVITATIONS_TO.full_until(club, box.key):
        raise Refusal(
            "limit", "That address has been invited this month, or takes no mail from us."
        )
    INVITATIONS_FROM.tally(club, player.id)
    INVITATIONS_TO.tally(club, box.key)
    _, code = one_use_codes.issue(club, CodePurpose.INVITE, player, address, game.name)
    letter = server_letter(
        f"{player.userid} invites you to play {game.title}",
        Prose(f"{player.userid} invites you to a game of {game.title} by email. {game.summary}"),
        *filter(None, [call.remarks.block]),
        Prose("To play, reply with the word yes and a name to play under, like this:"),
        Verbatim("    yes NAME"),
        Prose("You need no password. If you would rather not, do nothing: there is no reminder."),
    )
    sending.to_address(
        club, address, letter._replace(token=ReplyToken(Purpose.INVITE, str(code.id)))
    )
    return say(
        "invitation sent",
        Prose("Your friend has been invited. Their yes starts the game."),
        *map(Prose, call.asides),
    )


def _check_invitations_open(call: Call) -> None:
    if call.club.settings.signup == "closed":
        raise Refusal("signup_closed", "On this server only the operator makes accounts.")


def take_up_invitation(call: Call, words: list[str]) -> Reply:
    """The reply `yes USERID`."""
    club, store = call.club, call.club.store
    code = one_use_codes.answered(club, CodePurpose.INVITE)
    if not (code and code.address and code.game):
        raise Refusal(
            "bad_code", "That invitation is used or out of date, or went to another address."
        )
    _check_invitations_open(call)
    host = players.check_active(one_use_codes.player_of(club, code))
    userid = read_userid(words[0]) if len(words) == 1 else None
    guest = access.player_named(club, userid) if userid else None
    if not userid or userid in _NOT_NAMES or guest == host or (guest and not club.sender_is(guest)):
        problem = f"The name {guest.userid} is taken." if guest else KINDS["USERID"].rule
        error = Refusal(
            "bad_userid", f"To play, reply with yes and a name of your choice. {problem}"
        )
        letter = server_letter("choose a name", Prose(error.message))
        return Reply([letter._replace(token=club.token)], error=error)
    store.codes.use(code)
    if not guest:
        guest = players.sign_up(club, userid, None)
        store.players.set_addresses(guest, [Address(code.address, AddressState.SENDER)])
        welcome = server_letter(
            f"welcome, {userid}",
            Prose(f"Welcome, {userid}. You move by replying to the mails that show the board."),
            Prose(f"Other commands need a password. When you want one, send: forgot {userid}"),
        )
        sending.to_player(club, guest, welcome)
    addresses.confirm(club, players.check_active(guest), code.address)
    call = replace(call, login=guest)
    return call.announced(pairing.begin(call.viewer, load_game(code.game), [host, guest], {}))


@command(
    "unsubscribe",
    "By mail: stops all mail to your address, until you reply to one or send your password.",
    "unsubscribe",
    writes=True,
)
def unsubscribe(call: Call) -> Reply:
    club, token, sender = call.club, call.club.token, call.club.sender
    if not sender:
        raise Refusal("mail_only", "Send unsubscribe by mail, from the address that is to stop.")
    key = suppression.mailbox_key(club, sender)
    stopping = _address_to_stop(call, token, sender) if token else None
    if not stopping:  # anyone can forge a From
        letter = server_letter(
            "stop all mail?",
            Prose("To stop all mail to this address, reply to this mail with the word yes."),
            Prose("Your games go on. To start the mail again, reply to this mail with: help"),
        )
        return Reply([letter._replace(token=ReplyToken(Purpose.UNSUBSCRIBE, key))])
    suppression.stop(club, stopping, Stopped.UNSUBSCRIBED)
    return Reply([], mailed=True)


def _address_to_stop(call: Call, token: ReplyToken, sender: str) -> str | None:
    """The key of the mailbox that the token proves to be the sender's."""
    club, store = call.club, call.club.store
    key, owners = suppression.mailbox_key(club, sender), store.players.owners(sender)
    if token.purpose == Purpose.BOARD:
        return key if any(str(owner.id) == token.subject for owner in owners) else None
    if token.purpose != Purpose.UNSUBSCRIBE:
        return key if one_use_codes.answered(club, CodePurpose[token.purpose.name]) else None
    # One mail goes to all a player's addresses, and its token names the first.
    siblings = [address for owner in owners for address in sending.mailable_addresses(club, owner)]
    named = token.subject in (suppression.mailbox_key(club, address) for address in siblings)
    return key if named else token.subject
