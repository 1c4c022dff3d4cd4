"""What all searches share: their options, their progress, and how they end early."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, TypeAlias, TypeVar

from .._errors import InputError, LimitError
from .._input import arguments
from .._model import results
from .._model.interrupted import Interrupted
from .._model.puzzle import Puzzle
from .._model.results import Progress, Solution

Method: TypeAlias = Literal["exact", "random", "minimax", "entropy", "parts", "expected"]
P = TypeVar("P")


def budget(time_limit: float | None, threads: int | None, memory: int | str | None) -> dict[str, Any]:
    """The limits on time, threads and memory, as the native module takes them."""
    return {
        "time_limit": None if time_limit is None else arguments.seconds("time_limit", time_limit) or None,
        "threads": 0 if threads is None else arguments.whole("threads", threads, most=1024),
        "memory": memory if memory is None or isinstance(memory, str) else arguments.whole("memory", memory, 0, 2**63),
    }


def options(
    budget: dict[str, Any],
    *,
    book: bool,
    first: object = None,
    method: str = "exact",
    seed: int = 0,
    rank: int = 0,
    checkpoint: str | os.PathLike[str] | None = None,
    checkpoint_every: float | None = None,
) -> dict[str, Any]:
    """The options of a guessing-game search, as the native module takes them."""
    if not isinstance(checkpoint, str | os.PathLike | None):
        raise TypeError(f"checkpoint must be a file's name, not {checkpoint!r:.40}")
    if checkpoint is None and checkpoint_every is not None:
        raise InputError("checkpoint_every= needs checkpoint=")
    every = None if checkpoint_every is None else arguments.seconds("checkpoint_every", checkpoint_every)
    return {
        "budget": budget,
        "book": bool(book),
        "first": None if first is None else arguments.spelt(first),
        "method": arguments.text("method", method),
        "seed": arguments.whole("seed", seed, most=2**64 - 1),
        "rank": arguments.whole("rank", rank),
        "checkpoint": None if checkpoint is None else os.fspath(checkpoint),
        "checkpoint_every": every,
    }


@contextmanager
def relay(
    progress: Callable[[P], object] | bool | None, make: Callable[..., P]
) -> Iterator[Callable[..., None] | None]:
    """Adapts the `progress` argument to the callback that the native module takes.

    `make` builds the user's progress object from the seconds so far and the native callback's arguments.
    """
    started, width = time.monotonic(), 0

    def show(progress: P) -> None:
        nonlocal width
        width = max(width, len(str(progress)))
        print(f"\r{progress!s:{width}}", end="", file=sys.stderr, flush=True)

    if progress is None or progress is False:
        yield None
        return
    callback = show if progress is True else progress
    if not callable(callback):
        raise TypeError(f"progress must be a function or True, not {progress!r:.40}")

    def report(*arguments: object) -> None:
        callback(make(time.monotonic() - started, *arguments))

    try:
        yield report
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def sigterm_as_ctrl_c() -> Iterator[None]:
    """Makes SIGTERM, with which job schedulers stop a process, raise `KeyboardInterrupt` inside the block.

    A handler of the user's own is left in place. So is the default one outside the main thread, where Python does not
    allow a change.
    """

    def interrupt(*_: object) -> None:
        # The signal may come twice, to the process and to its group. The second must not cut the saving short.
        signal.signal(signal.SIGTERM, lambda *_: None)
        raise KeyboardInterrupt

    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


def bounds(puzzle: Puzzle | None = None) -> Callable[..., Progress]:
    """The `make` of `relay` for a guessing game. Given a `puzzle`, it uses the units of `Solution.lower_bound`."""

    def scaled(cost: int) -> float:
        return cost if puzzle is None else results.in_bound_units(puzzle, cost)

    def make(seconds: float, lower: int, upper: int | None, nodes: int) -> Progress:
        return Progress(
            lower=scaled(lower), upper=None if upper is None else scaled(upper), nodes=nodes, seconds=seconds
        )

    return make


def solved(puzzle: Puzzle, fields: dict[str, Any] | None, raised: BaseException | None) -> Solution:
    """Returns the solution, or raises what ended the search. Ctrl-C becomes `Interrupted`, with the best so far."""
    solution = None if fields is None else results.solution(puzzle, fields)
    if isinstance(raised, KeyboardInterrupt):
        best = None if solution is None else solution.strategy._describe()
        interrupted = Interrupted(f"the best so far is this exception's .solution: {best}" if best else "")
        interrupted.solution = solution
        raise interrupted from None
    if isinstance(raised, LimitError):
        raised.solution = solution
    if raised is not None:
        raise raised
    assert solution is not None
    return solution
