"""What has just happened on a board, and what waits for an answer there."""

from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter, offer_in_words
from pbem.club.model.position import Position
from pbem.store.notices import NoticeKind


def news_on(club: Club, position: Position) -> list[str]:
    number = position.board.number
    offer, notices = club.store.offers.on(number), club.store.notices.on(number, position.revision)
    # Beside an open offer, the answer to an earlier one would be taken for its own.
    news = [text for kind, text in notices if not (offer and kind == NoticeKind.OFFER)]
    if offer:
        offerer = position.players[offer.agreed[0]]
        news.append(f"{offerer.userid} {offer_in_words(offer, position.steps)}.")
    if position.ending:
        news += filter(None, [position.ending.reason, *BoardLetter(club, position).standing_news])
    return news
