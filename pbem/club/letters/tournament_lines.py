"""What a board's letter says about its tournament."""

from itertools import permutations

from pbem.club.context import Club
from pbem.club.model.position import Position
from pbem.language.words import listed
from pbem.store.tournaments import Decision, Format, Pairing, Tournament


def board_notice(club: Club, position: Position) -> str:
    """For the mails of a tournament's board."""
    tournament = club.store.tournaments.get(position.board.tournament or "")
    pairing, name = club.store.tournaments.pairing_on(position.board.number), tournament.name
    if tournament.format == Format.CONTEST:
        return f"This board is part of the contest {name}."
    counts = _what_counts(club, position, tournament, pairing) if position.ending else ""
    if tournament.format != Format.LADDER:
        return f"This board is part of the tournament {name}.{counts}"
    if not position.ending:
        return f"{position.players[pairing.first].userid} is climbing the ladder {name}."
    rungs = enumerate(
        (entrant for entrant in club.store.tournaments.entrants(name) if not entrant.has_left), 1
    )
    places = [f"{e.userid} in place {place}" for place, e in rungs if e.player in pairing.players]
    now = f" It now has {listed(places)}." if places else ""
    return f"This board was a climb on the ladder {name}.{counts}{now}"


def _what_counts(club: Club, position: Position, tournament: Tournament, pairing: Pairing) -> str:
    """Where the board does not show it."""
    for player, other in permutations(position.seated):
        entrant = club.store.tournaments.entrant(tournament.name, player.id)
        if entrant and entrant.left_early and pairing.points_of(player.id):
            rival = club.store.tournaments.entrant(tournament.name, other.id)
            if rival and rival.left_early:
                return " Nobody scores for it."
            return f" There it counts as a win for {other.userid}: {player.userid} left early."
    if pairing.decision != Decision.DEFAULT:
        return " Nobody scores for it." if pairing.decision == Decision.VOID else ""
    loser, winner = sorted(position.seated, key=lambda player: pairing.points_of(player.id))
    text = f" There it counts as a win for {winner.userid}."
    entrant = club.store.tournaments.entrant(tournament.name, loser.id)
    may_return = tournament.format == Format.SWISS and tournament.round != tournament.rounds
    if entrant and entrant.withdrawn and may_return:
        text += f" {loser.userid} is out of later rounds. To play in them, send:"
        text += f" join {tournament.name} {loser.userid} PASSWORD"
    return text
