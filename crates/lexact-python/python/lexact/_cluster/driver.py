"""The driver's end of a cluster. The search calls it from its own thread, and Dask schedules the work."""

import asyncio
import contextlib
import queue
import time
import uuid
from collections.abc import Callable
from typing import TYPE_CHECKING

from .. import _native
from .._errors import Error
from . import worker
from .dependency import distributed

if TYPE_CHECKING:
    from typing_extensions import Self

_SECONDS_BETWEEN_COUNTS = 0.5
_SECONDS_BEFORE_NOTICE = 10


class Driver:
    """Submits each piece of one proof as a Dask task. Use it as a context manager.

    `size`, `start` and `collect` implement the library's `Crew` trait.
    """

    def __init__(
        self,
        client: distributed.Client,
        puzzle: _native.Puzzle,
        memory: int | str | None,
        notify: Callable[[str], None],
    ) -> None:
        self._client, self._notify = client, notify
        self._name, self._plugin = f"lexact-{uuid.uuid4().hex}", worker.ProofPlugin(puzzle.snapshot(), memory)
        self._threads, self._sent = 0, 0
        self._running: set[distributed.Future[bytes]] = set()
        self._reports: queue.SimpleQueue[bytes | BaseException] = queue.SimpleQueue()

    def __enter__(self) -> "Self":
        self._client.register_plugin(self._plugin, name=self._name)
        self._counting = asyncio.run_coroutine_threadsafe(self._count(), self._loop)
        return self

    def __exit__(self, *_: object) -> None:
        self._counting.cancel()
        # If the cluster is gone there is nothing to clean up, and `collect` has raised any error that matters.
        if self._client.status == "running":
            with contextlib.suppress(OSError, ValueError):
                self._client.cancel(list(self._running))
                self._client.unregister_worker_plugin(self._name)

    @property
    def _loop(self) -> asyncio.AbstractEventLoop:
        loop: asyncio.AbstractEventLoop = self._client.loop.asyncio_loop  # type: ignore[union-attr]
        return loop

    # `_count` and `_fetch` run on the client's event loop, so the search never waits for the network.

    async def _count(self) -> None:
        last_had_workers, told = time.monotonic(), False
        try:
            while True:
                self._threads = sum((await self._client.nthreads()).values())
                if self._threads:
                    last_had_workers, told = time.monotonic(), False
                elif not told and time.monotonic() - last_had_workers > _SECONDS_BEFORE_NOTICE:
                    self._notify("the cluster has no workers; waiting for some")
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
            self._running.discard(future)

    def size(self) -> int:
        return self._threads

    def start(self, piece: bytes) -> None:
        self._sent += 1
        future = self._client.submit(worker.work, self._name, piece, key=f"{self._name}-{self._sent}", retries=2)
        self._running.add(future)
        asyncio.run_coroutine_threadsafe(self._fetch(future), self._loop)

    def collect(self, timeout: float) -> list[bytes]:
        reports: list[bytes] = []
        with contextlib.suppress(queue.Empty):
            while True:
                report = self._reports.get(block=not reports, timeout=timeout)
                if isinstance(report, bytes):
                    reports.append(report)
                elif reports:
                    # Return the finished reports first, so that they reach the checkpoint. The next call raises.
                    self._reports.put(report)
                    break
                else:
                    raise report
        return reports
