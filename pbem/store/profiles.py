"""Players' time zones and other choices, and when they were last about."""

from typing import NamedTuple

from pbem.store.rows import Statements


class Profile(NamedTuple):
    player: int
    timezone: str = "UTC"
    autovacation: bool = False
    digest_day: str | None = None
    seen_on: str | None = None
    puzzle_game: str | None = None
    puzzle_day: str | None = None


_SELECT = f"SELECT {', '.join(Profile._fields)} FROM profiles"


class Profiles(Statements):
    def of(self, player: int) -> Profile:
        return self._one(Profile, f"{_SELECT} WHERE player = ?", player) or Profile(player)

    def save(self, profile: Profile) -> None:
        self._replace("profiles", **profile._asdict())

    def erase(self, player: int) -> None:
        self._run("DELETE FROM profiles WHERE player = ?", player)

    def note_seen(self, player: int, now: int) -> None:
        sql = """INSERT INTO profiles (player, seen_on) VALUES (?, date(?, 'unixepoch'))
                 ON CONFLICT (player) DO UPDATE SET seen_on = excluded.seen_on
                 WHERE seen_on IS NOT excluded.seen_on"""
        self._run(sql, player, now)

    def seen_since(self, moment: int) -> list[Profile]:
        """The latest first."""
        sql = f"{_SELECT} WHERE seen_on >= date(?, 'unixepoch') ORDER BY seen_on DESC, player"
        return self._all(Profile, sql, moment)

    def with_morning_mail(self) -> list[Profile]:
        return self._all(Profile, f"{_SELECT} WHERE digest_day NOT NULL OR puzzle_day NOT NULL")
