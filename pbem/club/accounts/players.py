"""Finding players, and opening accounts."""

from collections.abc import Sequence

from pbem.club.accounts import bans
from pbem.club.context import Club
from pbem.errors import Refusal
from pbem.language.words import did_you_mean
from pbem.store.codes import CodePurpose
from pbem.store.players import ROBOT, Player, PlayerStatus


def lookup(club: Club, userid: str) -> Player | None:
    """The userid may have the full stop of a sentence after it."""
    players = club.store.players
    return players.named(userid) or players.named(userid.removesuffix("."))


def find(club: Club, userid: str, which: str = "that userid") -> Player:
    if player := lookup(club, userid):
        return player
    hint = did_you_mean(userid, club.store.players.userids_starting(userid[0]))
    raise Refusal("unknown_player", f"No player has {which}.{hint}")


def seat_takers(club: Club, userids: Sequence[str]) -> list[Player]:
    """The players named in a challenge. A robot's account is made when it is first wanted."""
    store, seated = club.store.players, list[Player]()
    for number, userid in enumerate(userids, 1):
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
            seated.append(
                check_active(find(club, userid, f"the userid in place {number} of the list"))
            )
    return seated


def check_active(player: Player) -> Player:
    if player.status == PlayerStatus.GONE:
        raise Refusal("unknown_player", f"{player.userid} has left this server.")
    if player.status == PlayerStatus.SUSPENDED:
        raise Refusal("suspended", f"The operator has suspended {player.userid}'s account.")
    return player


def sign_up(club: Club, userid: str, password_hash: str | None) -> Player:
    if club.sender:
        bans.check_may_join(club, club.sender)
    check_free(club, userid)
    return club.store.players.add(userid, password_hash, club.now)


def check_free(club: Club, userid: str) -> None:
    if club.store.players.named(userid) or ROBOT.fullmatch(userid):
        raise Refusal("userid_taken", f"The userid {userid} is taken. Choose another.")


def set_password(club: Club, player: Player, password_hash: str | None) -> None:
    """This also revokes the player's reply tokens and reset codes."""
    club.store.players.set_password(player, password_hash)
    club.store.codes.revoke(player.id, CodePurpose.RESET)
