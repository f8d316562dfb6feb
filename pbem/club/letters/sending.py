"""Queues letters in the outbox, inside the transaction of whatever caused them."""

import secrets
from collections.abc import Sequence

from pbem.club import access
from pbem.club.context import Club
from pbem.club.digests import as_letters, keyed_digest
from pbem.club.letters.letter import Letter, pack
from pbem.club.letters.suppression import mailbox
from pbem.club.model.position import Position
from pbem.club.reply_tokens import Purpose, ReplyToken, sign
from pbem.store.outbox import Mail, MailKind, Role
from pbem.store.players import MAILABLE, AddressState, Player
from pbem.store.topics import TopicKind


def mailable_addresses(club: Club, player: Player) -> list[str]:
    addresses = club.store.players.addresses(player)
    return [address for address, state in addresses if state != AddressState.CLAIMED]


def reaches_sender(club: Club, player: Player) -> bool:
    return (club.sender or "").lower() in map(str.lower, mailable_addresses(club, player))


def to_player(club: Club, player: Player, letter: Letter, is_copy: bool = False) -> str | None:
    """One mail, to all the player's addresses. Returns its uid, unless there is nowhere to go."""
    kind = MailKind.OTHER
    if letter.about:
        mover = letter.about.mover
        kind = MailKind.TURN if mover and mover.id == player.id else MailKind.BOARD
    role = Role.COPY if is_copy else None
    return _queue(club, letter, mailable_addresses(club, player), player, kind, role)


def daily_puzzle(club: Club, player: Player, letter: Letter) -> None:
    """Like a copy, it is left out when the provider's quota is low."""
    _queue(club, letter, mailable_addresses(club, player), player, MailKind.OTHER, Role.PUZZLE)


def to_address(club: Club, address: str, letter: Letter, likely: Player | None = None) -> None:
    """In its owner's format. Of several owners, `likely` is the one meant."""
    owners = club.store.players.owners_in(address, *MAILABLE)
    position = letter.about
    seated = [owner for owner in owners if position and owner.id in position.order]
    wanted = [player.id for player in (likely, position and position.mover) if player]
    ranked = [owner for id in wanted for owner in seated or owners if owner.id == id]
    _queue(club, letter, [address], next(iter(ranked + seated + owners), None), MailKind.OTHER)


def warn(club: Club, address: str, letter: Letter) -> None:
    """Ahead of other mail, and past a player's share of the quota."""
    _queue(club, letter, [address], None, MailKind.CODE)


def _queue(
    club: Club,
    letter: Letter,
    addresses: Sequence[str],
    reader: Player | None,
    kind: MailKind,
    role: Role | None = None,
) -> str | None:
    boxes = {address: mailbox(club, address) for address in addresses}
    open_boxes = {box.key: address for address, box in boxes.items() if not box.stopped}
    if not open_boxes:
        return None
    position, token, thread = letter.about, letter.token, None
    if position and reader and reader.id in position.order:
        token = _board_token(club, position, reader)._replace(
            ahead=int(letter.looks_ahead and not letter.question), question=letter.question
        )
        thread = keyed_digest(club.store, "thread", f"{token.subject} {token.board}", letters=16)
    elif reader and not token:
        token = ReplyToken(Purpose.PLAYER, str(reader.id))
    elif not token and addresses == [club.sender]:
        token = ReplyToken(Purpose.WELCOME, next(iter(open_boxes)))
    if letter.topic and letter.topic.kind == TopicKind.EXERCISE and token:
        token = token._replace(topic=club.store.topics.add(None, letter.topic, club.now))
    elif letter.topic and reader and token and token.is_a_players:
        token = token._replace(topic=club.store.topics.add(reader.id, letter.topic, club.now))
    if token and token.purpose in (Purpose.VERIFY, Purpose.INVITE):
        kind = MailKind.CODE
    sender = (club.sender or "").lower()
    answers_sender = sender in map(str.lower, addresses)
    if answers_sender and kind == MailKind.OTHER:
        role = Role.ANSWER
    format = reader.format if reader else "html"
    mail = Mail(
        uid=as_letters(secrets.token_bytes(16)),
        kind=kind,
        format=format,
        subject=letter.subject,
        body=pack(letter, pictures=format == "html"),
        token=token and sign(club.store, token),
        in_reply_to=club.message_id if answers_sender else None,
        thread=thread,
        board=position and position.board.number,
        revision=position.revision if position and not letter.looks_ahead else None,
        viewer=letter.hand,
        created_at=club.now,
        role=role,
    )
    club.store.outbox.add(mail, open_boxes)
    return mail.uid


def _board_token(club: Club, position: Position, reader: Player) -> ReplyToken:
    number = position.board.number
    offer = club.store.offers.on(number)
    held = access.held_talk(access.recipient(club, reader), position)
    token = ReplyToken(Purpose.BOARD, str(reader.id), number, position.revision)
    return token._replace(offer=offer.id if offer else 0, held=held.id if held else 0)
