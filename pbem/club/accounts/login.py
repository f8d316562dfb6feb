"""The ways in which a player proves who they are."""

from pbem.club import access
from pbem.club.accounts.passwords import PasswordChecker
from pbem.club.accounts.players import check_active
from pbem.club.actors import Visitor
from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.club.letters.suppression import mailbox_key
from pbem.club.proof import is_proven
from pbem.club.rates import Rate, limits_apply
from pbem.club.reply_tokens import ReplyToken
from pbem.errors import Code, Refusal, Remedy
from pbem.store.players import Player

_Counts = list[tuple[Rate, str]]  # each with its subject


def log_in(club: Club, checker: PasswordChecker, userid: str, password: str) -> Player:
    """Call it outside any transaction: it is slow, and a failure must be counted."""
    player = check_active(access.find_player(club, userid))
    access.check_may_log_in(club, player)
    if rate := full_count(club, player):
        raise _locked_out(rate, player.userid, player.userid)
    if checker.is_right(player, password, club.now):
        return player
    _count_failure(club, _counts(club, player))
    raise wrong_password(player)


def log_in_by_address(club: Club, checker: PasswordChecker, address: str, password: str) -> Player:
    """Short of the right password, neither the answer, its time nor any count shows whose the
    address is, or whether it is anyone's.
    """
    counts = _visitors_counts(club, mailbox_key(club, address))
    if rate := _first_full(club, counts):
        raise _locked_out(rate, "that address", "ADDRESS")
    player = access.account_at(club, address)
    if not (player and player.password_hash):
        checker.take_as_long(password)
    elif checker.is_right(player, password, club.now):
        access.check_may_log_in(club, player)
        return check_active(player)
    _count_failure(club, counts)
    raise Refusal(
        Code.WRONG_PASSWORD,
        "That address and password do not go together. If several accounts share the address,"
        " give your userid.",
        "password",
        Remedy("For the userid and a new password", "forgot ADDRESS"),
    )


def _locked_out(rate: Rate, whose: str, account: str) -> Refusal:
    return Refusal(
        Code.TOO_MANY_TRIES,
        f"There have been too many wrong passwords for {whose} (limits.{rate.setting}), so for an"
        " hour none is checked. A mailed code works at once, and so do moves by reply.",
        remedy=Remedy("For a code", f"forgot {account}"),
        on_page=f"There have been too many wrong passwords for {whose}, so for an hour none is"
        " checked. A mailed code works at once.",
    )


def _count_failure(club: Club, counts: _Counts) -> None:
    if counts:
        with club.store.writing():
            for rate, subject in counts:
                rate.tally(club, subject)


def _first_full(club: Club, counts: _Counts) -> Rate | None:
    return next((rate for rate, subject in counts if rate.full_until(club, subject)), None)


def full_count(club: Club, player: Player) -> Rate | None:
    """The limit that keeps this actor from trying the player's password."""
    return _first_full(club, _counts(club, player))


def _counts(club: Club, player: Player) -> _Counts:
    """Kept apart, so that others' guesses do not use up the player's. A new password ends all."""
    account = f"{player.id} {player.token_epoch}"
    if not limits_apply(club.settings, club.actor):
        return []
    if is_proven(club, player):
        return [(Rate.WRONG_PASSWORDS, f"{account} proven")]
    if isinstance(club.actor, Visitor):
        return _visitors_counts(club, account)
    side = "inside" if club.sender_is(player) else "outside"
    return [(Rate.WRONG_PASSWORDS, f"{account} {side}")]


def _visitors_counts(club: Club, account: str) -> _Counts:
    assert isinstance(club.actor, Visitor)
    client = keyed_digest(club.store, "client", club.actor.client, letters=16)
    return [(Rate.WRONG_PASSWORDS, f"{account} {client}"), (Rate.WRONG_WEB_PASSWORDS, account)]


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
