"""Learning from the robot: reviews of finished games, and hints in games against it."""

import secrets
from collections.abc import Callable
from typing import Any

from pbem import robots
from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.boards import turns
from pbem.club.coaching import reviews
from pbem.club.coaching.review_letter import ReviewLetter
from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.model.position import Position
from pbem.dispatch.call import Call
from pbem.dispatch.deferring import defer
from pbem.dispatch.reply import Reply
from pbem.dispatch.table import command
from pbem.workers.tasks import task

_HINT_LEVEL = robots.LEVELS["robot"]


@command(
    "GAME review BOARD",
    "Finds where a finished game was lost, with a better move and any missed wins.",
    "brick review 104",
)
def review(call: Call, board: int) -> Reply:
    position = call.position(board)
    if refusal := access.why_no_review(call.club, position):
        raise refusal
    if found := reviews.stored(call.club, position):
        return _reviewed(position, found)
    return defer("review", game=call.game.name, board=board, revision=position.revision)


@task("review")
def _review(
    club: Club, progress: Callable[[str], None], game: str, board: int, revision: int
) -> Reply:
    position = access.find_position(Viewer(club), board, revision=revision)
    found = reviews.stored(club, position) or reviews.make(club, position, progress)
    return _reviewed(position, found)


def _reviewed(position: Position, found: reviews.Review) -> Reply:
    letter = ReviewLetter(position, found)
    return Reply([letter.letter()], position, data=letter.data())


@command(
    "GAME hint BOARD USERID PASSWORD",
    "Suggests a move, on a board where all your opponents are robots.",
    "trilbert hint 105 alice secret1",
)
def hint(call: Call, board: int) -> Reply:
    position = call.position(board)
    access.check_playing(position, call.player)
    if refusal := access.why_no_hint(call.club, position, call.player):
        raise refusal
    turns.check_turn(position, call.player)
    access.check_reader(call.viewer, "A hint")  # it comes with the player's hand and note
    return defer("hint", game=call.game.name, board=board, revision=position.revision)


@task("hint")
def _hint(
    club: Club, progress: Callable[[str], None], game: str, board: int, revision: int
) -> Reply:
    position = access.find_position(Viewer(club), board, revision=revision)
    rules, state = position.game, position.state
    progress("Looking for a move")
    # The search is never given what the player may not see.
    seen = rules.redeal(state, rules.to_move(state), secrets.token_hex())
    analysis = robots.analyse(rules, seen, _HINT_LEVEL, secrets.token_hex())
    line = reviews.spellings(rules, seen, analysis.line)
    advice = f"Hint: try {line[0]}. {_outlook(analysis)}"
    data = {
        "move": line[0],
        "value": round(analysis.value, 2),
        "line": line,
        "proved": analysis.proved,
        "advice": advice,
    }
    news = [advice]
    if line[1:]:
        news.append(f"Play might go on: {' '.join(line[1:])}")
    letter = BoardLetter(club, position, news).for_reader(position.mover)
    return Reply([letter], position, letter.hand, data)


def _outlook(analysis: robots.Analysis[Any]) -> str:
    if analysis.proved:
        results = {1.0: "It is proved to win.", 0.0: "It is proved to draw, and nothing wins."}
        return results.get(analysis.value, "Every move is proved to lose against best play.")
    if abs(analysis.value) < 0.15:
        return "The robot judges the game to be about level."
    return f"The robot judges that you are {'ahead' if analysis.value > 0 else 'behind'}."
