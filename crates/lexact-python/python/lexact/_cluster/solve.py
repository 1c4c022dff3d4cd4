"""`lexact.cluster.solve`."""

import os
from typing import Any

from .. import _native
from .._api import search
from .._api.certificate import certify
from .._api.guess import ProgressCallback
from .._errors import InputError, notify
from .._model.puzzle import Puzzle, as_puzzle
from .._model.results import Solution
from .dependency import distributed
from .driver import Driver


def solve(
    client: distributed.Client,
    puzzle: Puzzle | str,
    *,
    first: object = None,
    rank: int = 0,
    time_limit: float | None = None,
    memory: int | str | None = None,
    worker_memory: int | str | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    checkpoint_every: float | None = None,
    certificate: str | os.PathLike[str] | None = None,
    progress: ProgressCallback = None,
) -> Solution:
    """As `lexact.solve`, but the cluster's workers do the proof. A proven strategy is the same as on one machine.

    Workers may join, leave and die meanwhile. Each uses the threads that Dask gave it. The checkpoint is a file
    of this machine, and `lexact.solve` resumes it too. A certificate is made afterwards, by this machine's cores.

    Args:
        client: A `distributed.Client` that is not asynchronous. It stays open.
        memory: The most for this process's tables and strategies. By default, half of what it may use.
        worker_memory: The most for each worker's tables. By default, half of Dask's memory limit for it.

    Raises:
        LimitError: As for `lexact.solve`, and also if the cluster fails. The checkpoint is saved first.
        Interrupted: On Ctrl-C, and on SIGTERM unless you handle that yourself. The checkpoint is saved first.
    """
    search.budget(None, None, worker_memory)
    budget = search.budget(time_limit, 1, memory)
    options = search.options(
        budget, book=False, first=first, rank=rank, checkpoint=checkpoint, checkpoint_every=checkpoint_every
    )
    if first is not None and rank:
        raise InputError("rank= does not go with first=")
    if not isinstance(client, distributed.Client):
        raise TypeError(f"client must be a distributed.Client, not {client!r:.40}")
    if client.asynchronous:
        raise InputError("the client is asynchronous; give one that was made without asynchronous=True")
    puzzle = as_puzzle(puzzle)
    driver = Driver(client, puzzle._native, worker_memory, notify)

    def run() -> tuple[dict[str, Any] | None, BaseException | None]:
        with search.sigterm_as_ctrl_c(), driver, search.relay(progress, search.bounds(puzzle)) as report:
            return _native.solve_with(puzzle._native, options, driver, report)

    return certify(puzzle, certificate, options | {"budget": budget | {"threads": 0}}, run)
