"""What has just happened on a board, and what waits for an answer there."""

from pbem.club.context import Club
from pbem.club.letters.board_letter import BoardLetter, offer_in_words
from pbem.club.model.position import Position


def news_on(club: Club, position: Position) -> list[str]:
    number, news = position.board.number, []
    notice = club.store.notices.on(number)
    if offer := club.store.offers.on(number):
        offerer = position.players[offer.agreed[0]]
        news.append(f"{offerer.userid} {offer_in_words(offer, position.steps)}.")
    elif notice and notice.revision == position.revision:
        news.append(notice.text)
    if position.ending:
        news += filter(None, [position.ending.reason, *BoardLetter(club, position).standing_news])
    return news
