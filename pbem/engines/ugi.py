"""What both ends of the Universal Game Interface agree on."""

from pbem.errors import Code, Refusal
from pbem.games.registry import AnyGame


def check_suits_ugi(game: AnyGame) -> None:
    if not game.is_open_duel:
        raise Refusal(
            Code.NOT_FOR_ROBOTS,
            f"UGI is for games for two with nothing hidden, and {game.title} is not one.",
        )
