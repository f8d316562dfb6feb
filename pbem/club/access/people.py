"""Which players a viewer may know of."""

from collections.abc import Iterable

from pbem.club.access.viewer import Viewer
from pbem.club.context import Club
from pbem.errors import Code, Refusal, Remedy
from pbem.language.words import did_you_mean
from pbem.store.players import Player, PlayerStatus
from pbem.store.results import Best, Rating


def player_named(club: Club, userid: str) -> Player | None:
    """It tells only that the userid is taken. That may have a sentence's full stop after it."""
    players = club.store.players
    player = players.named(userid) or players.named(userid.removesuffix("."))
    return None if player and player.is_guest else player  # so nobody can name a guest


def find_player(club: Club, userid: str, which: str = "that userid") -> Player:
    if player := player_named(club, userid):
        return player
    alike = listed(Viewer(club), club.store.players.active_starting(userid[0]))
    hint = did_you_mean(userid, [player.userid for player in alike])
    remedy = Remedy("To see who plays here", "players") if club.sender and not hint else None
    raise Refusal(Code.UNKNOWN_PLAYER, f"No player has {which}.{hint}", "userid", remedy)


def _unlisted(viewer: Viewer) -> set[int]:
    """The members of closed groups, other than the viewer's own."""
    members = viewer.club.store.groups.closed_members()
    if not members or viewer.oversees:
        return set()
    return {player for player, group in members if group not in viewer.groups}


def listed(viewer: Viewer, players: Iterable[Player]) -> list[Player]:
    unlisted = _unlisted(viewer)
    return [player for player in players if player.id not in unlisted and not player.is_guest]


def listed_player(viewer: Viewer, userid: str) -> Player | None:
    player = player_named(viewer.club, userid)
    return player if player and listed(viewer, [player]) else None


def check_may_see_player(viewer: Viewer, player: Player) -> None:
    """Before their ratings and record are shown."""
    if player.id in _unlisted(viewer):
        raise Refusal(Code.NOT_ALLOWED, "That player's record is private to their group.")


def everyone(viewer: Viewer) -> list[Player]:
    """By userid, without those who have left."""
    players = listed(viewer, viewer.club.store.players.everyone())
    return [player for player in players if player.status != PlayerStatus.GONE]


def seen_since(viewer: Viewer, moment: int) -> list[tuple[Player, str | None]]:
    """The people who have been about, each with the day, the latest first."""
    store, unlisted = viewer.club.store, _unlisted(viewer)
    profiles = [p for p in store.profiles.seen_since(moment) if p.player not in unlisted]
    seen = [(store.players.get(profile.player), profile.seen_on) for profile in profiles]
    people = [(p, day) for p, day in seen if not (p.is_robot or p.is_guest)]
    return [(p, day) for p, day in people if p.status == PlayerStatus.ACTIVE]


def rated_players(viewer: Viewer, game: str, of_bots: bool) -> list[tuple[Player, Rating]]:
    """The best first."""
    store, unlisted = viewer.club.store, _unlisted(viewer)
    ratings = [rating for rating in store.results.ratings(game) if rating.player not in unlisted]
    rated = [(store.players.get(rating.player), rating) for rating in ratings]
    return [(p, r) for p, r in rated if p.status != PlayerStatus.GONE and p.is_bot == of_bots]


def best_games(viewer: Viewer, game: str) -> list[Best]:
    store = viewer.club.store
    unlisted = {store.players.get(player).userid for player in _unlisted(viewer)}
    return [best for best in store.results.bests(game) if best.userid not in unlisted]
