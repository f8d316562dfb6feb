"""Who may see a group's boards and real names, and who may talk with its members."""

from collections.abc import Iterable

from pbem.club.context import Club
from pbem.errors import Refusal
from pbem.language.table import Command
from pbem.store.boards import Board
from pbem.store.players import AddressState, Player, PlayerStatus

CHAT_OFF = "Chat is off for a player's group, so your text was not passed on."


def is_organiser(club: Club, player: Player) -> bool:
    """By userid or confirmed address. A child may have been given a teacher's address."""
    named = club.settings.organisers
    if player.userid in named:
        return True
    if not named or club.store.groups.of(player.id):
        return False
    held = club.store.players.addresses(player)
    return any(a.lower() in named for a, state in held if state == AddressState.CONFIRMED)


def _askers(club: Club, login: Player | None) -> list[Player]:
    """The players who will get the answer: by their login, their session or their address."""
    players = club.store.players
    found = [login] if login else []
    if club.web_player:
        found.append(players.get(club.web_player))
    if club.sender:
        found += filter(club.sender_is, players.owners(club.sender))
    return [player for player in found if player.status == PlayerStatus.ACTIVE]


def shown_to(club: Club, board: int, player: Player) -> bool:
    """A hidden board is for its players, their groups and the organisers."""
    hiding = club.store.groups.hiding(board)
    if not hiding or is_organiser(club, player):
        return True
    own = club.store.groups.of(player.id)
    if own and own.id in hiding:
        return True
    return any(seat.player == player.id for seat in club.store.boards.seats(board))


def is_hidden(club: Club, board: int, login: Player | None = None) -> bool:
    """From whoever is asking."""
    if club.is_operator or not club.store.groups.hiding(board):
        return False
    if (club.sender or "").lower() in club.settings.organisers:
        return False
    return not any(shown_to(club, board, asker) for asker in _askers(club, login))


def check_not_hidden(club: Club, board: int, login: Player | None = None) -> None:
    if is_hidden(club, board, login):
        raise Refusal(
            "private_board",
            f"Board {board} is private to a group. Only its members and organisers can see it.",
        )


def visible(club: Club, boards: Iterable[Board]) -> list[Board]:
    return [board for board in boards if not is_hidden(club, board.number)]


def display_names(club: Club, reader: Player | None) -> dict[str, str]:
    """By userid, the real names that this reader may see. The operator may see all."""
    groups = club.store.groups
    if club.is_operator or (reader and is_organiser(club, reader)):
        seen = groups.all()
    else:
        seen = list(filter(None, [reader and groups.of(reader.id)]))
    return {member.userid: member.name for group in seen for member in groups.members(group)}


def has_chat(club: Club, player: Player) -> bool:
    group = club.store.groups.of(player.id)
    return not group or bool(group.chat)


def may_talk(club: Club, writer: Player | None, command: Command) -> bool:
    """To the players of the command's board, or to those whom it names. An organiser always may."""
    if is_organiser(club, writer) if writer else club.is_operator:
        return True
    board, values = command.board, command.values
    userids = [*values.get("PLAYER", ()), *filter(None, [values.get("OPPONENT")])]
    spellings = {*userids, *(userid.removesuffix(".") for userid in userids)}
    named = map(club.store.players.named, spellings)
    seated = club.store.boards.players(board) if board else []
    return all(has_chat(club, player) for player in (writer, *named, *seated) if player)
