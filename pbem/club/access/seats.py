"""Whether a player may act on a board as it stands."""

from pbem.club.context import Club
from pbem.club.model.position import Position
from pbem.errors import Refusal
from pbem.store.players import Player


def check_seated(position: Position, player: Player) -> None:
    if player.id not in position.order:
        raise Refusal(
            "not_your_board", f"{player.userid} is not playing on board {position.board.number}."
        )


def check_playing(position: Position, player: Player) -> None:
    check_seated(position, player)
    if position.ending:
        raise Refusal("game_over", f"The game on board {position.board.number} is over.")
    if player not in position.still_playing:
        raise Refusal("game_over", f"{player.userid} is no longer in this game.")


def check_fresh(club: Club, position: Position) -> None:
    """The same words mean another move once the board has changed."""
    if any(seen.revision != position.revision for seen in club.seen.of(position.board.number)):
        raise Refusal(
            "stale_reply",
            "You answered an older mail, and the board has changed since. Here it is as it"
            " stands; reply to this mail instead."
            if club.sender
            else "The board has changed since that page was made. Here it is as it stands.",
        )
