"""What both ends of the Universal Game Interface agree on."""

from pbem.errors import Code, Refusal
from pbem.games.registry import AnyGame


def suits_ugi(game: AnyGame) -> bool:
    """The protocol knows two players, and a position is only the moves that led to it."""
    return 2 in game.players and not (game.has_chance or game.has_hands)


def check_suits_ugi(game: AnyGame) -> None:
    if not suits_ugi(game):
        raise Refusal(
            Code.NOT_FOR_ROBOTS,
            f"UGI is for games for two with nothing hidden, and {game.title} is not one.",
        )
