"""What we have written to a player about a position, as far as it can be known again."""

from pbem.club import access
from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter
from pbem.club.letters.fingerprints import OurWords
from pbem.club.model.position import Position
from pbem.drawing import Prose
from pbem.store.players import Player

_MOST_MAILS = 20  # about one position
# What the HTML part says in a picture's and a link's place.
_HTML_ONLY = [
    Prose("The board. The same is drawn in letters below."),
    Prose("See this board in a browser"),
]


def sent_words(club: Club, position: Position, player: Player) -> OurWords:
    """The letter is written again as well, since its fingerprint may be gone or lack a diagram."""
    as_it_was = position._replace(board=position.board._replace(revision=position.revision))
    letter = BoardLetter(club, as_it_was, is_new=not position.revision)
    letters = [letter.for_reader(player).blocks, *([block] for block in _HTML_ONLY)]
    if position.view_of(player) is not None:
        letters.append(letter.for_reader(None).blocks)
    number, revision = position.board.number, position.revision
    stored = club.store.fingerprints.latest(number, player.id, revision, _MOST_MAILS)
    words = OurWords(letters, stored)
    held = access.held_talk(access.recipient(club, player), position)
    # Our mail showed them what was held back, but those words are still their own.
    return words.without([Prose(held.text)]) if held else words
