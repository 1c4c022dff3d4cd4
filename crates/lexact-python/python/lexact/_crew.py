"""The driver's end of a cluster. The engine calls it from a thread of its own, and Dask does all the rest."""

import asyncio
import contextlib
import queue
import time
import uuid
from collections.abc import Callable
from typing import TYPE_CHECKING

import distributed

from . import _native, _station
from ._errors import Error

if TYPE_CHECKING:
    from typing_extensions import Self

_SECONDS_BETWEEN_COUNTS = 0.5
_SECONDS_BEFORE_NOTICE = 10


class Crew:
    """Makes a task of each piece of one proof. Use it as a context manager."""

    def __init__(
        self, client: distributed.Client, puzzle: _native.Puzzle, memory: int | str | None, tell: Callable[[str], None]
    ) -> None:
        self._client, self._tell = client, tell
        self._name, self._station = f"lexact-{uuid.uuid4().hex}", _station.Station(puzzle.snapshot(), memory)
        self._threads, self._sent = 0, 0
        self._out: set[distributed.Future[bytes]] = set()
        self._reports: queue.SimpleQueue[bytes | BaseException] = queue.SimpleQueue()

    def __enter__(self) -> "Self":
        self._client.register_plugin(self._station, name=self._name)
        self._counting = asyncio.run_coroutine_threadsafe(self._count(), self._loop)
        return self

    def __exit__(self, *_: object) -> None:
        self._counting.cancel()
        # A cluster that has gone needs no tidying, and its loss was reported already if it mattered.
        if self._client.status == "running":
            with contextlib.suppress(OSError, ValueError):
                self._client.cancel(list(self._out))
                self._client.unregister_worker_plugin(self._name)

    @property
    def _loop(self) -> asyncio.AbstractEventLoop:
        loop: asyncio.AbstractEventLoop = self._client.loop.asyncio_loop  # type: ignore[union-attr]
        return loop

    # These two run on the client's own loop, so the engine never waits for the network.

    async def _count(self) -> None:
        manned, told = time.monotonic(), False
        try:
            while True:
                self._threads = sum((await self._client.nthreads()).values())
                if self._threads:
                    manned, told = time.monotonic(), False
                elif not told and time.monotonic() - manned > _SECONDS_BEFORE_NOTICE:
                    self._tell("the cluster has no workers; waiting for some")
                    told = True
                await asyncio.sleep(_SECONDS_BETWEEN_COUNTS)
        except Exception as error:
            self._reports.put(Error(f"the scheduler is lost: {error}"))

    async def _fetch(self, future: "distributed.Future[bytes]") -> None:
        try:
            self._reports.put(await future)
        except BaseException as error:
            self._reports.put(error)
        finally:
            self._out.discard(future)

    def size(self) -> int:
        return self._threads

    def start(self, piece: bytes) -> None:
        self._sent += 1
        future = self._client.submit(_station.work, self._name, piece, key=f"{self._name}-{self._sent}", retries=2)
        self._out.add(future)
        asyncio.run_coroutine_threadsafe(self._fetch(future), self._loop)

    def collect(self, patience: float) -> list[bytes]:
        reports: list[bytes] = []
        with contextlib.suppress(queue.Empty):
            while True:
                report = self._reports.get(block=not reports, timeout=patience)
                if isinstance(report, bytes):
                    reports.append(report)
                elif reports:
                    # The work that came before a failure is still to be saved.
                    self._reports.put(report)
                    break
                else:
                    raise report
        return reports
