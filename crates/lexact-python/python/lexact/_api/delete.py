"""The deletion game."""

import operator
from collections.abc import Callable, Iterable
from typing import Literal

from .. import _native
from .._input import arguments
from .._model.results import Deletion, DeletionProgress, picked
from . import search


def delete(
    word: str | Iterable[int],
    *,
    moves: bool = False,
    explain: bool = False,
    method: Literal["auto", "sweep"] = "auto",
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[DeletionProgress], object] | bool | None = None,
) -> Deletion:
    """Says who wins the deletion game: two players take turns to delete a letter, and whoever leaves a strictly
    rising word wins. Every answer is exact.

    Args:
        word: Letters of any alphabet, or a list of whole numbers.
        moves: Also find every winning move.
        explain: Also find those, and a line of best play to the end.
        method: "sweep" answers by the rules alone, with no shortcut or search.

    The other options are those of `solve`, but `progress` gets a `DeletionProgress`.

    Raises:
        InputError: The word is empty, has a sign that is no letter, or already rises.
        LimitError: The word is beyond the time or the memory.

    >>> delete("banana", moves=True).winning_moves
    (2, 4)
    """
    text = word if isinstance(word, str) else _numbers(word)
    question = {
        "text": text,
        "numbers": not isinstance(word, str),
        "moves": bool(moves),
        "explain": bool(explain),
        "method": arguments.text("method", method),
    }
    with search.relay(progress, _progress) as report:
        answer = _native.delete(question, search.budget(time_limit, threads, memory), report)
    return Deletion(word=text, **picked(Deletion, answer))


def _numbers(word: Iterable[int]) -> str:
    try:
        return " ".join(str(operator.index(number)) for number in word)
    except TypeError:
        raise TypeError(f"word must be one string or a list of whole numbers, not {word!r:.40}") from None


def _progress(seconds: float, positions: int, total: int | None) -> DeletionProgress:
    return DeletionProgress(positions=positions, total=total, seconds=seconds)
