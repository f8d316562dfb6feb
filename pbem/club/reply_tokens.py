"""Makes and checks reply tokens. One proves that its sender received a certain mail."""

import hmac
from enum import StrEnum
from typing import NamedTuple

from pbem.club.digests import keyed_digest
from pbem.store import Store

_SIGNATURE_LETTERS = 16  # 80 bits
TOKEN_PATTERN = rf"[bpviuw][0-9a-z-]{{1,48}}-[a-z2-7]{{{_SIGNATURE_LETTERS}}}"


class Purpose(StrEnum):
    BOARD = "b"
    PLAYER = "p"  # any other mail to a player
    WELCOME = "w"  # an answer to an address that has no account
    VERIFY = "v"
    INVITE = "i"
    UNSUBSCRIBE = "u"


class ReplyToken(NamedTuple):
    """What a token says."""

    purpose: Purpose
    subject: str  # the id of a player or a code, or the key of a mailbox
    board: int = 0
    revision: int = 0
    offer: int = 0
    ahead: int = 0  # 1 if the mail showed moves that had not been played
    question: int = 0
    held: int = 0  # the talk that was held back when the mail was written
    topic: int = 0

    @property
    def is_a_players(self) -> bool:
        """Whether its subject is a player, for whom a reply may act."""
        return self.purpose in (Purpose.BOARD, Purpose.PLAYER)


def sign(store: Store, token: ReplyToken) -> str:
    numbers, epoch = list(token[2:]), ""
    least = 4 if token.purpose == Purpose.BOARD else 0
    while len(numbers) > least and not numbers[-1]:
        numbers.pop()
    claim = "-".join([f"{token.purpose}{token.subject}", *map(str, numbers)])
    if token.is_a_players:
        player = store.players.find(int(token.subject))
        epoch = str(player and player.token_epoch)
    if token.purpose == Purpose.BOARD:
        epoch += f" {store.boards.fingerprint(token.board, token.revision)}"
    return f"{claim}-{keyed_digest(store, 'token', claim, epoch, letters=_SIGNATURE_LETTERS)}"


def position_digest(store: Store, board: int, revision: int) -> str:
    """After a restore, the same revision may be another position."""
    return keyed_digest(store, "position", store.boards.fingerprint(board, revision), letters=8)


def read_claim(text: str) -> ReplyToken | None:
    """What it says, whether or not that is true."""
    try:
        subject, *numbers, _ = text[1:].split("-")
        return ReplyToken(Purpose(text[0]), subject, *map(int, numbers))
    except (ValueError, TypeError):
        return None


def read_token(store: Store, text: str) -> ReplyToken | None:
    """None if it was altered, revoked or never ours."""
    token = read_claim(text)
    try:
        return token if token and hmac.compare_digest(sign(store, token), text) else None
    except (ValueError, OverflowError):
        return None
