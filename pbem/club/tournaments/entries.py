"""Entering and withdrawing players."""

from collections.abc import Sequence

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.accounts import players
from pbem.club.boards import board_log, turns
from pbem.club.context import Club
from pbem.club.letters.player_input import PlayerInput
from pbem.club.model import loading
from pbem.club.tournaments import letters, opening, results
from pbem.club.tournaments.options import MOST_PLAYERS
from pbem.errors import Code, Refusal, passes
from pbem.language.words import listed
from pbem.store.boards import EndCause, Event, EventKind
from pbem.store.players import ROBOT, Player
from pbem.store.tournaments import Format, Tournament, TournamentStatus


def newcomers_among(club: Club, tournament: Tournament, userids: Sequence[str]) -> list[Player]:
    """Those not yet in it. A robot that is entered again becomes robot.2, and so on."""
    entrants = club.store.tournaments.entrants(tournament.name)
    present = [entrant.userid for entrant in entrants if not entrant.has_left]
    robots = [entrant.userid for entrant in entrants if ROBOT.fullmatch(entrant.userid)]
    named = players.seat_takers(club, userids)  # so that an error counts places as they were typed
    if robots:
        named = players.seat_takers(club, [*robots, *userids])[len(robots) :]
    wanted = [player for player in named if player.is_robot]
    if len({*wanted}) < len(wanted) or any(robot.userid in robots for robot in wanted):
        raise Refusal(Code.LIMIT, "A tournament has room for eight robots of each level.")
    newcomers = [player for player in dict.fromkeys(named) if player.userid not in present]
    if named and not newcomers:
        who = f"{named[0].userid} is" if len(named) == 1 else "They are all"
        raise Refusal(Code.ALREADY_ENTERED, f"{who} in {tournament.name} already.")
    return newcomers


def give_to_group(club: Club, tournament: Tournament, newcomers: Sequence[Player]) -> Tournament:
    """An organiser who names no group, and enters only pupils at first, means it for their own."""
    store = club.store
    if tournament.group_id or tournament.status != TournamentStatus.OPEN:
        return tournament
    maker = store.players.get(tournament.maker) if tournament.maker else None
    present = [
        store.players.get(each.player) for each in store.tournaments.entrants(tournament.name)
    ]
    people = [p for p in (*present, *newcomers) if not p.is_robot and p.id != tournament.maker]
    groups = [store.groups.of(player.id) for player in people]
    group = groups[0] if groups and all(groups) else None
    if group and (not maker or access.teaches(club, maker, group.id)):
        tournament = tournament._replace(group_id=group.id)
        store.tournaments.save(tournament)
    return tournament


def who_sees(club: Club, tournament: Tournament, newcomers: Sequence[Player] = ()) -> str:
    """A sentence to add for the organiser, where a closed group is concerned."""
    groups = club.store.groups
    if tournament.group_id and groups.is_closed(tournament.group_id):
        return f" It is private to {groups.name_of(tournament.group_id) or 'a former group'}."
    if any(groups.closing(player.id) for player in newcomers):
        return " It is public: anyone can join it, and see its players' userids."
    return ""


def enter(
    club: Club, tournament: Tournament, newcomers: Sequence[Player], late: bool = False
) -> Tournament:
    """It starts if they fill it. With `late` they may enter a Swiss or contest under way."""
    store, name = club.store.tournaments, tournament.name
    is_open = tournament.status == TournamentStatus.OPEN
    for player in newcomers:
        _check_may_enter(club, tournament, player, late)
        store.enter(name, player.id, club.now)
        if not is_open and tournament.format == Format.CONTEST:
            store.pair(name, 1, player.id, None)
            store.wake(name)
    count = opening.field_size(club, tournament)
    if count > MOST_PLAYERS:
        raise Refusal(Code.LIMIT, f"A tournament has room for {MOST_PLAYERS} players at most.")
    if is_open and len(opening.ready_entrants(club, tournament)) >= (tournament.size or count + 1):
        return opening.start(club, tournament)
    return tournament


def takes_newcomers(tournament: Tournament, late: bool) -> bool:
    if tournament.status != TournamentStatus.RUNNING:
        return tournament.status == TournamentStatus.OPEN
    takes_late = tournament.format in (Format.SWISS, Format.CONTEST)
    return tournament.format == Format.LADDER or (late and takes_late)


def _check_may_enter(club: Club, tournament: Tournament, player: Player, late: bool) -> None:
    store, name, format = club.store.tournaments, tournament.name, tournament.format
    entrant = store.entrant(name, player.id)
    if tournament.status == TournamentStatus.FINISHED:
        raise Refusal(Code.ALREADY_STARTED, f"{name} has finished.{_others_open(club, tournament)}")
    if entrant and not entrant.has_left:
        raise Refusal(Code.ALREADY_ENTERED, f"{player.userid} is in {name} already.")
    if refusal := access.why_not_for(tournament, player):
        raise refusal
    if player.is_robot and format == Format.CONTEST:
        raise Refusal(Code.NOT_FOR_ROBOTS, "Robots do not play solitaires.")
    # Whoever has left a Swiss may come back. Whoever has seen a contest's deal gets no second try.
    if entrant and format == Format.CONTEST:
        late = late and all(player.id not in p.players for p in store.pairings(name))
    if not takes_newcomers(tournament, late or bool(entrant and format == Format.SWISS)):
        raise Refusal(
            Code.ALREADY_STARTED,
            f"{name} has started, so it is too late to join.{_others_open(club, tournament)}",
        )


def may_join(viewer: Viewer, tournament: Tournament) -> bool:
    """Whether joining would work. For a visitor, whether it could after a login."""
    club, reader = viewer.club, viewer.reader
    if opening.field_size(club, tournament) >= MOST_PLAYERS:
        return False
    if not reader:
        return takes_newcomers(tournament, late=False)
    is_welcome = not access.why_not_join(viewer, tournament)
    return is_welcome and passes(_check_may_enter, club, tournament, reader, False)


def _others_open(club: Club, tournament: Tournament) -> str:
    found = access.select_tournaments(Viewer(club), tournament.game, TournamentStatus.OPEN, 1)
    return f" {found[0].name} is open." if found else ""


def withdraw(
    club: Club, tournament: Tournament, leavers: Sequence[Player], resigns: bool = False
) -> int:
    """Their unfinished games are lost, by both if both leave. Returns how many those were.

    With `resigns` it is a player's own act, so games that are under way are rated.
    """
    for player in leavers:
        _take_out(club, tournament, player, resigns)
    return sum(_lose_games(club, tournament, player, leavers, resigns) for player in leavers)


def _take_out(club: Club, tournament: Tournament, player: Player, resigns: bool) -> None:
    store, name = club.store.tournaments, tournament.name
    results.note_leaver(club, tournament, player.id)
    entrant = store.entrant(name, player.id)
    if not entrant or entrant.withdrawn:
        raise Refusal(Code.NOT_ENTERED, f"{player.userid} is not in {name}.")
    if tournament.status == TournamentStatus.FINISHED:
        raise Refusal(Code.ALREADY_STARTED, f"{name} has finished.")
    if tournament.status != TournamentStatus.OPEN:
        store.save_entrant(name, entrant._replace(withdrawn=True, awaits_mail=False))
        store.wake(name)
    elif resigns:
        store.remove_entrant(name, player.id)
    else:  # the row stays, with no rank, so that entering their group again passes over them
        store.save_entrant(name, entrant._replace(withdrawn=True, rank=0))


def _lose_games(
    club: Club, tournament: Tournament, player: Player, leavers: Sequence[Player], resigns: bool
) -> int:
    undecided = club.store.tournaments.undecided(tournament.name)
    unfinished = [pairing for pairing in undecided if player.id in pairing.players]
    for pairing in unfinished:
        absent = [leaver for leaver in leavers if leaver.id in pairing.players]
        if not pairing.board:
            lost = results.lost_by_default(pairing, [leaver.id for leaver in absent])
            results.decide(club, tournament, lost)
            continue
        position = loading.load_number(club, pairing.board)
        if resigns:
            event = board_log.leaving(position, player, EventKind.RESIGN)
            notice = f"{player.userid} has left the tournament."
            turns.conclude(
                club, position, event, EndCause.RESIGNED, notice, player_input=PlayerInput(player)
            )
        else:
            event = Event(EventKind.CANCEL, player.id)
            names = listed(leaver.userid for leaver in absent)
            notice = f"{club.authority} has withdrawn {names} from the tournament."
            turns.conclude(club, position, event, EndCause.CANCELLED, notice)
    return len(unfinished)


def call_off(club: Club, tournament: Tournament, by: Player | None = None) -> None:
    """Removes one that has not started, and tells those who had joined."""
    if tournament.status != TournamentStatus.OPEN:
        raise Refusal(
            Code.ALREADY_STARTED, f"{tournament.name} has started, so only an organiser can end it."
        )
    for entrant in opening.ready_entrants(club, tournament):
        if not (by and by.id == entrant.player):
            letters.send_called_off(club, tournament, club.store.players.get(entrant.player))
    club.store.tournaments.delete(tournament.name)
