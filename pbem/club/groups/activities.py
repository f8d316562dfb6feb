"""What a group does together: lessons, a puzzle, free play or a tournament."""

import json
from collections.abc import Sequence

from pbem.club import admin
from pbem.club.access import Viewer
from pbem.club.coaching import puzzles
from pbem.club.context import Club
from pbem.club.groups import acts
from pbem.club.model.options import challenge_options, check_options, on_a_small_board, own_options
from pbem.club.tournaments import admin as refereeing
from pbem.club.tournaments import entries, opening
from pbem.club.tournaments.options import tournament_options
from pbem.errors import Code, Refusal
from pbem.games import BadOption, Option, Options, Setup
from pbem.games.lessons import has_lessons
from pbem.games.options import one_of
from pbem.games.registry import AnyGame
from pbem.language.kinds import LONGEST_NAME, name_for, read_title
from pbem.language.words import listed
from pbem.puzzles.collection import has_puzzles
from pbem.settings import HOUR
from pbem.store.activities import Activity, ActivityKind
from pbem.store.boards import Board
from pbem.store.groups import Group
from pbem.store.players import Player
from pbem.store.tournaments import Format, Tournament

SCHOOL_DAY = 12 * HOUR  # in any time zone
_HELD_AFTER = {"later": 1, "all": 0, "none": None}
_FOR_OTHER_TOURNAMENTS = ("players", "start", "group", "repeat")


def _title(text: str) -> str:
    if title := read_title(text):
        return title
    raise ValueError(f"2 to {LONGEST_NAME} letters or digits, with a letter among them")


_OWN = (
    Option("called", "The tournament's name.", "NAME", _title),
    Option("wait", "The rounds that wait for you (later).", "later|all|none", one_of(*_HELD_AFTER)),
)


def activity_options(game: AnyGame) -> Sequence[Option]:
    usual = [o for o in tournament_options(game) if o.name not in _FOR_OTHER_TOURNAMENTS]
    return (*_OWN, *usual)


def options_for(game: AnyGame, kind: ActivityKind) -> Sequence[Option]:
    """Those that mean something for it."""
    if _is_a_tournament(game, kind):
        return activity_options(game)
    return challenge_options(game) if kind == ActivityKind.PLAY else ()


def kinds_for(game: AnyGame) -> list[ActivityKind]:
    """A solitaire's puzzle is a contest."""
    is_offered = {
        ActivityKind.LESSONS: has_lessons(game),
        ActivityKind.PUZZLE: game.players[-1] == 1 or has_puzzles(game),
        ActivityKind.PLAY: True,
        ActivityKind.TOURNAMENT: 2 in game.players,
    }
    return [kind for kind in ActivityKind if is_offered[kind]]


def _is_a_tournament(game: AnyGame, kind: ActivityKind) -> bool:
    is_contest = kind == ActivityKind.PUZZLE and game.players[-1] == 1
    return kind == ActivityKind.TOURNAMENT or is_contest


def current(club: Club, group: Group) -> Activity | None:
    """What is going on, or has ended today."""
    activity = club.store.activities.of(group.id)
    is_old = activity and activity.ended_at and activity.ended_at < club.now - SCHOOL_DAY
    return None if is_old else activity


def _running(club: Club, group: Group) -> Activity:
    activity = club.store.activities.of(group.id)
    if not activity or activity.ended_at:
        raise Refusal(Code.GAME_OVER, f"Nothing is going on in {group.name}.")
    return activity


def _tournament_of(club: Club, activity: Activity) -> Tournament | None:
    return club.store.tournaments.find(activity.tournament or "")


def away(club: Club, group: Group) -> set[str]:
    """The userids of those who are not taking part."""
    if not (activity := current(club, group)):
        return set()
    out, members = {*club.store.activities.away(group.id)}, club.store.groups.members(group)
    if tournament := _tournament_of(club, activity):
        inside = {entrant.player for entrant in opening.ready_entrants(club, tournament)}
        strangers = {member.player for member in members} - inside
        out = out | strangers if tournament.format == Format.CONTEST else strangers
    return {member.userid for member in members if member.player in out}


def boards_of(club: Club, group: Group, activity: Activity, selector: str) -> list[Board]:
    """Those of free play: of its game, begun since it began, and with nobody from outside."""
    store, teachers = club.store, club.store.groups.teachers_of(group)
    members = [store.players.get(member.player) for member in store.groups.members(group)]
    if activity.kind != ActivityKind.PLAY or not members:
        return []

    def is_within(board: Board) -> bool:
        seated = store.boards.players(board.number)
        return all(p in members or p.is_robot or p.userid in teachers for p in seated)

    found = store.boards.select(activity.game, members, selector)
    new = (b for b in found if b.created_at >= activity.began_at and not b.tournament)
    return [*filter(is_within, new)]


def begin(
    club: Club,
    group: Group,
    game: AnyGame,
    kind: ActivityKind,
    userids: Sequence[str],
    options: Options,
) -> str:
    """With those named, or else with everyone. The games of an earlier activity go on."""
    if kind not in kinds_for(game):
        kinds = listed(kinds_for(game), "or")
        raise Refusal(Code.BAD_ARGUMENT, f"For {game.title}, choose {kinds}.", "kind")
    for name in options.keys() - {option.name for option in options_for(game, kind)}:
        raise BadOption(f"{{}} does not go with {kind}.", name)
    userids = userids or acts.userids(Viewer(club, club.organiser), group.name)
    here = _members(club, group, userids)
    if _is_a_tournament(game, kind):
        what = _start_tournament(club, group, game, here, options).name
    else:
        club.store.activities.begin(_activity(club, group, game, kind, options))
        what = f"{game.title} {kind}"
    absent = {member.player for member in club.store.groups.members(group)} - {p.id for p in here}
    club.store.activities.set_away(absent, True)
    return club.record(f"Started {what} in {group.name}, with {len(here)} here.")


def _members(club: Club, group: Group, userids: Sequence[str]) -> list[Player]:
    return [acts.player_in(club, group, userid) for userid in dict.fromkeys(userids)]


def _activity(
    club: Club, group: Group, game: AnyGame, kind: ActivityKind, options: Options
) -> Activity:
    activity = Activity(group.id, kind, game.name, club.now)
    if kind == ActivityKind.PUZZLE:  # it stays the same after midnight
        return activity._replace(puzzle=puzzles.todays(club, game).id)
    if kind == ActivityKind.PLAY:
        options, seats = on_a_small_board(game, options), game.players[0]
        check_options(game, options, seats)
        game.start(Setup(seats, own_options(game, options), "check", game.rules_version))
        return activity._replace(options_json=json.dumps(options))
    return activity


def _start_tournament(
    club: Club, group: Group, game: AnyGame, here: Sequence[Player], options: Options
) -> Tournament:
    """Its name is made free, since another group may well have chosen the same."""
    rest = {**options}
    title, wait = rest.pop("called", ""), rest.pop("wait", "later")
    if rest.get("format") == Format.LADDER:
        raise BadOption("A ladder never ends, so open it by itself, and leave out {}.", "format")
    name = opening.free_name(club, name_for(title or f"{group.name} {game.name}"))
    title = title or f"{game.title} {'tournament' if 2 in game.players else 'contest'}"
    viewer = Viewer(club, club.organiser)
    opened = opening.open_tournament(viewer, game, title[:LONGEST_NAME], rest, group.name, name)
    if opened.format == Format.SWISS:
        opened = opened._replace(held_after=_HELD_AFTER[wait])
    return opening.start(club, entries.enter(club, opened, here))


def take_out(club: Club, group: Group, userids: Sequence[str]) -> str:
    """They lose a tournament's game, and one of free play is cancelled. A contest's can wait."""
    activity, leavers = _running(club, group), _members(club, group, userids)
    tournament = _tournament_of(club, activity)
    if tournament and tournament.format != Format.CONTEST:
        refereeing.withdraw(club, tournament.name, userids)
    for board in boards_of(club, group, activity, "active"):
        if any(player in leavers for player in club.store.boards.players(board.number)):
            admin.cancel(club, board.number)
    club.store.activities.set_away([player.id for player in leavers], True)
    return club.record(
        f"Took {listed(p.userid for p in leavers)} out of what {group.name} is doing."
    )


def bring_in(club: Club, group: Group, userids: Sequence[str]) -> str:
    activity, comers = _running(club, group), _members(club, group, userids)
    if tournament := _tournament_of(club, activity):
        inside = {entrant.player for entrant in opening.ready_entrants(club, tournament)}
        if newcomers := [player.userid for player in comers if player.id not in inside]:
            refereeing.enter(club, tournament.name, newcomers)
    club.store.activities.set_away([player.id for player in comers], False)
    return club.record(
        f"Brought {listed(p.userid for p in comers)} into what {group.name} is doing."
    )


def stop(club: Club, group: Group) -> str:
    """Its unfinished games end with no result, and any table stands as it is."""
    activity = _running(club, group)
    if activity.tournament:
        return refereeing.close(club, activity.tournament)
    if live := boards_of(club, group, activity, "active"):
        admin.cancel(club, *(board.number for board in live))
    club.store.activities.end(group.id, club.now)
    return club.record(f"Stopped {group.name}. Unfinished games ended: {len(live)}.")
