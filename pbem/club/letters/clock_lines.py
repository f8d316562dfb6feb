"""What a board's letter says about time."""

from datetime import tzinfo

from pbem.club.clocks import turn_clock
from pbem.club.clocks.local_time import duration, moment
from pbem.club.context import Club
from pbem.club.model.position import Position


def clock_lines(club: Club, position: Position, zone: tzinfo) -> list[str]:
    board, mover, lines = position.board, position.mover, list[str]()
    vacations = club.store.clocks.vacations_on(board.number, club.now)
    if mover and (deadline := turn_clock.deadline(club, board)):
        is_away = vacations and turn_clock.is_on_vacation(club, board)
        away = f" ({mover.userid} is on vacation)" if is_away else ""
        lines.append(f"The deadline for this move is {moment(deadline, zone)}{away}.")
    if "totaltime" in board.options:
        left = [
            f"{player.userid} {duration(turn_clock.total_left(club, board, player.id) or 0)}"
            for player in position.still_playing
            if not player.is_robot
        ]
        if left:
            lines.append(f"Time left: {', '.join(left)}.")
    for player, starts_at, ends_at in vacations:
        since = f"will be on vacation from {moment(starts_at, zone)}"
        state = since if starts_at > club.now else "is on vacation"
        lines.append(f"{position.players[player].userid} {state} until {moment(ends_at, zone)}.")
    return lines
