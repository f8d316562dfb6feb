"""Games that are wanted against anyone, and bringing their seekers together."""

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.boards import pairing
from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.model.options import check_options, own_options
from pbem.errors import Code, Refusal, Remedy
from pbem.games import Options, Setup, load_game
from pbem.games.registry import AnyGame
from pbem.store.players import Player
from pbem.store.seeks import Seek

MOST_GAMES = 20  # that one player seeks of one game


def seek(
    club: Club, game: AnyGame, player: Player, count: int, options: Options
) -> list[BoardLetter]:
    """One game with each who seeks the same, the longest waiting first. The rest are left open."""
    seeks, players, begun = club.store.seeks, club.store.players, list[BoardLetter]()
    check_options(game, options, 2)
    game.start(Setup(2, own_options(game, options), "", game.rules_version))  # it may refuse them
    own = [found for found in seeks.open(game.name) if found.player == player.id]
    replaced = [found for found in own if found.options == options or not (count or options)]
    if count + sum(found.wanted for found in own if found not in replaced) > MOST_GAMES:
        raise Refusal(Code.LIMIT, f"You can seek at most {MOST_GAMES} games at once.")
    for found in replaced:
        seeks.end(found)
    for other in seeks.open(game.name):
        is_alike = other.options == options and players.get(other.player).is_bot == player.is_bot
        if len(begun) < count and is_alike and is_open_to(club, other, player):
            begun.append(_begin(club, other, player))
    if count > len(begun):
        seeks.add(game.name, player.id, options, count - len(begun))
    return begun


def end_all(club: Club, game: AnyGame, player: Player) -> None:
    club.store.seeks.end_all(player.id, game.name)


def _numbered(club: Club, number: int, player: Player) -> Seek:
    for seek, _ in access.seeks(Viewer(club, player), None):
        if seek.id == number:
            return seek
    remedy = Remedy("For those that are", "seeks")
    raise Refusal(Code.UNKNOWN_SEEK, "That seek is not open.", remedy=remedy)


def end(club: Club, number: int, player: Player) -> None:
    found = _numbered(club, number, player)
    if found.player != player.id:
        raise Refusal(Code.NOT_ALLOWED, "That seek is not yours.")
    club.store.seeks.end(found)


def take_up(club: Club, number: int, player: Player) -> BoardLetter:
    found = _numbered(club, number, player)
    if found.player == player.id:
        raise Refusal(Code.SAME_PLAYER, "That seek is your own.")
    if not is_open_to(club, found, player):
        raise Refusal(Code.UNWILLING, "Its seeker is not taking that game now.")
    return _begin(club, found, player)


def is_open_to(club: Club, seek: Seek, player: Player) -> bool:
    seeker = club.store.players.get(seek.player)
    if seeker.id == player.id or not access.may_meet(club, seeker, player):
        return False
    if access.turns_away(club, seeker, player) or access.turns_away(club, player, seeker):
        return False
    return not pairing.is_full(club, load_game(seek.game), seeker)


def _begin(club: Club, seek: Seek, player: Player) -> BoardLetter:
    """The seeker moves first."""
    club.store.seeks.use_one(seek)
    seated = [club.store.players.get(seek.player), player]
    return pairing.begin(Viewer(club, player), load_game(seek.game), seated, seek.options)
