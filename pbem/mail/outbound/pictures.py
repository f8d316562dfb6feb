"""The pictures of a mail. A position is drawn once for all who see the same thing."""

import logging
from collections.abc import Hashable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial

from pbem.club import problems
from pbem.club.context import Club
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.drawing import Block, Figure
from pbem.drawing.raster import Picture
from pbem.drawing.time_limit import in_time
from pbem.faults import describe
from pbem.store.outbox import Mail
from pbem.workers.painter import paint

log = logging.getLogger("pbem")


def draw_ahead(club: Club, mail: Mail) -> None:
    """Starts on a board's picture, so that it is ready when the mail's turn comes."""
    if mail.format == "html" and mail.board is not None and mail.revision is not None:
        with suppress(Exception):  # `draw_pictures` will meet the fault again, and report it
            _board_picture(_board_view(club, mail.board, mail.revision, mail.viewer))


def draw_pictures(club: Club, mail: Mail, blocks: Sequence[Block]) -> dict[int, Picture]:
    """By their block's index. A figure with no scene of its own shows the mail's board."""
    pictures = {}
    try:
        for index, block in enumerate(blocks):
            if not isinstance(block, Figure):
                continue
            if block.scene:
                pictures[index] = paint(block.scene()).result()
            elif mail.board is not None and mail.revision is not None:
                view = _board_view(club, mail.board, mail.revision, mail.viewer)
                pictures[index] = _board_picture(view).result()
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


def _board_view(club: Club, number: int, revision: int, seat: int | None) -> _BoardView:
    position = loading.load_number(club, number, revision)
    board, names = position.board, tuple(player.userid for player in position.seated)
    key = board.number, board.game, board.options_json, board.seed, position.steps, names
    return _BoardView(key, seat, position)


@lru_cache(maxsize=128)  # players take turns in the queue, so a board's mails may be far apart
def _board_picture(view: _BoardView) -> Future[Picture]:
    position, game = view.position, view.position.game
    scene = partial(game.scene, position.state, position.view(view.seat))
    return paint(in_time(game.name, scene))
