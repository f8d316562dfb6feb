"""Opening and starting tournaments."""

import json
import re
from calendar import timegm
from itertools import count

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.clocks import fair_time
from pbem.club.clocks.local_time import date_of
from pbem.club.context import Club
from pbem.club.model.options import seconds
from pbem.club.results import ratings
from pbem.club.tournaments import ladder, round_robin, swiss
from pbem.club.tournaments.options import (
    CONTEST_DAYS,
    FEWEST_PLAYERS,
    checked_format,
    for_a_class,
    separate,
)
from pbem.errors import Code, Refusal
from pbem.games import BadOption, Options
from pbem.games.registry import AnyGame, is_game
from pbem.language.dates import read_date
from pbem.language.kinds import LONGEST_NAME, NAME_RULE, name_for, read_title
from pbem.settings import DAY
from pbem.store.activities import Activity, ActivityKind
from pbem.store.players import ROBOT, Player, PlayerStatus
from pbem.store.tournaments import (
    USUAL_VACATION_DAYS,
    Entrant,
    Format,
    Tournament,
    TournamentStatus,
)

WEEK = 7 * DAY
_FURTHEST_START = 730 * DAY


def open_tournament(
    viewer: Viewer,
    game: AnyGame,
    title: str,
    options: Options,
    group: str | None = None,
    name: str = "",
) -> Tournament:
    """`options` are as `tournament_options` reads them. Without a login it is the operator's."""
    club, maker = viewer.club, viewer.login
    if group := separate(game, options)[0].get("group", group):
        options = for_a_class(game, options)
    format, (own, of_boards) = checked_format(game, options), separate(game, options)
    if not read_title(title):
        raise Refusal(Code.BAD_NAME, NAME_RULE, "name")
    name = name or name_for(title)
    if holder := _holder_of(club, name):
        raise Refusal(Code.BAD_NAME, f"That is the name of {holder}. Choose another.", "name")
    date_at = _start_of_day(club, own["start"]) if "start" in own else None
    tournament = Tournament(
        name,
        game.name,
        format,
        json.dumps(of_boards),
        maker and maker.id,
        size=own.get("players"),
        rounds=own.get("rounds"),
        repeats="repeat" in own,
        opened_at=club.now,
        date_at=date_at,
        due_at=date_at,
        group_id=access.owning_group(viewer, group),
        vacation_days=own.get("vacation", USUAL_VACATION_DAYS),
        title=None if title == name else title,
        for_bots="bots" in own,
    )
    club.store.tournaments.add(tournament)
    return tournament


def _holder_of(club: Club, name: str) -> str | None:
    if club.store.tournaments.find(name):
        return "another tournament"
    if club.store.players.named(name) or ROBOT.fullmatch(name):
        return "a player"
    return "a game" if is_game(name) else None


def free_name(club: Club, wanted: str) -> str:
    return _numbered_name(club, wanted, 2) if _holder_of(club, wanted) else wanted


def _numbered_name(club: Club, stem: str, least: int) -> str:
    names = (f"{stem[: LONGEST_NAME - 1 - len(str(n))]}-{n}" for n in count(least))
    return next(name for name in names if not _holder_of(club, name))


def _start_of_day(club: Club, text: str) -> int:
    try:
        moment = timegm(read_date(text, date_of(club.now)).timetuple())
    except ValueError as expected:
        raise BadOption(f"{{}} must be {expected}.", "start") from None
    if not club.now < moment <= club.now + _FURTHEST_START:
        raise BadOption(
            "{} must be a day after today (UTC), within two years. To start today, leave it"
            " out and start it yourself.",
            "start",
        )
    return moment


def field_size(club: Club, tournament: Tournament) -> int:
    return sum(not each.has_left for each in club.store.tournaments.entrants(tournament.name))


def unfinished_by(club: Club, maker: Player) -> int:
    return sum(each.maker == maker.id for each in club.store.tournaments.unfinished())


def ready_entrants(club: Club, tournament: Tournament) -> list[Entrant]:
    return [each for each in club.store.tournaments.entrants(tournament.name) if each.can_play]


def start(club: Club, tournament: Tournament) -> Tournament:
    """Fixes the field. Its boards and mails follow from `progress.step`."""
    store, name, format = club.store.tournaments, tournament.name, tournament.format
    if tournament.status != TournamentStatus.OPEN:
        raise Refusal(Code.ALREADY_STARTED, f"{name} has started already.")
    if len(ready_entrants(club, tournament)) < FEWEST_PLAYERS:
        raise Refusal(Code.TOO_FEW_PLAYERS, f"{name} cannot start until two players have joined.")
    field = _seed(club, tournament)
    started = tournament._replace(status=TournamentStatus.RUNNING, round=1, date_at=None, due_at=0)
    if format == Format.SWISS:
        rounds = swiss.round_count(len(field), tournament.rounds)
        started = started._replace(round=0, rounds=rounds)
    elif format == Format.LADDER:
        started = started._replace(date_at=club.now + ladder.SINKS_EVERY)
    elif format == Format.CONTEST:
        fair_time.settle(club)  # or an outage before its start would be made up to it
        length = seconds(tournament.options.get("totaltime", CONTEST_DAYS))
        started = started._replace(date_at=club.now + length)
        for entrant in field:
            store.pair(name, 1, entrant.player, None)
    else:
        round_robin.pair_all(club, tournament, field)
    store.save(started)
    if started.round:
        store.owe_mail_to_all(name)
    if tournament.repeats:
        _open_next(club, tournament)
    _set_its_group_to_it(club, started)
    return started


def _set_its_group_to_it(club: Club, tournament: Tournament) -> None:
    """Not if a member opened it, nor a ladder, which goes on beside whatever else they do."""
    group, maker = tournament.group_id, tournament.maker
    if not group or tournament.format == Format.LADDER:
        return
    if not maker or access.teaches(club, club.store.players.get(maker), group):
        kind, game = ActivityKind.TOURNAMENT, tournament.game
        club.store.activities.begin(
            Activity(group, kind, game, club.now, tournament=tournament.name)
        )


def _seed(club: Club, tournament: Tournament) -> list[Entrant]:
    """By rating, and then in the order of joining. Whoever cannot play now is left out."""
    store, field = club.store.tournaments, ready_entrants(club, tournament)
    for entrant in store.entrants(tournament.name):
        if not entrant.can_play and not entrant.withdrawn:
            store.remove_entrant(tournament.name, entrant.player)
    field.sort(key=lambda entrant: -ratings.points_of(club.store, tournament.game, entrant.player))
    field = [each._replace(rank=rank, played_at=club.now) for rank, each in enumerate(field, 1)]
    for entrant in field:
        store.save_entrant(tournament.name, entrant)
    return field


def _open_next(club: Club, last: Tournament) -> None:
    """If it has a date, the next is open for as many days, and at least a week."""
    if last.maker and club.store.players.get(last.maker).status != PlayerStatus.ACTIVE:
        return
    numbered = re.fullmatch(r"(.*[a-z].*)-([0-9]{1,4})", last.name)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (last.name, 1)
    name = _numbered_name(club, stem, number + 1)
    today, date_at = club.now - club.now % DAY, None
    if last.date_at:
        date_at = today + max(WEEK, last.date_at - (last.opened_at - last.opened_at % DAY))
    following = last._replace(
        name=name, title=None, opened_at=club.now, date_at=date_at, due_at=date_at, held_after=None
    )
    club.store.tournaments.add(following)
