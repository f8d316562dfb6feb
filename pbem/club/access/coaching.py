"""Where the robot may help: with a hint, with a review, or by playing on from a position."""

from pbem.club.context import Club
from pbem.club.model.options import server_options
from pbem.club.model.position import Position
from pbem.errors import Code, Refusal
from pbem.games import Options
from pbem.games.registry import AnyGame
from pbem.store.boards import BoardStatus
from pbem.store.players import Player


def why_no_robot(club: Club, game: AnyGame, options: Options) -> Refusal | None:
    """For a board with these options, which may be a copy of a copy of a live game."""
    while start := server_options(game, options).get("from"):
        source = club.store.boards.find(int(start.partition("#")[0]))
        assert source
        people = [p for p in club.store.boards.players(source.number) if not p.is_robot]
        if source.status == BoardStatus.ACTIVE and (source.tournament or len(people) > 1):
            return Refusal(
                Code.STILL_PLAYING,
                "That position comes from a game that people are still playing, so no robot may"
                " look at it until that game is over.",
            )
        options = source.options
    return None


def why_no_review(club: Club, position: Position) -> Refusal | None:
    game, number = position.game, position.board.number
    if game.has_chance or game.has_hands:
        return Refusal(
            Code.NO_REVIEW, f"A review needs a game with nothing hidden, unlike {game.title}."
        )
    if len(position.order) != 2:
        return Refusal(Code.NO_REVIEW, f"A review needs a game for two, unlike board {number}.")
    if not position.ending:
        return Refusal(
            Code.STILL_PLAYING, f"Board {number} is still being played. Ask when the game is over."
        )
    if not position.moves:
        return Refusal(Code.NO_REVIEW, f"Board {number} ended before anyone had moved.")
    return why_no_robot(club, game, position.board.options)


def why_no_hint(club: Club, position: Position, player: Player) -> Refusal | None:
    if position.board.tournament:
        return Refusal(Code.NO_HINT, "No hint is given in a tournament.")
    others = [other for other in position.seated if other.id != player.id]
    if not others or not all(other.is_robot for other in others):
        return Refusal(
            Code.NO_HINT,
            "A hint is given only when all your opponents are robots, and never in a tournament.",
        )
    return why_no_robot(club, position.game, position.board.options)


def why_no_verb(club: Club, position: Position, verb: str) -> Refusal | None:
    """For a command of the game's own that looks at a board."""
    if position.board.tournament and len(position.order) == 1:
        return Refusal(Code.NOT_ALLOWED, f"A contest is played without {verb}.")
    return why_no_robot(club, position.game, position.board.options)


def may_take_back_loss(club: Club, position: Position, player: Player | None) -> bool:
    """Whether the game is over by a blunder of this player's that has been pointed out."""
    if not (player and position.ending and position.has_robot and player.id in position.order):
        return False
    board = position.board
    return position.revision == board.revision == club.store.offers.blunder_on(board.number)
