"""The worker's end of a cluster: one engine for each proof, which keeps its cache from piece to piece."""

import contextlib
import ctypes
import os
import threading
import time

from .. import _native
from .._api import search
from .dependency import distributed

# A driver that was killed cannot unregister its plugin. Another proof frees its memory once it is this idle.
_ABANDONED_SECONDS = 20
# Dask starts to spill at 60% of its limit, to pause at 80%, and to kill at 95%.
_SHARE_OF_DASKS_LIMIT = 0.5


def _keep_freed_tables() -> None:
    """Restores glibc's usual thresholds for returning freed memory.

    Dask makes glibc return it at once. Every score table would then be paged in again, which takes a tenth of the time.
    """
    trim_threshold, mmap_threshold = -1, -3
    if "MALLOC_TRIM_THRESHOLD_" in os.environ:
        with contextlib.suppress(AttributeError, OSError, TypeError):
            mallopt = ctypes.CDLL(None).mallopt
            mallopt(mmap_threshold, 32 << 20)
            mallopt(trim_threshold, 64 << 20)


class ProofPlugin(distributed.WorkerPlugin):
    """Holds the engine of one proof. Dask installs it on every worker, also on those that join or restart later."""

    def __init__(self, snapshot: bytes, memory: int | str | None) -> None:
        self._snapshot, self._memory = snapshot, memory

    def setup(self, worker: distributed.Worker) -> None:
        limit = worker.memory_manager.memory_limit
        if self._memory is None and limit:
            self._memory = int(limit * _SHARE_OF_DASKS_LIMIT)
        self._threads = worker.state.nthreads
        self._engine: _native.Worker | None = None
        self._lock, self._used = threading.Lock(), time.monotonic()

    def teardown(self, worker: distributed.Worker) -> None:
        self._engine = None

    def work(self, piece: bytes) -> bytes:
        with self._lock:
            engine = self._engine
            if engine is None:
                _keep_freed_tables()
                budget = search.budget(None, min(self._threads, 1024), self._memory)
                engine = self._engine = _native.Worker(_native.Puzzle.from_snapshot(self._snapshot), budget)
            self._used = time.monotonic()
        return engine.work(piece)

    def release_if_abandoned(self) -> None:
        if time.monotonic() - self._used > _ABANDONED_SECONDS:
            self._engine = None


def work(name: str, piece: bytes) -> bytes:
    """The task that Dask runs for each piece."""
    plugins = distributed.get_worker().plugins
    for other, plugin in list(plugins.items()):
        if other != name and isinstance(plugin, ProofPlugin):
            plugin.release_if_abandoned()
    return plugins[name].work(piece)  # type: ignore[attr-defined, no-any-return]
