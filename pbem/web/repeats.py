"""A form that is posted twice, as by a double tap, is acted on once and answered alike."""

import asyncio
import hashlib
from collections.abc import Callable, Coroutine
from typing import Any

from starlette.responses import Response

_SECONDS = 30
_MOST_KEPT = 500


class Repeats:
    def __init__(self) -> None:
        self._answers: dict[bytes, asyncio.Task[Response]] = {}

    async def once(
        self, path: str, body: bytes, answer: Callable[[], Coroutine[Any, Any, Response]]
    ) -> Response:
        """Each showing of a page puts a new `once` in its forms, so only a repeat is the same."""
        if b"&once=" not in b"&" + body and b'name="once"' not in body:
            return await answer()
        key = hashlib.sha256(path.encode() + b"\0" + body).digest()
        if not (task := self._answers.get(key)):
            task = self._answers[key] = asyncio.create_task(answer())
            task.add_done_callback(lambda _: self._settle(key))
        return await asyncio.shield(task)

    def _settle(self, key: bytes) -> None:
        task = self._answers[key]
        has_failed = task.cancelled() or task.exception() or task.result().status_code >= 400
        if has_failed or len(self._answers) > _MOST_KEPT:
            del self._answers[key]
        else:
            asyncio.get_running_loop().call_later(_SECONDS, self._answers.pop, key)
