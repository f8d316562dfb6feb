"""Turns scenes into PNGs. A server has a process for that, so that delivery can go on meanwhile."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import ClassVar, Self

from pbem.drawing import Scene
from pbem.drawing.raster import Picture, rasterise
from pbem.workers.process import Died, Worker


def paint(scene: Scene) -> Future[Picture]:
    if painter := Painter.current:
        return painter.submit(scene)
    done = Future[Picture]()
    done.set_result(rasterise(scene))
    return done


class Painter:
    """Inside `with`, it does all of this process's painting. The first picture starts it."""

    current: ClassVar["Painter | None"] = None

    def __init__(self) -> None:
        self._queue = ThreadPoolExecutor(1)
        self._worker: Worker | None = None

    def submit(self, scene: Scene) -> Future[Picture]:
        return self._queue.submit(self._paint, scene)

    def _paint(self, scene: Scene) -> Picture:
        if self._worker:
            with suppress(Died):  # which need not be this picture's fault
                return self._worker.call(rasterise, scene)
            self._worker.close()
        self._worker = Worker()
        return self._worker.call(rasterise, scene)

    def __enter__(self) -> Self:
        Painter.current = self
        return self

    def __exit__(self, *exception: object) -> None:
        Painter.current = None
        self._queue.shutdown()
        if self._worker:
            self._worker.close()
