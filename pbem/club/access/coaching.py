"""Which boards get a review or a hint."""

from pbem.club.model.position import Position
from pbem.errors import Refusal
from pbem.store.players import Player


def review_refusal(position: Position) -> Refusal | None:
    """Why the board cannot be reviewed, if it cannot."""
    game, number = position.game, position.board.number
    if game.has_chance or game.has_hands:
        return Refusal(
            "no_review", f"A review needs a game with nothing hidden, unlike {game.title}."
        )
    if len(position.order) != 2:
        return Refusal("no_review", f"A review needs a game for two, unlike board {number}.")
    if not position.ending:
        return Refusal(
            "still_playing", f"Board {number} is still being played. Ask when the game is over."
        )
    if not position.moves:
        return Refusal("no_review", f"Board {number} ended before anyone had moved.")
    return None


def has_hints(position: Position, player: Player) -> bool:
    """Only against robots, and not in a tournament, where other people's places are at stake."""
    others = [other for other in position.seated if other.id != player.id]
    is_practice = bool(others) and all(p.is_robot for p in others) and not position.board.tournament
    return is_practice and player.id in position.order
