"""Who may see, open, join and run a tournament."""

from collections.abc import Sequence
from itertools import islice

from pbem.club.access.boards import Sight, find_board
from pbem.club.access.groups import check_may_arrange_for, find_group
from pbem.club.access.viewer import Viewer
from pbem.errors import Code, Refusal, Remedy
from pbem.language.words import did_you_mean
from pbem.store.boards import Board
from pbem.store.groups import Group
from pbem.store.players import AddressState, Player
from pbem.store.tournaments import Tournament, TournamentStatus


def may_see_tournament(viewer: Viewer, tournament: Tournament) -> bool:
    """One of a closed group is also for any outsider whom the organiser has entered."""
    store, group = viewer.club.store, tournament.group_id
    if not group or not store.groups.is_closed(group) or viewer.oversees or group in viewer.groups:
        return True
    return any(_is_entered(viewer, tournament, player) for player in viewer.players)


def _is_entered(viewer: Viewer, tournament: Tournament, player: Player) -> bool:
    entrant = viewer.club.store.tournaments.entrant(tournament.name, player.id)
    return bool(entrant and not entrant.has_left)  # the organiser may have taken them out


def find_tournament(viewer: Viewer, name: str) -> Tournament:
    store = viewer.club.store.tournaments
    if not (tournament := store.find(name)):
        known = (each.name for each in store.unfinished() if may_see_tournament(viewer, each))
        hint = did_you_mean(name, known)
        raise Refusal(
            Code.UNKNOWN_TOURNAMENT,
            f"No tournament has that name.{hint}",
            remedy=Remedy("For a list", "tournaments"),
        )
    if not may_see_tournament(viewer, tournament):
        raise Refusal(
            Code.PRIVATE_BOARD,
            f"{name} is private to a group. Only its members and organisers can see or join it.",
        )
    return tournament


def select_tournaments(
    viewer: Viewer, game: str | None, status: TournamentStatus, most: int
) -> list[Tournament]:
    """The newest first."""
    found = viewer.club.store.tournaments.select(game, status)
    return [*islice((each for each in found if may_see_tournament(viewer, each)), most)]


def tournaments_of(viewer: Viewer, group: Group, most: int) -> list[Tournament]:
    """Its own, and those that its members have entered. The newest first."""
    store = viewer.club.store
    found = map(store.tournaments.get, store.listings.tournaments_of(group.id, most))
    return [each for each in found if may_see_tournament(viewer, each)]


def check_may_open(viewer: Viewer, group: str | None = None) -> None:
    club = viewer.club
    if viewer.organises(find_group(viewer, group).id if group else None):
        return
    if club.settings.tournaments == "organisers":
        raise Refusal(Code.NOT_ALLOWED, "On this server only organisers may open tournaments.")
    states = [state for p in viewer.players for _, state in club.store.players.addresses(p)]
    if not club.is_operator and AddressState.CONFIRMED not in states:
        raise Refusal(
            Code.NOT_ALLOWED,
            "Only a player with a confirmed address may open a tournament.",
            remedy=Remedy("To confirm yours", "verify"),
        )


def owning_group(viewer: Viewer, named: str | None) -> int | None:
    """That of a tournament which this viewer opens."""
    if named:
        return find_group(viewer, named).id
    return viewer.club.store.groups.closing(viewer.login.id) if viewer.login else None


def why_not_join(viewer: Viewer, tournament: Tournament) -> Refusal | None:
    """For one that the viewer can see."""
    store, group = viewer.club.store, tournament.group_id
    closed = group if group and store.groups.is_closed(group) else None
    for player in viewer.players:
        entrant = store.tournaments.entrant(tournament.name, player.id)
        if group and entrant and entrant.withdrawn and not viewer.organises(group):
            out = f"You are out of {tournament.name}. Ask your teacher to bring you back."
            return Refusal(Code.NOT_ALLOWED, out)
        is_at_home = store.groups.closing(player.id) == closed
        if is_at_home or viewer.organises(group) or _is_entered(viewer, tournament, player):
            return None
    return Refusal(
        Code.NOT_ALLOWED,
        f"{tournament.name} is not your group's, so only an organiser can enter you.",
    )


def may_run(viewer: Viewer, tournament: Tournament) -> bool:
    """Start it, call it off, and enter robots."""
    return viewer.is_(tournament.maker) or may_referee(viewer, tournament)


def may_referee(viewer: Viewer, tournament: Tournament) -> bool:
    """Decide its games, hold it, end it, and put people in or take them out."""
    return viewer.organises(tournament.group_id)


def find_refereed(viewer: Viewer, name: str) -> Tournament:
    tournament = find_tournament(viewer, name)
    if not may_referee(viewer, tournament):
        raise Refusal(Code.NOT_ALLOWED, f"That is only for an organiser of {name}.")
    return tournament


def may_referee_board(viewer: Viewer, board: Board) -> bool:
    """Decide, cancel or extend it. Outside tournaments, only groups' boards have a referee."""
    store = viewer.club.store
    if board.tournament:
        return may_referee(viewer, store.tournaments.get(board.tournament))
    seated = store.boards.players(board.number)
    return any(store.groups.of(player.id) for player in seated) and viewer.may_arrange_for(seated)


def find_refereed_board(viewer: Viewer, number: int) -> Board:
    board = find_board(viewer, number, least=Sight.ENTRY)
    if not may_referee_board(viewer, board):
        raise Refusal(Code.NOT_ALLOWED, "That is only for a teacher of the board's players.")
    return board


def check_may_enter_people(
    viewer: Viewer, tournament: Tournament, people: Sequence[Player]
) -> None:
    if not may_referee(viewer, tournament):
        join = Remedy("To join by oneself", f"join {tournament.name} USERID PASSWORD")
        raise Refusal(Code.NOT_ALLOWED, "Only an organiser may enter people.", remedy=join)
    check_may_arrange_for(viewer, [player.userid for player in people])
