"""Against robot-easy, a move that lost at once may be taken back, though the game is over."""

from pbem.club import access
from pbem.club.context import Club
from pbem.club.model.position import Position
from pbem.robots.reasons import has_move_that_does_not_lose
from pbem.store.boards import Event, EventKind
from pbem.store.players import Player

_TEACHER = "robot-easy"


def learner(position: Position) -> Player | None:
    """Its one opponent. The end of a game of chance shows the deal, so that must stand."""
    game = position.game
    others = [player for player in position.players.values() if player.userid != _TEACHER]
    if len(position.order) != 2 or len(others) != 1 or game.has_chance or game.has_hands:
        return None
    return None if others[0].is_robot else others[0]


def _has_lost(position: Position, player: Player) -> bool:
    return bool(position.winners) and player not in position.winners


def is_own_goal(position: Position, event: Event) -> bool:
    """Whether the learner's move would end the game against them, as some other would not."""
    player = learner(position)
    if not player or (event.kind, event.player) != (EventKind.MOVE, player.id):
        return False
    return _has_lost(position.after(event), player) and has_move_that_does_not_lose(
        position.game, position.state
    )


def is_punished(position: Position, event: Event) -> bool:
    """Whether the robot's move would win, straight after the learner's.

    That was a blunder if they had a safe move, which takes a search to find out.
    """
    player, last = learner(position), position.steps[-1].event if position.steps else None
    if not (player and last) or (last.kind, last.player) != (EventKind.MOVE, player.id):
        return False
    return _has_lost(position.after(event), player)


def note(club: Club, position: Position) -> None:
    """Call it before the last move is recorded. It is help, so the rule for hints holds."""
    player = learner(position)
    if player and not access.why_no_hint(club, position, player):
        club.store.offers.note_blunder(position.board.number, position.revision + 1)
