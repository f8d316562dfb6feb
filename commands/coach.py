"""Learning from the robot: reviews of finished games, and hints in games against it."""

from collections.abc import Callable

from pbem.club import access
from pbem.club.access import Viewer
from pbem.club.boards import turns
from pbem.club.coaching import reviews
from pbem.club.coaching.hints import Hint
from pbem.club.coaching.review_letter import ReviewLetter
from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.model.position import Position
from pbem.dispatch.call import Call
from pbem.dispatch.reply import Reply, defer
from pbem.dispatch.table import command
from pbem.workers.tasks import task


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
        return _reviewed(call.club, position, found)
    return defer("review", game=call.game.name, board=board, revision=position.revision)


@task("review")
def _review(
    club: Club, progress: Callable[[str], None], game: str, board: int, revision: int
) -> Reply:
    position = access.find_position(Viewer(club), board, revision=revision)
    found = reviews.stored(club, position) or reviews.make(club, position, progress)
    return _reviewed(club, position, found)


def _reviewed(club: Club, position: Position, found: reviews.Review) -> Reply:
    letter = ReviewLetter(position, found, club.store.puzzles.missed_on(position.board.number))
    return Reply([letter.letter()], position, data=letter.data())


@command(
    "GAME hint BOARD USERID PASSWORD",
    "Suggests a move and says why, on a board where all your opponents are robots.",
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
    progress("Looking for a move")
    found = Hint(position)
    letter = BoardLetter(club, position, found.news()).for_reader(position.mover)
    letter = letter._replace(blocks=found.marked(letter.blocks))
    return Reply([letter], position, letter.hand, found.data())
