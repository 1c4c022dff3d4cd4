"""The driver's end of a cluster. The search calls it from its own thread, and Dask schedules the work."""

import asyncio
import concurrent.futures
import contextlib
import itertools
import queue
import time
import uuid
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING

from .. import _native
from .._errors import Error
from . import worker
from .dependency import distributed

if TYPE_CHECKING:
    from typing_extensions import Self

_SECONDS_BETWEEN_COUNTS = 0.5
_SECONDS_BEFORE_NOTICE = 10
#: How often a piece is submitted in the ordinary way, and given up by Dask, before it is run in isolation.
_ORDINARY_SUBMISSIONS = 2
#: How many workers must die of a piece in isolation, each while all others live, before the proof fails.
_DEATHS_TO_FAIL = 3


class Driver:
    """Submits each piece of one proof as a Dask task. Use it as a context manager.

    `size`, `start` and `collect` implement the library's `Crew` trait.

    Dask gives up on a task, with `KilledWorker`, once a few workers have died while they held it. That also happens
    to harmless tasks when many workers end together, as at a job's time limit. So such a piece is submitted again, and
    only one that keeps killing its worker in isolation fails the proof.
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
        self._task_numbers = itertools.count()
        #: The threads of each worker, by its address, at the last count. It is replaced, never changed.
        self._workers: dict[str, int] = {}
        self._running: set[distributed.Future[bytes]] = set()
        self._errands: set[concurrent.futures.Future[None]] = set()
        self._isolation = asyncio.Lock()
        self._reports: queue.SimpleQueue[bytes | BaseException] = queue.SimpleQueue()

    def __enter__(self) -> "Self":
        self._client.register_plugin(self._plugin, name=self._name)
        self._in_background(self._count())
        return self

    def __exit__(self, *_: object) -> None:
        running = list(self._running)
        for errand in list(self._errands):
            errand.cancel()
        # If the cluster is gone there is nothing to clean up, and `collect` has raised any error that matters.
        if self._client.status == "running":
            with contextlib.suppress(OSError, ValueError):
                self._client.cancel(running)
                self._client.unregister_worker_plugin(self._name)

    @property
    def _loop(self) -> asyncio.AbstractEventLoop:
        loop: asyncio.AbstractEventLoop = self._client.loop.asyncio_loop  # type: ignore[union-attr]
        return loop

    def _in_background(self, coroutine: Coroutine[None, None, None]) -> None:
        """Runs a coroutine on the client's event loop, so that the search never waits for the network."""
        errand = asyncio.run_coroutine_threadsafe(coroutine, self._loop)
        self._errands.add(errand)
        errand.add_done_callback(self._errands.discard)

    async def _count(self) -> None:
        last_had_workers, told = time.monotonic(), False
        try:
            while True:
                self._workers = await self._client.nthreads()
                if self._workers:
                    last_had_workers, told = time.monotonic(), False
                elif not told and time.monotonic() - last_had_workers > _SECONDS_BEFORE_NOTICE:
                    self._notify("the cluster has no workers; waiting for some")
                    told = True
                await asyncio.sleep(_SECONDS_BETWEEN_COUNTS)
        except Exception as error:
            self._reports.put(Error(f"the scheduler is lost: {error}"))

    async def _deliver(self, piece: bytes) -> None:
        """Queues the piece's report for `collect`, or else the error that is to end the proof."""
        try:
            self._reports.put(await self._run_until_done(piece))
        except BaseException as error:
            self._reports.put(error)

    async def _run_until_done(self, piece: bytes) -> bytes:
        for _ in range(_ORDINARY_SUBMISSIONS):
            with contextlib.suppress(distributed.KilledWorker):
                return await self._run(piece)
            await self._steady_worker()

        deaths = 0
        async with self._isolation:
            while deaths < _DEATHS_TO_FAIL:
                address = await self._steady_worker()
                others = self._workers.keys() - {address}
                if (report := await self._run_on(address, piece)) is not None:
                    return report
                # Wait for the next counts, which show whether other workers died at the same time.
                await asyncio.sleep(2 * _SECONDS_BETWEEN_COUNTS)
                deaths += others <= self._workers.keys()
        raise Error(
            f"one piece of the proof killed {deaths} workers in turn; their logs may say why, such as a lack of memory"
        )

    async def _run(self, piece: bytes, address: str | None = None) -> bytes:
        """Runs the piece as one Dask task, on any worker or only on the one at `address`."""
        key = f"{self._name}-{next(self._task_numbers)}"
        future = self._client.submit(worker.work, self._name, piece, key=key, retries=2, workers=address)
        self._running.add(future)
        try:
            report: bytes = await future
            return report
        finally:
            self._running.discard(future)
            future.release()

    async def _run_on(self, address: str, piece: bytes) -> bytes | None:
        """The report from this worker, or None if it dies first. Dask itself would wait for it to come back."""
        task = asyncio.ensure_future(self._run(piece, address))
        try:
            while address in self._workers and not task.done():
                await asyncio.wait([task], timeout=_SECONDS_BETWEEN_COUNTS)
            return task.result() if task.done() else None
        except distributed.KilledWorker:
            return None
        finally:
            task.cancel()

    async def _steady_worker(self) -> str:
        """Waits until some worker has lasted for two counts, and so is unlikely to be in a wave of deaths."""
        while True:
            earlier = self._workers
            await asyncio.sleep(2 * _SECONDS_BETWEEN_COUNTS)
            if lasting := earlier.keys() & self._workers.keys():
                return min(lasting)

    def size(self) -> int:
        return sum(self._workers.values())

    def start(self, piece: bytes) -> None:
        self._in_background(self._deliver(piece))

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
