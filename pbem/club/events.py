"""The one list of what follows from what. Each subscriber runs in the event's own transaction."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pbem.club.context import Club
from pbem.club.groups import teachers
from pbem.club.model.board_ended import BoardEnded
from pbem.club.model.player_leaving import PlayerLeaving
from pbem.club.results import ratings
from pbem.club.tournaments import results

SUBSCRIBERS: Mapping[type, Sequence[Callable[[Club, Any], None]]] = {
    BoardEnded: [ratings.record_result, results.board_ended],
    PlayerLeaving: [results.player_leaving, teachers.player_leaving],
}


def publish(club: Club, event: object) -> None:
    for subscriber in SUBSCRIBERS[type(event)]:
        subscriber(club, event)
