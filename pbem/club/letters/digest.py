"""The overview that a player can have each morning."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from pbem.club import access
from pbem.club.context import Club
from pbem.club.letters import sending
from pbem.club.letters.overview import entries_of, overview
from pbem.drawing import Prose
from pbem.store.players import PlayerStatus
from pbem.store.profiles import Profile

HOUR_OF_DAY = 7


def digest_day(club: Club, timezone: str) -> date:
    """The last day on which the hour has come."""
    now = datetime.fromtimestamp(club.now, ZoneInfo(timezone))
    return now.date() - timedelta(days=now.hour < HOUR_OF_DAY)


def is_new_day(club: Club, timezone: str, last: str | None) -> bool:
    """A day that lies further ahead than any time zone was written by a clock that was wrong."""
    if not last:
        return False
    ahead = date.fromisoformat(last) - digest_day(club, timezone)
    return ahead.days not in (0, 1, 2)


def is_due(club: Club, profile: Profile) -> bool:
    return is_new_day(club, profile.timezone, profile.digest_day)


def send_if_due(club: Club, player_id: int) -> None:
    profile, player = club.store.profiles.of(player_id), club.store.players.get(player_id)
    if not is_due(club, profile):
        return
    today, zone = digest_day(club, profile.timezone), ZoneInfo(profile.timezone)
    club.store.profiles.save(profile._replace(digest_day=today.isoformat()))
    live = access.select_boards(access.recipient(club, player), None, [player], "active")
    entries = entries_of(club, live, player, zone)
    if player.status == PlayerStatus.ACTIVE and any(entry["waits"] for entry in entries):
        letter = overview(club, player, entries, zone)
        stop = Prose("To stop this daily mail, reply with: digest off")
        sending.to_player(club, player, letter._replace(blocks=[*letter.blocks, stop]))
