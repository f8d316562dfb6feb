"""The last guard on a comment: it must hold nothing that only its writer may know."""

import re
from collections.abc import Sequence

from pbem.club.boards import plans
from pbem.club.context import Club
from pbem.club.letters.board_letter import diagram_blocks
from pbem.club.letters.fingerprints import OurWords
from pbem.club.letters.sent_words import sent_words
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.club.reply_tokens import TOKEN_PATTERN
from pbem.drawing.blocks import plain_text
from pbem.language.kinds import Numbered
from pbem.language.move_words import bare_words
from pbem.language.table import Body, Command
from pbem.store.plans import PlanKind
from pbem.store.players import Player

_LEAST_OF_A_HAND = 16  # characters of its diagram


def private_content(
    club: Club, command: Command, text: str, writer: Player | None, new_plans: Sequence[str]
) -> str | None:
    """What it holds, in words for its writer."""
    own = [address for address, _ in club.store.players.addresses(writer)] if writer else []
    if any(address.lower() in text.lower() for address in filter(None, [*own, club.sender])):
        return "your address"
    if re.search(TOKEN_PATTERN, text.lower()):
        return "a reply address, with which others could move for you"
    position = position_of(club, command)
    if not (writer and position):
        return None
    words = set(bare_words(text, position.game)) - open_moves(command)
    if _holds_hand(position, writer, text, words):
        return "part of your hand"
    if not words.isdisjoint(_planned_moves(club, command, position, writer, new_plans)):
        return "a move that you have planned"
    if sent_words(club, position, writer).are_in(text):
        return "part of our mail to you"
    return None


def position_of(club: Club, command: Command) -> Position | None:
    board = club.store.boards.find(command.board) if command.board else None
    if not (board and command.game and board.game == command.game.name):
        return None
    return loading.load(club, board)


def open_moves(command: Command) -> set[str]:
    """Those that are being played or asked about, which are no secret."""
    move = command.values.get("MOVE[#N]")
    return {move.text} if isinstance(move, Numbered) else set(command.values.get("WORDS", ()))


def _holds_hand(position: Position, writer: Player, text: str, words: set[str]) -> bool:
    if position.hand_of(writer) is None or position.ending:
        return False
    private, public = (diagram_blocks(position, seat) for seat in (position.hand_of(writer), None))
    if OurWords([private]).without(public).are_in(text, _LEAST_OF_A_HAND):
        return True
    labels = set(plain_text(private).lower().split()) - set(plain_text(public).lower().split())
    tiles = {label for label in labels if re.fullmatch(r"[0-9]+[a-z]", label)}
    return bool(tiles & words) or len({tile[:-1] for tile in tiles} & words) > 1


def _planned_moves(
    club: Club, command: Command, position: Position, writer: Player, new_plans: Sequence[str]
) -> set[str]:
    """The writer's own, not the opponent's that they answer."""
    lines = [plan.split() for plan in new_plans]
    for plan in club.store.plans.on(position.board.number):
        is_being_played = plan.kind == PlanKind.SUBMIT and command.form.body == Body.MOVE_COMMENT
        if plan.player == writer.id and not is_being_played:
            lines.append([plan.kind, *plans.spelt(position, plan)])
    own = (m for kind, *moves in lines for m in (moves[1::2] if kind == "if" else moves))
    return set(map(position.game.folded, own))
