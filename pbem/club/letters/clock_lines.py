"""What a board's letter says about time."""

from datetime import tzinfo

from pbem.club.clocks import turn_clock
from pbem.club.clocks.local_time import duration, moment
from pbem.club.context import Club
from pbem.club.model.position import Position
from pbem.settings import MINUTE


def clock_lines(club: Club, position: Position, zone: tzinfo) -> list[str]:
    board, mover, lines = position.board, position.mover, list[str]()
    vacations = club.store.clocks.vacations_on(board.number, club.now)
    if mover and (deadline := turn_clock.deadline(club, board)):
        is_away = any(v.player == mover.id and v.starts_at <= club.now for v in vacations)
        away = f" ({mover.userid} is on vacation)" * is_away
        lines.append(f"The deadline for this move is {moment(deadline, zone)}{away}.")
    if "totaltime" in board.options:
        people = [player for player in position.still_playing if not player.is_robot]
        times = [turn_clock.total_left(club, board, player.id) or 0 for player in people]
        # To the nearest minute, so that a clock that has just started shows its full time.
        left = [
            f"{p.userid} {duration(t + MINUTE // 2)}" for p, t in zip(people, times, strict=True)
        ]
        lines += [f"Time left: {', '.join(left)}."] if left else []
    for player, starts_at, ends_at in vacations:
        since = f"will be on vacation from {moment(starts_at, zone)}"
        state = since if starts_at > club.now else "is on vacation"
        lines.append(f"{position.players[player].userid} {state} until {moment(ends_at, zone)}.")
    return lines
