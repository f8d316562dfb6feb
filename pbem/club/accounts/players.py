"""Finding players, and opening accounts."""

from collections.abc import Sequence

from pbem.club import access
from pbem.club.accounts import bans
from pbem.club.context import Club
from pbem.errors import Code, Refusal, Remedy
from pbem.store.codes import CodePurpose
from pbem.store.players import ROBOT, Player, PlayerStatus

_MOST_USERIDS = 5  # each stays taken for good


def seat_takers(club: Club, userids: Sequence[str]) -> list[Player]:
    """The players named in a challenge. A robot's account is made when it is first wanted."""
    store, seated = club.store.players, list[Player]()
    for place, userid in enumerate(userids, 1):
        if ROBOT.fullmatch(userid.removesuffix(".")):
            level, taken = userid.split(".")[0], [player.userid for player in seated]
            free = (
                name
                for name in (level, *(f"{level}.{n}" for n in range(2, 9)))
                if name not in taken
            )
            userid = next(free, level)
            seated.append(store.named(userid) or store.add(userid, None, club.now))
        else:
            which = f"userid {place} of that list" if len(userids) > 2 else "one of those userids"
            seated.append(check_active(_opponent(club, userid, which)))
    return seated


def _opponent(club: Club, userid: str, which: str) -> Player:
    """It may be a misplaced password, so the refusal does not repeat it."""
    try:
        return access.find_player(club, userid, which)
    except Refusal as error:
        if club.sender and not club.store.players.owners(club.sender):
            remedy = Remedy("To open your own account", "signup USERID PASSWORD")
        else:
            remedy = Remedy("To see who is here", "players")
        raise Refusal(error.code, error.message, "opponents", remedy) from None


def find_open(club: Club, userid: str) -> Player:
    player = access.find_player(club, userid)
    if player.status == PlayerStatus.GONE or player.is_robot:
        raise Refusal(Code.UNKNOWN_PLAYER, f"{player.userid} is not an open account.")
    return player


def check_active(player: Player) -> Player:
    if player.status == PlayerStatus.GONE:
        raise Refusal(Code.UNKNOWN_PLAYER, f"{player.userid} has left this server.")
    if player.status == PlayerStatus.SUSPENDED:
        raise Refusal(Code.SUSPENDED, f"The operator has suspended {player.userid}'s account.")
    return player


def sign_up(club: Club, userid: str, password_hash: str | None) -> Player:
    if club.sender:
        bans.check_may_join(club, club.sender)
    check_free(club, userid)
    return club.store.players.add(userid, password_hash, club.now)


def is_free(club: Club, userid: str, taker: Player | None = None) -> bool:
    """A player may go back to a userid of their own."""
    holder = club.store.players.holder_of(userid)
    if holder is not None:
        return bool(taker and taker.id == holder and taker.userid != userid)
    return not ROBOT.fullmatch(userid) and (
        club.is_operator or not access.is_reserved(club, userid)
    )


def check_free(club: Club, userid: str, taker: Player | None = None) -> None:
    if not is_free(club, userid, taker):
        raise Refusal(Code.USERID_TAKEN, f"The userid {userid} is taken. Choose another.", "userid")


def check_renames_left(club: Club, player: Player) -> None:
    if club.store.players.times_renamed(player) >= _MOST_USERIDS:
        raise Refusal(
            Code.LIMIT, f"You have had {_MOST_USERIDS} other userids, so ask the server's operator."
        )


def rename(club: Club, player: Player, userid: str) -> None:
    check_free(club, userid, player)
    access.check_may_be_called(club, player, userid)
    club.store.players.rename(player, userid)


def set_password(club: Club, player: Player, password_hash: str | None) -> None:
    """This also revokes the player's reply tokens, reset codes, web logins and keys."""
    club.store.players.set_password(player, password_hash)
    club.store.logins.end_all(player.id)
    club.store.keys.revoke_all(player.id)
    club.store.codes.revoke(player.id, CodePurpose.RESET)
