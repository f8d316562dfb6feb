"""The class that a page is about, and what it is doing."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pbem.club import access
from pbem.club.groups import activities
from pbem.games.registry import AnyGame
from pbem.store.activities import Activity, ActivityKind
from pbem.store.groups import Group
from pbem.store.tournaments import Tournament
from pbem.web.game_faults import working_games
from pbem.web.pages import matches
from pbem.web.visit import Visit

_HEADINGS = {
    ActivityKind.LESSONS: "{} lessons",
    ActivityKind.PUZZLE: "A {} puzzle",
    ActivityKind.PLAY: "Free play at {}",
}


class Work(NamedTuple):
    activity: Activity
    game: AnyGame
    tournament: Tournament | None

    @property
    def is_running(self) -> bool:
        return not self.activity.ended_at

    @property
    def heading(self) -> str:
        if self.tournament:
            return self.tournament.heading
        return _HEADINGS[self.activity.kind].format(self.game.title)


class ClassNote(NamedTuple):
    """What a child is told of the class's work."""

    work: Work
    is_away: bool
    has_bye: bool
    is_playing: bool  # in its tournament


def own_group(visit: Visit) -> Group:
    return access.find_own_group(visit.viewer, visit.http.path_params["name"].lower())


def shown_group(visit: Visit) -> tuple[Group, Mapping[str, Any]]:
    """With what `group show` says of it."""
    name = visit.http.path_params["name"].lower()
    return access.find_group(visit.viewer, name), visit.data("group show", values={"GROUP": name})


def work_of(visit: Visit, group: Group) -> Work | None:
    """What is going on, or has ended today."""
    if not (activity := activities.current(visit.club, group)):
        return None
    game = next((each for each in working_games(visit.club) if each.name == activity.game), None)
    name = activity.tournament
    tournament = access.find_tournament(visit.viewer, name) if name else None
    return Work(activity, game, tournament) if game else None


def class_note(visit: Visit) -> ClassNote | None:
    group = access.group_of_reader(visit.viewer)
    work = work_of(visit, group) if group else None
    if not group or not work or not work.is_running:
        return None
    userid, has_bye, is_playing = visit.me.userid, False, False
    if work.tournament:
        table = matches.crosstable(visit, work.tournament)
        has_bye = userid in matches.byes(table)
        is_playing = any(userid in g["players"] and not g["decision"] for g in table["games"])
    return ClassNote(work, userid in activities.away(visit.club, group), has_bye, is_playing)
