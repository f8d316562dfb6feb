"""The pictures of a mail. A position is drawn once for all who see the same thing."""

import logging
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import NamedTuple

from pbem.club import problems
from pbem.club.context import Club
from pbem.club.model import loading
from pbem.club.model.position import Position
from pbem.drawing import Block, Figure, Point, Scene
from pbem.drawing.close_ups import close_ups
from pbem.drawing.render import to_png
from pbem.drawing.sizing import USUAL_PIXELS
from pbem.drawing.time_limit import in_time
from pbem.faults import describe
from pbem.store.outbox import Mail

log = logging.getLogger("pbem")


class Picture(NamedTuple):
    png: bytes
    # Each with its place on the board. None if the board is too large even for them.
    close_ups: Sequence[tuple[bytes, Point]] | None

    @property
    def pngs(self) -> list[bytes]:
        return [self.png, *(png for png, _ in self.close_ups or ())]


def draw_pictures(club: Club, mail: Mail, blocks: Sequence[Block]) -> dict[int, Picture]:
    """By their block's index. A figure with no scene of its own shows the mail's board."""
    pictures = {}
    try:
        for index, block in enumerate(blocks):
            if not isinstance(block, Figure):
                continue
            if block.scene:
                pictures[index] = _picture(block.scene())
            elif mail.board is not None and mail.revision is not None:
                position = loading.load_number(club, mail.board, mail.revision)
                pictures[index] = _board_picture(_board_view(position, mail.viewer))
    except Exception as error:  # a fault in one game's picture must not hold up its mail
        if mail.board:
            problems.game_fault(club, mail.board, "its picture", error)
        else:
            log.error("mail %s goes without its picture: %s", mail.uid, describe(error))
        return {}
    return pictures


def _picture(scene: Scene) -> Picture:
    scene = scene._replace(known_frame=scene.frame())
    parts = close_ups(scene)
    if not parts:
        return Picture(to_png(scene), None if parts is None else [])
    overview = scene._replace(most_pixels=USUAL_PIXELS)
    return Picture(to_png(overview), [(to_png(part.scene), part.place) for part in parts])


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
def _board_picture(view: _BoardView) -> Picture:
    position, game = view.position, view.position.game
    scene = partial(game.scene, position.state, position.view(view.seat))
    return _picture(in_time(game.name, scene))
