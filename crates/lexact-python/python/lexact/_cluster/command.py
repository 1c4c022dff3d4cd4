"""The `lexact-cluster` command. The Rust code handles options and output; this starts or joins the cluster."""

import contextlib
import logging
import signal
import sys
from typing import TYPE_CHECKING

from .. import _native
from .._command import restore_default_ctrl_c
from .._errors import Error

if TYPE_CHECKING:
    from distributed import Client

_SECONDS_TO_CONNECT = 15
_NO_PROFILING = {"distributed.worker.profile.enabled": False, "distributed.admin.tick.interval": "1s"}


def _tell(message: str) -> None:
    print(f"lexact: {message}", file=sys.stderr, flush=True)


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _start_local(stack: contextlib.ExitStack, workers: int, threads: int) -> "Client":
    import dask.config
    from distributed import Client, LocalCluster

    # Dask's profiler and event-loop monitor would take a few percent of the cores that the engine needs.
    stack.enter_context(dask.config.set(_NO_PROFILING))
    # Nothing listens beyond this machine. The engine keeps to its own memory limit.
    cluster = LocalCluster(
        n_workers=workers,
        threads_per_worker=threads,
        memory_limit=0,
        processes=True,
        host="127.0.0.1",
        protocol="tcp://",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    )
    client: Client = stack.enter_context(Client(stack.enter_context(cluster)))
    # A terminal sends Ctrl-C to the workers too, but only the driver should act on it.
    client.run(_ignore_ctrl_c)
    return client


def _join(stack: contextlib.ExitStack, scheduler: str) -> "Client":
    from distributed import Client

    try:
        client: Client = stack.enter_context(Client(scheduler, timeout=_SECONDS_TO_CONNECT))
    except (OSError, ValueError) as error:
        raise Error(f"cannot reach the scheduler {scheduler}: {error}") from None
    return client


def main() -> int:
    """Runs the command on this process's arguments, and returns its exit code."""
    restore_default_ctrl_c()
    with contextlib.ExitStack() as stack:

        def connect(
            puzzle: _native.Puzzle, scheduler: str | None, workers: int, threads: int, memory: int | None
        ) -> object:
            # Imported late, so that --help and usage errors work without Dask.
            from .driver import Driver

            client = _start_local(stack, workers, threads) if scheduler is None else _join(stack, scheduler)
            return stack.enter_context(Driver(client, puzzle, memory, _tell))

        return _native.cluster_command(["lexact-cluster", *sys.argv[1:]], connect)


if __name__ == "__main__":
    sys.exit(main())
