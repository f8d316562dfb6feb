"""What a tournament does next. Each step is short, and what is left can be read from the store."""

from collections.abc import Sequence
from typing import NamedTuple

from pbem.club.boards import board_log, turns
from pbem.club.clocks import fair_time
from pbem.club.context import Club
from pbem.club.digests import keyed_digest
from pbem.club.letters.announcements import announce_start
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.player_input import NO_INPUT, PlayerInput
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.club.results import ratings
from pbem.club.tournaments import ladder, letters, opening, results, swiss
from pbem.club.tournaments.options import FEWEST_PLAYERS
from pbem.club.tournaments.standings import rank
from pbem.errors import Code, Refusal
from pbem.games import load_game
from pbem.games.registry import is_game
from pbem.settings import MINUTE
from pbem.store.boards import EndCause, Event, EventKind
from pbem.store.tournaments import Decision, Format, Pairing, Tournament, TournamentStatus

_BOARDS_AT_ONCE, _MAILS_AT_ONCE = 3, 8


class RoundToPair(NamedTuple):
    """All that a Swiss round's pairing depends on."""

    name: str
    round: int
    rounds_after: int
    seats: Sequence[swiss.Seat]


def step(club: Club, name: str) -> RoundToPair | bool:
    """Under the write lock. Returns a round that must be paired, or whether anything was done."""
    store = club.store.tournaments
    tournament = store.find(name)
    if not tournament:
        return False
    undecided = store.undecided(name)
    is_running = tournament.status == TournamentStatus.RUNNING
    due_at = _due_at(club, tournament)
    if unopened := [pairing for pairing in undecided if not pairing.board]:
        for pairing in unopened[:_BOARDS_AT_ONCE]:
            _open_or_default(club, tournament, pairing)
    elif waiting := [entrant for entrant in store.entrants(name) if entrant.awaits_mail]:
        letters.send_news(club, tournament, waiting[:_MAILS_AT_ONCE])
    elif is_running and not undecided and not _stands_by(club, tournament):
        if wanted := _round_to_pair(club, tournament):
            return wanted
        finish(club, tournament)
    elif due_at is not None and due_at <= club.now:
        _on_its_date(club, tournament, undecided)
    else:
        store.set_due(name, due_at)
        return False
    return True


def is_waiting(club: Club, tournament: Tournament) -> bool:
    """Whether a Swiss would now pair its next round, if it were not held."""
    held_after, name = tournament.held_after, tournament.name
    if held_after is None or tournament.status != TournamentStatus.RUNNING:
        return False
    has_field = len(opening.ready_entrants(club, tournament)) >= FEWEST_PLAYERS
    is_held = held_after <= tournament.round < (tournament.rounds or 0)
    return is_held and has_field and not club.store.tournaments.undecided(name)


def _stands_by(club: Club, tournament: Tournament) -> bool:
    """With no game under way, it neither pairs nor ends."""
    return tournament.format == Format.LADDER or is_waiting(club, tournament)


def _due_at(club: Club, tournament: Tournament) -> int | None:
    """A contest does not close in an outage. The tick that finds one over puts its date off."""
    is_timed = tournament.format == Format.CONTEST and tournament.status == TournamentStatus.RUNNING
    if is_timed and tournament.date_at and not fair_time.is_calm(club):
        return max(tournament.date_at, club.now + MINUTE)
    return tournament.date_at


def _open_or_default(club: Club, tournament: Tournament, pairing: Pairing) -> None:
    entrants = (club.store.tournaments.entrant(tournament.name, p) for p in pairing.players)
    if absent := [entrant.player for entrant in entrants if entrant and entrant.has_left]:
        results.decide(club, tournament, results.lost_by_default(pairing, absent))
    else:
        open_board(club, tournament, pairing)


def open_board(
    club: Club, tournament: Tournament, pairing: Pairing, player_input: PlayerInput = NO_INPUT
) -> BoardLetter:
    """Joining was consent, so no limit on challenges applies."""
    name, seed = tournament.name, ""
    if not is_game(tournament.game):
        raise Refusal(Code.GAME_MISSING, f"{name} needs {tournament.game}, which is not installed.")
    if tournament.format == Format.CONTEST:
        seed = keyed_digest(club.store, "contest", name)
    seated = [club.store.players.get(player) for player in pairing.players]
    game = load_game(tournament.game)
    position = board_log.start(club, game, seated, tournament.options, name, seed)
    club.store.tournaments.save_pairing(pairing._replace(board=position.board.number))
    return announce_start(club, position, player_input, ratings.opening_news(club, position))


def _on_its_date(club: Club, tournament: Tournament, undecided: Sequence[Pairing]) -> None:
    store = club.store.tournaments
    assert tournament.date_at
    if tournament.status == TournamentStatus.OPEN:
        if len(opening.ready_entrants(club, tournament)) >= FEWEST_PLAYERS:
            opening.start(club, tournament)
        else:
            weeks = 1 + (club.now - tournament.date_at) // opening.WEEK
            store.save(tournament._replace(date_at=tournament.date_at + weeks * opening.WEEK))
    elif tournament.format == Format.LADDER:
        ladder.sink_idle(club, tournament.name)
        store.save(tournament._replace(date_at=club.now + ladder.SINKS_EVERY))
    else:
        for position in positions(club, undecided[:_BOARDS_AT_ONCE]):
            event = Event(EventKind.CANCEL, position.order[0])
            notice = "The contest has closed. It counts as it stands."
            turns.conclude(club, position, event, EndCause.LAPSED, notice)


def positions(club: Club, pairings: Sequence[Pairing]) -> list[Position]:
    return [loading.load_number(club, pairing.board) for pairing in pairings if pairing.board]


def finish(club: Club, tournament: Tournament) -> None:
    finished = tournament._replace(status=TournamentStatus.FINISHED, date_at=None, due_at=0)
    club.store.tournaments.save(finished)
    club.store.activities.end_tournament(tournament.name, club.now)
    club.store.tournaments.owe_mail_to_all(tournament.name)
    letters.send_table_to_maker(club, finished)


def _round_to_pair(club: Club, tournament: Tournament) -> RoundToPair | None:
    store, name = club.store.tournaments, tournament.name
    if tournament.format != Format.SWISS or tournament.round >= (tournament.rounds or 0):
        return None
    standings = rank(Format.SWISS, store.entrants(name), store.pairings(name))
    seats = [
        swiss.Seat(
            player := each.entrant.player,
            each.points,
            frozenset(game.opponent_of(player) or swiss.BYE for game in each.pairings),
            tuple(game.first == player for game in each.pairings if game.second),
        )
        for each in sorted(standings, key=lambda standing: standing.entrant.rank)
        if each.entrant.can_play
    ]
    number = tournament.round + 1
    return RoundToPair(name, number, (tournament.rounds or 0) - number, seats)


def start_round(club: Club, paired: RoundToPair, pairs: Sequence[swiss.Pair] | None) -> None:
    """Nothing happens if another process was quicker, or the field has changed meanwhile."""
    store = club.store.tournaments
    tournament = store.get(paired.name)
    is_running = tournament.status == TournamentStatus.RUNNING
    if not is_running or is_waiting(club, tournament) or _round_to_pair(club, tournament) != paired:
        return
    if pairs:
        pair_next_round(club, tournament, pairs)
    else:
        finish(club, tournament)


def pair_next_round(club: Club, tournament: Tournament, pairs: Sequence[swiss.Pair]) -> None:
    store, name, number = club.store.tournaments, tournament.name, tournament.round + 1
    for first, second in pairs:
        pairing = store.pair(name, number, first, second or None)
        if second == swiss.BYE:
            store.save_pairing(results.won_by(pairing, Decision.BYE, [first]))
    store.save(tournament._replace(round=number, due_at=0))
    store.owe_mail_to_all(name)
