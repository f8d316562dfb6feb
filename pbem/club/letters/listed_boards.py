"""Remembers how the boards in a list stood, so that a reply cannot move on one that has changed."""

import json
from collections.abc import Iterable

from pbem.club import access
from pbem.club.actors import SeenBoard
from pbem.club.context import Club
from pbem.club.reply_tokens import position_digest
from pbem.store.players import Player
from pbem.store.topics import Topic, TopicKind


def topic_of(club: Club, reader: Player, numbers: Iterable[int]) -> Topic:
    rows = []
    for board in access.numbered_boards(access.recipient(club, reader), numbers):
        offer = club.store.offers.on(board.number)
        mark = position_digest(club.store, board.number, board.revision)
        rows.append([board.number, board.revision, offer.id if offer else 0, mark])
    return Topic(TopicKind.BOARDS, json.dumps(rows))


def as_listed(club: Club, topic: Topic, number: int) -> SeenBoard | None:
    for board, revision, offer, mark in json.loads(topic.detail):
        if board == number and mark == position_digest(club.store, board, revision):
            return SeenBoard(board, revision, offer)
    return None
