"""The pictures of a mail. A position is drawn once for all who see the same thing."""

import logging
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial

from pbem.club import problems
from pbem.club.context import Club
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.drawing import Block, Figure
from pbem.drawing.render import to_png
from pbem.drawing.time_limit import in_time
from pbem.faults import describe
from pbem.store.outbox import Mail

log = logging.getLogger("pbem")


def draw_pictures(club: Club, mail: Mail, blocks: Sequence[Block]) -> dict[int, bytes]:
    """PNGs by their block's index. A figure with no scene of its own shows the mail's board."""
    pictures = {}
    try:
        for index, block in enumerate(blocks):
            if not isinstance(block, Figure):
                continue
            if block.scene:
                pictures[index] = to_png(block.scene())
            elif mail.board is not None and mail.revision is not None:
                position = loading.load_number(club, mail.board, mail.revision)
                pictures[index] = _board_png(_board_view(position, mail.viewer))
    except Exception as error:  # a fault in one game's picture must not hold up its mail
        if mail.board:
            problems.game_fault(club, mail.board, "its picture", error)
        else:
            log.error("mail %s goes without its picture: %s", mail.uid, describe(error))
        return {}
    return pictures


@dataclass(frozen=True)
class _BoardView:
    """Equal views give the same picture. A game's state need not be hashable, hence the key."""

    key: Hashable
    seat: int | None
    position: Position = field(compare=False)


def _board_view(position: Position, seat: int | None) -> _BoardView:
    board, names = position.board, tuple(player.userid for player in position.seated)
    key = board.number, board.game, board.options_json, board.seed, position.steps, names
    return _BoardView(key, seat, position)


@lru_cache(maxsize=128)  # players take turns in the queue, so a board's mails may be far apart
def _board_png(view: _BoardView) -> bytes:
    position, game = view.position, view.position.game
    scene = partial(game.scene, position.state, position.view(view.seat))
    return to_png(in_time(game.name, scene))
