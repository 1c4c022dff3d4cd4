"""The `certificate=` of `solve` and `check`."""

import os
from collections.abc import Callable
from typing import Any, TypeAlias

from .. import _native
from .._errors import ImpossibleError, InputError, LimitError
from .._input import arguments
from .._model.puzzle import Puzzle
from .._model.results import Solution
from .._model.strategy import Strategy
from . import search

FileName: TypeAlias = str | os.PathLike[str]


def _certifier(puzzle: Puzzle, file: FileName, first: object, budget: dict[str, Any]) -> _native.Certifier:
    if not isinstance(file, str | os.PathLike):
        raise TypeError(f"certificate must be a file's name, not {file!r:.40}")
    return _native.Certifier(puzzle._native, os.fspath(file), None if first is None else arguments.spelt(first), budget)


def certify(
    puzzle: Puzzle,
    file: FileName | None,
    options: dict[str, Any],
    run: Callable[[], tuple[dict[str, Any] | None, BaseException | None]],
) -> Solution:
    """Runs a search and then, if there is a `file`, writes the certificate of its answer there."""
    if file is None:
        return search.solved(puzzle, *run())
    # The time limit is the search's, and what it proved in that time may take longer to certify.
    writer = _certifier(puzzle, file, options["first"], options["budget"] | {"time_limit": None})
    if options["checkpoint"] is not None and os.path.realpath(options["checkpoint"]) == os.path.realpath(file):
        raise InputError("certificate= would overwrite the checkpoint; give them different files")
    writer.prepare()
    try:
        fields, raised = run()
    except ImpossibleError:
        writer.write(None)
        raise
    if fields is not None and raised is None:
        try:
            writer.write(fields["native"])
        except KeyboardInterrupt as interrupt:
            raised = interrupt
        except LimitError as error:
            failure = LimitError(f"the certificate is not written: {error}. The answer is this error's .solution")
            failure.solution = search.solved(puzzle, fields, None)
            raise failure from None
    return search.solved(puzzle, fields, raised)


def verify(
    puzzle: Puzzle,
    file: FileName,
    strategy: Strategy | None,
    first: object,
    budget: dict[str, Any],
    progress: Callable[[float], object] | bool | None,
) -> dict[str, Any]:
    """The fields of `Check` that a certificate gives. A wrong proof raises `ImpossibleError`."""
    checker = _certifier(puzzle, file, first, budget)
    try:
        with search.relay(progress, lambda _, share: round(share, 3)) as report:
            return checker.check(None if strategy is None else strategy._native, report)
    except (ImpossibleError, InputError) as error:
        raise type(error)(f"{os.fspath(file)}: {error}") from None
