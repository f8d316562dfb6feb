"""What a board's end means for its tournament. It is recorded in the same commit."""

from pbem.club.context import Club
from pbem.club.model.board_ended import BoardEnded
from pbem.club.model.player_leaving import PlayerLeaving
from pbem.club.model.position import Position
from pbem.club.tournaments import ladder
from pbem.store.boards import BoardStatus, EndCause, Event
from pbem.store.tournaments import Decision, Format, Pairing, Tournament, TournamentStatus


def board_ended(club: Club, ended: BoardEnded) -> None:
    store, board, position = club.store.tournaments, ended.board, ended.position
    if not board.tournament:
        return
    tournament, pairing = store.get(board.tournament), store.pairing_on(board.number)
    if not position:
        decide(club, tournament, lost_by_default(pairing, []))
    elif tournament.format == Format.CONTEST:
        decide(club, tournament, _contest_result(pairing, position, ended.event))
    elif board.status == BoardStatus.FINISHED:
        winners = [player.id for player in position.winners] or pairing.players
        decide(club, tournament, won_by(pairing, Decision.PLAYED, winners))
    elif ended.event.player and board.cause in (EndCause.LAPSED, EndCause.TIMED_OUT):
        decide(club, tournament, lost_by_default(pairing, [ended.event.player]))
        if tournament.format == Format.SWISS:
            _withdraw(club, tournament, ended.event.player)
    else:
        absent = _absent(club, tournament, pairing, ended.event)
        decide(club, tournament, lost_by_default(pairing, absent))


def _withdraw(club: Club, tournament: Tournament, player: int) -> None:
    """Or each round would wait for a player who is not there."""
    entrant = club.store.tournaments.entrant(tournament.name, player)
    assert entrant
    club.store.tournaments.save_entrant(tournament.name, entrant._replace(withdrawn=True))


def _absent(club: Club, tournament: Tournament, pairing: Pairing, event: Event) -> list[int]:
    """Who is to blame for a cancelled board."""
    entrants = (club.store.tournaments.entrant(tournament.name, p) for p in pairing.players)
    return [e.player for e in entrants if e and (e.has_left or e.player == event.player)]


def player_leaving(club: Club, leaving: PlayerLeaving) -> None:
    for tournament in club.store.tournaments.unfinished():
        note_leaver(club, tournament, leaving.player)
        if tournament.held_after is not None:  # too few may be left to wait for
            club.store.tournaments.wake(tournament.name)


def note_leaver(club: Club, tournament: Tournament, player: int) -> None:
    """Before their unfinished games are ended: whether they leave a round robin early."""
    store, name = club.store.tournaments, tournament.name
    entrant = store.entrant(name, player)
    if tournament.format in (Format.ROUNDROBIN, Format.DOUBLE) and entrant and not entrant.has_left:
        games = [pairing for pairing in store.pairings(name) if player in pairing.players]
        decided = [pairing for pairing in games if pairing.decision]
        store.save_entrant(name, entrant._replace(left_early=2 * len(decided) < len(games)))


def won_by(pairing: Pairing, decision: Decision, winners: list[int]) -> Pairing:
    """The winners share one point."""
    first, second = (
        1 / len(winners) if player in winners else 0 for player in (pairing.first, pairing.second)
    )
    return pairing._replace(decision=decision, first_points=first, second_points=second)


def lost_by_default(pairing: Pairing, absent: list[int]) -> Pairing:
    others = [player for player in pairing.players if player not in absent]
    if absent and others:
        return won_by(pairing, Decision.DEFAULT, others)
    return won_by(pairing, Decision.VOID, [])


def _contest_result(pairing: Pairing, after: Position, event: Event) -> Pairing:
    """The score so far stands, however the board ends, unless the operator has cancelled it."""
    is_struck_out = after.board.cause == EndCause.CANCELLED and not event.player
    if is_struck_out or not after.moves:
        return pairing._replace(decision=Decision.VOID)
    scores = after.game.scores(after.state)
    points = scores[0] if scores else len(after.winners)
    moves = len(after.moves) if scores or after.winners else None
    return pairing._replace(decision=Decision.PLAYED, first_points=points, moves=moves)


def decide(club: Club, tournament: Tournament, pairing: Pairing) -> None:
    if pairing.board and (earlier := club.store.tournaments.pairing_on(pairing.board)).climbed:
        ladder.take_back(club, tournament.name, earlier)
    pairing = pairing._replace(climbed=0)
    club.store.tournaments.save_pairing(pairing)
    club.store.tournaments.wake(tournament.name)
    if tournament.status == TournamentStatus.FINISHED:  # so its final table has changed
        club.store.tournaments.owe_mail_to_all(tournament.name)
    if tournament.format == Format.LADDER:
        was_played = pairing.decision in (Decision.PLAYED, Decision.PAPER)
        present = [p for p in pairing.players if was_played or pairing.points_of(p)]
        ladder.after_game(club, tournament.name, pairing, present)
