"""The ways in which a player proves who they are."""

from pbem.club import access
from pbem.club.accounts.passwords import PasswordChecker
from pbem.club.accounts.players import check_active
from pbem.club.actors import Visitor
from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.club.proof import is_proven
from pbem.club.rates import Rate, limits_apply
from pbem.club.reply_tokens import ReplyToken
from pbem.errors import Code, Refusal, Remedy
from pbem.store.players import Player


def log_in(club: Club, checker: PasswordChecker, userid: str, password: str) -> Player:
    """Call it outside any transaction: it is slow, and a failure must be counted."""
    player = check_active(access.find_player(club, userid))
    if rate := full_count(club, player):
        raise Refusal(
            Code.TOO_MANY_TRIES,
            f"There have been too many wrong passwords for {player.userid} (limits.{rate.setting}),"
            " so this one was not checked. Try again in an hour. Moves by reply still work.",
            remedy=Remedy("For a new password", f"forgot {player.userid}"),
        )
    if checker.is_right(player, password, club.now):
        return player
    if counts := _counts(club, player):
        with club.store.writing():
            for rate, subject in counts:
                rate.tally(club, subject)
    raise wrong_password(player)


def full_count(club: Club, player: Player) -> Rate | None:
    """The limit that keeps this actor from trying the player's password."""
    return next((r for r, subject in _counts(club, player) if r.full_until(club, subject)), None)


def _counts(club: Club, player: Player) -> list[tuple[Rate, str]]:
    """Kept apart, so that others' guesses do not use up the player's. A new password ends all."""
    account = f"{player.id} {player.token_epoch}"
    if not limits_apply(club.settings, club.actor):
        return []
    if is_proven(club, player):
        return [(Rate.WRONG_PASSWORDS, f"{account} proven")]
    if isinstance(club.actor, Visitor):
        client = keyed_digest(club.store, "client", club.actor.client, letters=16)
        return [(Rate.WRONG_PASSWORDS, f"{account} {client}"), (Rate.WRONG_WEB_PASSWORDS, account)]
    side = "inside" if club.sender_is(player) else "outside"
    return [(Rate.WRONG_PASSWORDS, f"{account} {side}")]


def wrong_password(player: Player) -> Refusal:
    problem = "That is not the password of" if player.password_hash else "No password is set for"
    return Refusal(
        Code.WRONG_PASSWORD,
        f"{problem} {player.userid}. Passwords keep their capitals.",
        "password",
        Remedy("For a new one", f"forgot {player.userid}"),
    )


def log_in_by_token(club: Club, token: ReplyToken) -> Player:
    assert token.is_a_players
    player = club.store.players.get(int(token.subject))
    if not club.sender_is(player):
        raise Refusal(
            Code.WRONG_ADDRESS,
            "A reply counts only from an address of the player to whom the mail was sent."
            " Reply from there, or write the whole command with your password.",
        )
    return check_active(player)
