"""Running commands from Python, with the operator's rights."""

import os
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pbem.club.actors import OPERATOR, Actor
from pbem.club.home import Home
from pbem.commands import TABLE
from pbem.dispatch.call import no_progress
from pbem.dispatch.pipeline import dispatch
from pbem.dispatch.reply import Reply
from pbem.dispatch.request import typed_request
from pbem.language.words import normalised, split

__all__ = ["run"]


def run(
    command: str, *, home: str | os.PathLike[str] | None = None, body: str = ""
) -> list[dict[str, Any]]:
    """Runs a command and sends the mail that it causes. Returns the lines of `--json`."""
    with Home(home) as opened:
        replies = replies_to(opened, split(command), body)
        return [reply.as_json(opened.club()) for reply in replies]


def replies_to(
    home: Home,
    words: Sequence[str],
    body: str,
    progress: Callable[[str], None] = no_progress,
    actor: Actor = OPERATOR,
) -> Iterator[Reply]:
    changes = home.store.db.total_changes
    request = typed_request(actor, [normalised(word) for word in words], body)
    has_written = False
    for reply in dispatch(home, TABLE, request, progress):
        if has_written := home.store.db.total_changes != changes:
            from pbem.service import finishing  # a look-up needs neither robots nor delivery

            reply = finishing.with_robots_answer(home, reply)
        yield reply
    if has_written:
        finishing.finish_up(home)
