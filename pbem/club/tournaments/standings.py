"""A tournament's table, worked out from its pairings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from pbem.club.context import Club
from pbem.club.tournaments.results import lost_by_default
from pbem.store.tournaments import Decision, Entrant, Format, Pairing, Tournament, TournamentStatus


class Standing(NamedTuple):
    entrant: Entrant
    place: int  # within the section; equals share one
    points: float
    sonneborn_berger: float
    buchholz: float
    moves: int | None  # in a contest
    pairings: Sequence[Pairing]


class Crosstable(NamedTuple):
    tournament: Tournament
    standings: Sequence[Standing]  # by section, and in each the best first
    pairings: Sequence[Pairing]
    userids: dict[int, str]

    @property
    def sections(self) -> int:
        return max((standing.entrant.section for standing in self.standings), default=1)


def crosstable(club: Club, tournament: Tournament) -> Crosstable:
    store, name = club.store.tournaments, tournament.name
    entrants, pairings = store.entrants(name), store.pairings(name)
    entrants = [entrant for entrant in entrants if entrant.rank]
    by_player = {entrant.player: entrant for entrant in entrants}
    pairings = [_as_it_counts(pairing, by_player) for pairing in pairings]
    userids = {entrant.player: entrant.userid for entrant in entrants}
    standings = rank(tournament.format, entrants, pairings)
    if tournament.format == Format.LADDER or tournament.status == TournamentStatus.OPEN:
        standings.sort(key=lambda standing: standing.entrant.rank)
        present = (standing for standing in standings if not standing.entrant.has_left)
        standings = [standing._replace(place=place) for place, standing in enumerate(present, 1)]
    return Crosstable(tournament, standings, pairings, userids)


def _as_it_counts(pairing: Pairing, entrants: Mapping[int, Entrant]) -> Pairing:
    """Everyone beats those who left early, so it is no misfortune to have met them first."""
    absent = [player for player in pairing.players if entrants[player].left_early]
    has_scored = any(pairing.points_of(player) for player in absent)
    have_both_left = all(entrants[player].has_left for player in pairing.players)
    if has_scored or (absent and pairing.decision == Decision.VOID and not have_both_left):
        return lost_by_default(pairing, absent)
    return pairing


def rank(
    format: Format, entrants: Sequence[Entrant], pairings: Sequence[Pairing]
) -> list[Standing]:
    """Buchholz adds up the opponents' points; Sonneborn-Berger weighs each by the result."""
    games = defaultdict[int, list[Pairing]](list)
    for pairing in pairings:
        for player in pairing.players:
            games[player].append(pairing)
    points = {e.player: sum(g.points_of(e.player) for g in games[e.player]) for e in entrants}

    def standing(entrant: Entrant) -> Standing:
        own = games[entrant.player]
        met = [
            (game.points_of(entrant.player), points[opponent])
            for game in own
            if game.decision and (opponent := game.opponent_of(entrant.player))
        ]
        return Standing(
            entrant,
            0,
            points[entrant.player],
            sum(scored * theirs for scored, theirs in met),
            sum(theirs for _, theirs in met),
            own[-1].moves if own else None,
            own,
        )

    def order(standing: Standing) -> tuple[int, float, float]:
        if format == Format.CONTEST:
            return 1, -standing.points, inf if standing.moves is None else standing.moves
        tie_break = standing.buchholz if format == Format.SWISS else standing.sonneborn_berger
        return standing.entrant.section, -standing.points, -tie_break

    standings = []
    first_with, first_in = dict[object, int](), dict[int, int]()
    for index, each in enumerate(sorted(map(standing, entrants), key=order)):
        first_equal = first_with.setdefault(order(each), index)
        top_of_section = first_in.setdefault(each.entrant.section, index)
        standings.append(each._replace(place=1 + first_equal - top_of_section))
    return standings
