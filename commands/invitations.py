"""Bringing in a friend, and being left alone."""

from dataclasses import replace

from pbem.club import access
from pbem.club.accounts import addresses, bans, one_use_codes, passwordless, players
from pbem.club.boards import pairing
from pbem.club.letters import sending, suppression
from pbem.club.letters.letter import server_letter
from pbem.club.rates import Rate
from pbem.club.reply_tokens import Purpose, ReplyToken
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, say
from pbem.dispatch.table import command
from pbem.drawing import Prose
from pbem.errors import Code, Refusal
from pbem.games import load_game
from pbem.games.registry import AnyGame
from pbem.language.kinds import read_userid
from pbem.language.table import Body
from pbem.store.codes import CodePurpose, OneUseCode
from pbem.store.mailboxes import Stopped
from pbem.store.players import Player

# In a token's revision. Invitations without it asked for "yes NAME", and that name is still used.
WORDING = 1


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
        raise Refusal(Code.WRONG_PLAYER_COUNT, f"{game.title} is not a game for two.")
    if Rate.INVITATIONS_FROM.full_until(club, player.id):
        most = club.settings.limits.invitations_per_day
        raise Refusal(Code.LIMIT, f"A player may send {most} invitations a day.")
    # One answer for all of these, so that it tells nobody whose address this is.
    is_welcome = access.may_mail(club, player, address, has_words=bool(call.body))
    if not is_welcome or box.stopped or Rate.INVITATIONS_TO.full_until(club, box.key):
        raise Refusal(
            Code.LIMIT, "That address has been invited this month, or takes no mail from us."
        )
    Rate.INVITATIONS_FROM.tally(club, player.id)
    Rate.INVITATIONS_TO.tally(club, box.key)
    _, code = one_use_codes.issue(club, CodePurpose.INVITE, player, address, game.name)
    letter = server_letter(
        f"{player.userid} invites you to play {game.title}",
        Prose(f"{player.userid} invites you to a game of {game.title} by email. {game.summary}"),
        *filter(None, [call.player_input.block]),
        Prose("To play, just reply yes. You need no password."),
        Prose("If you would rather not, reply no or do nothing: there is no reminder."),
    )
    token = ReplyToken(Purpose.INVITE, str(code.id), revision=WORDING)
    sending.to_address(club, address, letter._replace(token=token))
    return say(
        "invitation sent",
        Prose("Your friend has been invited. Their yes starts the game."),
        *map(Prose, call.feedback),
    )


def _check_invitations_open(call: Call) -> None:
    if call.club.settings.signup == "closed":
        raise Refusal(Code.SIGNUP_CLOSED, "On this server only the operator makes accounts.")


def _answered(call: Call) -> tuple[OneUseCode, Player, AnyGame]:
    """The invitation, its sender and its game."""
    code = one_use_codes.answered(call.club, CodePurpose.INVITE)
    if not (code and code.game):
        raise Refusal(
            Code.BAD_CODE, "That invitation is used or out of date, or went to another address."
        )
    return code, one_use_codes.player_of(call.club, code), load_game(code.game)


def take_up_invitation(call: Call, words: list[str]) -> Reply:
    """`words` are the name that an older invitation asked for."""
    club, (code, host, game) = call.club, _answered(call)
    _check_invitations_open(call)
    players.check_active(host)
    club.store.codes.use(code)
    wanted = read_userid(words[0]) if len(words) == 1 else None
    known = [player for player in call.viewer.players if player != host]
    invited = next((player for player in known if wanted in (None, player.userid)), None)
    if invited:
        addresses.confirm(club, invited, code.address or "")
    else:
        invited = passwordless.open_account(club, wanted)
        greeting = server_letter(
            f"welcome, {invited.userid}", Prose(passwordless.greeting(invited))
        )
        sending.to_player(club, invited, greeting)
    call = replace(call, login=invited)
    return call.announced(pairing.begin(call.viewer, game, [host, invited], {}))


def decline_invitation(call: Call) -> Reply:
    code, host, game = _answered(call)
    call.club.store.codes.use(code)
    news = Prose(f"Your invitation to {code.address} to play {game.title} has been declined.")
    sending.to_player(call.club, host, server_letter("invitation declined", news))
    return say("invitation declined", Prose(f"That is fine. {host.userid} will be told."))


def ask_again(call: Call) -> Reply:
    """Only once, since they may not want our mail at all."""
    token, (_, host, game) = call.club.token, _answered(call)
    if not token or token.question:
        return Reply([], mailed=True)
    letter = server_letter(
        f"play {game.title} with {host.userid}?",
        Prose(f"A program reads this address, so your words have not reached {host.userid}."),
        Prose(f"Would you like to play {game.title} by email? Please reply with just yes or no."),
        Prose(game.summary),
    )
    return Reply([letter._replace(token=token._replace(revision=WORDING, question=1))])


@command(
    "unsubscribe",
    "By mail: stops all mail to your address, until you reply to one or send your password.",
    "unsubscribe",
    writes=True,
)
def unsubscribe(call: Call) -> Reply:
    club, token, sender = call.club, call.club.token, call.club.sender
    if not sender:
        raise Refusal(Code.MAIL_ONLY, "Send unsubscribe by mail, from the address that is to stop.")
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
    if token.purpose == Purpose.WELCOME:
        return key if token.subject == key else None
    if token.is_a_players:
        return key if any(str(owner.id) == token.subject for owner in owners) else None
    if token.purpose != Purpose.UNSUBSCRIBE:
        return key if one_use_codes.answered(club, CodePurpose[token.purpose.name]) else None
    # One mail goes to all a player's addresses, and its token names the first.
    siblings = [address for owner in owners for address in sending.mailable_addresses(club, owner)]
    named = token.subject in (suppression.mailbox_key(club, address) for address in siblings)
    return key if named else token.subject
