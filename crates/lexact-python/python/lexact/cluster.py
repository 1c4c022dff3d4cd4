"""Proofs on a Dask cluster. This needs the package's `cluster` extra, here and on every worker."""

import os

try:
    import distributed
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError('a cluster needs Dask: install lexact with its extra, as "lexact[cluster]"') from missing

from . import _native, _search
from ._crew import Crew
from ._errors import InputError, notify
from ._guess import Watcher
from ._puzzle import Puzzle, as_puzzle
from ._results import Solution

__all__ = ["solve"]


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
    progress: Watcher = None,
) -> Solution:
    """As `lexact.solve`, but the cluster's workers do the proof. A proven strategy is the same as on one machine.

    Workers may join, leave and die meanwhile. Each uses the threads that Dask gave it. The checkpoint is a file
    of this machine, and `lexact.solve` resumes it too.

    Args:
        client: A `distributed.Client` that is not asynchronous. It stays open.
        memory: The most for this process's tables and strategies. By default, half of the machine's.
        worker_memory: The most for each worker's tables. By default, half of Dask's memory limit for it.

    Raises:
        LimitError: As for `lexact.solve`, and also if the cluster fails. The checkpoint is saved first.
    """
    _search.budget(None, None, worker_memory)
    budget = _search.budget(time_limit, 1, memory)
    options = _search.options(
        budget, book=False, first=first, rank=rank, checkpoint=checkpoint, checkpoint_every=checkpoint_every
    )
    if first is not None and rank:
        raise InputError("rank= does not go with first=")
    if not isinstance(client, distributed.Client):
        raise TypeError(f"client must be a distributed.Client, not {client!r:.40}")
    if client.asynchronous:
        raise InputError("the client is asynchronous; give one that was made without asynchronous=True")
    puzzle = as_puzzle(puzzle)
    crew = Crew(client, puzzle._native, worker_memory, notify)
    with crew, _search.relay(progress, _search.bounds(puzzle)) as report:
        fields, raised = _native.solve_with(puzzle._native, options, crew, report)
    return _search.solved(puzzle, fields, raised)
