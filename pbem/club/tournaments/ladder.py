"""A ladder's order: who may challenge whom, and who moves up or down."""

from collections.abc import Sequence
from itertools import islice

from pbem.club import access
from pbem.club.context import Club
from pbem.errors import Code, Refusal, Remedy
from pbem.language.words import listed
from pbem.settings import DAY
from pbem.store.players import Player
from pbem.store.tournaments import Entrant, Format, Pairing, Tournament, TournamentStatus

REACH, MOST_DEFENCES = 3, 3
IDLE_AFTER, SINKS_EVERY = 30 * DAY, 7 * DAY


def rungs(club: Club, name: str) -> list[Entrant]:
    """The top first."""
    return [entrant for entrant in club.store.tournaments.entrants(name) if not entrant.has_left]


def within_reach(club: Club, ladder: Sequence[Entrant], climber: int) -> list[Entrant]:
    """Those who cannot play, or who block the climber, are stepped over."""
    players = club.store.players
    own = next(entrant for entrant in ladder if entrant.player == climber)
    above = (each for each in reversed(ladder) if each.rank < own.rank and each.can_play)
    willing = (
        e for e in above if not access.turns_away(club, players.get(e.player), players.get(climber))
    )
    return [*islice(willing, REACH)][::-1]


def pair_climb(club: Club, tournament: Tournament, climber: Player, userid: str) -> Pairing:
    """The climber moves first, since a draw keeps the defender's place."""
    store, name = club.store.tournaments, tournament.name
    if tournament.format != Format.LADDER:
        raise Refusal(Code.CANNOT_CLIMB, f"{name} is not a ladder. Its pairings are made for you.")
    if tournament.status != TournamentStatus.RUNNING:
        state = "has not started yet" if tournament.status == TournamentStatus.OPEN else "is closed"
        raise Refusal(Code.CANNOT_CLIMB, f"The ladder {name} {state}.")
    ladder = rungs(club, name)
    if all(entrant.player != climber.id for entrant in ladder):
        join = Remedy("To join", f"join {name} {climber.userid} PASSWORD")
        raise Refusal(Code.NOT_ENTERED, f"{climber.userid} is not on {name}.", remedy=join)
    above = within_reach(club, ladder, climber.id)
    if not above:
        raise Refusal(
            Code.CANNOT_CLIMB, f"Nobody above {climber.userid} on {name} can be challenged."
        )
    defender = next((e for e in above if e.userid in (userid, userid.removesuffix("."))), None)
    if not defender:
        raise Refusal(
            Code.CANNOT_CLIMB,
            f"A climb goes up at most {REACH} places, so {climber.userid} can challenge only"
            f" {listed((entrant.userid for entrant in above), 'or')}.",
        )
    climbs = store.undecided(name)
    for climb in climbs:
        if {*climb.players} == {climber.id, defender.player}:
            raise Refusal(Code.CANNOT_CLIMB, f"Finish your game on board {climb.board} first.")
    if sum(climb.second == defender.player for climb in climbs) >= MOST_DEFENCES:
        raise Refusal(
            Code.LIMIT, f"{defender.userid} is defending {MOST_DEFENCES} climbs already. Try later."
        )
    return store.pair(name, 1, climber.id, defender.player)


def after_game(club: Club, name: str, pairing: Pairing, present: Sequence[int]) -> None:
    """A winner who stands lower takes the loser's place, and those between go down one."""
    ladder = [
        entrant._replace(played_at=club.now) if entrant.player in present else entrant
        for entrant in rungs(club, name)
    ]
    places = [place for place, entrant in enumerate(ladder) if entrant.player in pairing.players]
    if len(places) == 2:
        higher, lower = (pairing.points_of(ladder[place].player) for place in places)
        if lower > higher:
            ladder.insert(places[0], ladder.pop(places[1]))
            club.store.tournaments.save_pairing(pairing._replace(climbed=places[1] - places[0]))
    _save(club, name, ladder)


def take_back(club: Club, name: str, pairing: Pairing) -> None:
    """Before a result is corrected, its winner goes down as many places as it took them up."""
    ladder, winner = rungs(club, name), max(pairing.players, key=pairing.points_of)
    place = next((at for at, entrant in enumerate(ladder) if entrant.player == winner), None)
    if place is not None:
        ladder.insert(place + pairing.climbed, ladder.pop(place))
        _save(club, name, ladder)


def sink_idle(club: Club, name: str) -> None:
    """Each idle player goes down one place, if that lets someone up who is not idle."""
    ladder = rungs(club, name)
    playing = {p for pairing in club.store.tournaments.undecided(name) for p in pairing.players}
    idle = {e.player for e in ladder if e.played_at <= club.now - IDLE_AFTER} - playing
    for place in reversed(range(len(ladder) - 1)):
        if ladder[place].player in idle and ladder[place + 1].player not in idle:
            ladder[place], ladder[place + 1] = ladder[place + 1], ladder[place]
    _save(club, name, ladder)


def _save(club: Club, name: str, ladder: Sequence[Entrant]) -> None:
    for before, entrant in zip(rungs(club, name), ladder, strict=True):
        if entrant != before:
            club.store.tournaments.save_entrant(name, entrant._replace(rank=before.rank))
