"""A referee's acts on tournaments. Each is recorded, and returns its report."""

from collections.abc import Sequence

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.boards import turns, verdicts
from pbem.club.context import Club
from pbem.club.tournaments import entries, opening, progress, results, swiss, tables
from pbem.errors import Code, Refusal
from pbem.games import Options
from pbem.games.registry import AnyGame
from pbem.language.words import listed
from pbem.store.boards import Board, EndCause, Event, EventKind
from pbem.store.players import Player
from pbem.store.tournaments import Decision, Format, Pairing, Tournament, TournamentStatus


def _named(club: Club, name: str) -> Tournament:
    return access.find_tournament(Viewer(club, club.organiser), name)


def open_with(
    club: Club,
    game: AnyGame,
    title: str,
    options: Options,
    userids: Sequence[str],
    now: bool,
    group: str | None = None,
) -> str:
    """Opens one and enters the players. With `now` it starts too."""
    tournament = opening.open_tournament(Viewer(club), game, title, options, group)
    seated = entries.newcomers_among(club, tournament, userids)
    tournament = entries.enter(club, entries.give_to_group(club, tournament, seated), seated)
    if now and tournament.status == TournamentStatus.OPEN:
        tournament = opening.start(club, tournament)
    field = f" with {listed(player.userid for player in seated)}" if seated else ""
    return club.record(f"Opened {tournament.name}{field}. {tables.summary(tournament)}")


def enter(club: Club, name: str, userids: Sequence[str]) -> str:
    """Whoever is in it already is passed over, so a list that has grown can be given again."""
    tournament = _named(club, name)
    newcomers = entries.newcomers_among(club, tournament, userids)
    tournament = entries.give_to_group(club, tournament, newcomers)
    state = tables.how_it_stands(entries.enter(club, tournament, newcomers, late=True))
    news = f"Entered {listed(player.userid for player in newcomers)} in {name}. It {state}."
    return club.record(news + entries.who_sees(club, tournament, newcomers))


def withdraw(club: Club, name: str, userids: Sequence[str]) -> str:
    tournament = _named(club, name)
    leavers = [access.find_player(club, userid) for userid in dict.fromkeys(userids)]
    lost = entries.withdraw(club, tournament, leavers)
    games = f" Unfinished games lost: {lost}." if lost else ""
    return club.record(f"Withdrew {listed(p.userid for p in leavers)} from {name}.{games}")


def start(club: Club, name: str) -> str:
    started = opening.start(club, _named(club, name))
    return club.record(f"Started {name}, {tables.what_it_is(started)}.")


def _running_swiss(club: Club, name: str) -> Tournament:
    tournament = _named(club, name)
    if tournament.format != Format.SWISS or tournament.status != TournamentStatus.RUNNING:
        raise Refusal(Code.BAD_ARGUMENT, f"{name} is not a Swiss that is under way.")
    return tournament


def hold(club: Club, name: str, is_held: bool = True) -> str:
    tournament = _running_swiss(club, name)
    held_after = tournament.round if is_held else None
    club.store.tournaments.save(tournament._replace(held_after=held_after, due_at=0))
    how = "waits to be started" if is_held else "starts by itself"
    return club.record(f"Each new round of {name} now {how}.")


def next_round(club: Club, name: str, userids: Sequence[str] = ()) -> str:
    """Of one that is held. Any userids are its pairs, and an odd last one has the bye."""
    tournament = _running_swiss(club, name)
    if not progress.is_waiting(club, tournament):
        raise Refusal(Code.STILL_PLAYING, f"No round of {name} is waiting to be started.")
    released = tournament._replace(held_after=tournament.round + 1, due_at=0)
    club.store.tournaments.save(released)
    if userids:
        progress.pair_next_round(club, released, _chosen_pairs(club, tournament, userids))
    return club.record(f"Started round {released.held_after} of {name}.")


def _chosen_pairs(club: Club, tournament: Tournament, userids: Sequence[str]) -> list[swiss.Pair]:
    field = {each.userid: each.player for each in opening.ready_entrants(club, tournament)}
    if sorted(userids) != sorted(field):
        raise Refusal(Code.WRONG_PLAYER_COUNT, "Everyone who is in it must have one place.")
    players = [*(field[userid] for userid in userids), swiss.BYE]
    return [*zip(players[::2], players[1::2], strict=False)]


def record_result(
    club: Club, name: str, userids: Sequence[str], is_draw: bool, board: int | None = None
) -> str:
    """The winner is named first. It replaces any result that was not reached on the board."""
    tournament = _named(club, name)
    two = [access.find_player(club, each) for each in userids]
    pairing = _game_between(club, tournament, two, board)
    if its_board := _board_of(club, pairing):
        verdicts.decide(club, its_board, None if is_draw else two[0])
    winners = [player.id for player in (two if is_draw else two[:1])]
    results.decide(club, tournament, results.won_by(pairing, Decision.PAPER, winners))
    verb = "drew with" if is_draw else "beat"
    was = " This replaces an earlier result." if pairing.decision else ""
    return club.record(f"Recorded in {name}: {two[0].userid} {verb} {two[1].userid}.{was}")


def _board_of(club: Club, pairing: Pairing) -> Board | None:
    return club.store.boards.find(pairing.board) if pairing.board else None


def _game_between(
    club: Club, tournament: Tournament, two: Sequence[Player], board: int | None
) -> Pairing:
    store, name, ids = club.store.tournaments, tournament.name, {player.id for player in two}
    who = f"In {name}, {two[0].userid} and {two[1].userid}"
    games = [p for p in store.pairings(name) if p.second and {*p.players} == ids]
    if board:
        games = [pairing for pairing in games if pairing.board == board]
    elif tournament.format == Format.LADDER:  # they may meet again and again
        games = [pairing for pairing in games if not pairing.decision]
        on_it = {entrant.player for entrant in store.entrants(name) if not entrant.has_left}
        if not games and len(ids & on_it) == 2 and tournament.status == TournamentStatus.RUNNING:
            return store.pair(name, 1, two[0].id, two[1].id)
    if not games:
        raise Refusal(Code.NOT_PAIRED, f"{who} were not paired{' on that board' if board else ''}.")
    boards = {pairing: _board_of(club, pairing) for pairing in games}
    meant = [p for p, its in boards.items() if not its or verdicts.is_open_to_verdict(its)]
    if not meant:
        raise Refusal(Code.NOT_PAIRED, f"{who} finished their game on board {games[-1].board}.")
    # Two games are alike only while nothing has happened on either.
    if meant[1:] and any(its and its.revision for its in boards.values()):
        flags = listed((f"--board {pairing.board}" for pairing in meant if pairing.board), "or")
        raise Refusal(Code.BAD_ARGUMENT, f"{who} have two games. Say which, with {flags}.")
    return min(meant, key=lambda pairing: (bool(pairing.decision), pairing.first != two[0].id))


def close(club: Club, name: str) -> str:
    """One that has not started is removed. Any other ends with the table as it stands."""
    store, tournament = club.store.tournaments, _named(club, name)
    if tournament.status == TournamentStatus.FINISHED:
        raise Refusal(Code.ALREADY_STARTED, f"{name} has finished.")
    if tournament.status == TournamentStatus.OPEN:
        entries.call_off(club, tournament)
        return club.record(f"Removed {name}, which had not started.")
    undecided = store.undecided(name)
    for position in progress.positions(club, undecided):
        # A contest's board that is ended in its player's name keeps its score.
        player = position.order[0] if tournament.format == Format.CONTEST else None
        notice = f"{club.authority} has closed the tournament."
        turns.conclude(club, position, Event(EventKind.CANCEL, player), EndCause.CANCELLED, notice)
    for pairing in store.undecided(name):
        store.save_pairing(results.lost_by_default(pairing, []))
    progress.finish(club, tournament)
    return club.record(f"Closed {name}. Unfinished games ended: {len(undecided)}.")
