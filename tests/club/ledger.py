"""What the rules allow each turn, worked out apart from the server's own clocks."""

from dataclasses import dataclass

from pbem.settings import DAY, HOUR

TICK = DAY
FOR_A_MOVE, TOTAL, INCREMENT = 9 * DAY, 10 * DAY, 3 * DAY
LONGEST_WARNING, CALM = 2 * DAY, 6 * HOUR
LONGEST_HOLD = TOURNAMENT_VACATION = 14 * DAY


@dataclass
class Turn:
    revision: int
    player: int
    began: int
    length: int
    in_tournament: bool
    given: int = 0  # by gifts and outages
    has_bounced: bool = False

    def latest_deadline(self, vacations, shown):
        """The bound on a turn. A reminder can come a tick late, and then gives its warning."""
        away = sum(
            max(0, min(ends_at, shown) - max(starts_at, self.began))
            for player, starts_at, ends_at in vacations
            if player == self.player
        )
        if self.in_tournament:
            away = min(away, TOURNAMENT_VACATION)
        held = LONGEST_HOLD if self.has_bounced else 0
        return self.began + max(self.length, LONGEST_WARNING) + TICK + self.given + away + held
