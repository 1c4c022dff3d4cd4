"""Converts a custom game, given as a scoring function or as rows, to the feedback table that the library takes."""

import sys
from array import array
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from .._errors import InputError
from . import sources
from .arguments import spelt

#: The number of codes that fit a cell's two bytes. The library's own limit is a little lower.
_MOST_CODES = 1 << 16
_TOO_MANY = "the table: there are too many different feedbacks; the limit is 59049"


class _Codes(dict[Any, int]):
    """Maps feedback to codes, and gives each new feedback the next code."""

    def __missing__(self, feedback: Any) -> int:
        if feedback != feedback:
            raise InputError(f"the table: a feedback is {feedback!r:.40}, which does not equal itself; fill the gap")
        if len(self) == _MOST_CODES:
            raise InputError(_TOO_MANY)
        self[feedback] = code = len(self)
        return code


def _hashable(feedback: Any) -> Any:
    """A list or an array as a tuple, and a set as a frozen one."""
    if hasattr(feedback, "tolist"):
        feedback = feedback.tolist()
    if isinstance(feedback, set):
        return frozenset(feedback)
    return tuple(map(_hashable, feedback)) if isinstance(feedback, list | tuple) else feedback


def _encode(rows: Iterable[list[Any]]) -> tuple[list[Any], bytes]:
    """The distinct feedbacks, and for each cell the index of its feedback among them."""
    codes, cells = _Codes(), array("H")
    for row in rows:
        try:
            cells.fromlist([codes[feedback] for feedback in row])
        except TypeError:
            cells.fromlist([codes[_hashable(feedback)] for feedback in row])
    return list(codes), cells.tobytes()


def _encode_integers(numpy: Any, table: Any) -> tuple[list[Any], bytes]:
    """`_encode` for an integer array, without making a Python object of each cell."""
    lowest, highest = int(table.min()), int(table.max())
    if lowest >= 0 and highest < _MOST_CODES:
        return list(range(highest + 1)), table.astype(numpy.uint16).tobytes()
    feedback, cells = numpy.unique(table, return_inverse=True)
    if len(feedback) > _MOST_CODES:
        raise InputError(_TOO_MANY)
    return feedback.tolist(), cells.astype(numpy.uint16).tobytes()


def _items(keyword: str, items: Any) -> list[Any]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise TypeError(f"{keyword} must be a list, not {items!r:.40}")
    return list(items)


def _is_labelled(weights: Any) -> bool:
    """Whether this is a pandas Series with an index of its own, so that weights go by label and not by position."""
    return hasattr(weights, "items") and list(weights.keys()) != list(range(len(weights)))


def _weights(secrets: list[Any], weights: Any) -> list[tuple[str, float]] | None:
    if weights is None:
        return None
    if isinstance(weights, Mapping) or _is_labelled(weights):
        pairs = list(weights.items())
    elif len(values := _items("weights", weights)) == len(secrets):
        pairs = list(zip(secrets, values, strict=True))
    else:
        raise InputError(f"there are {len(values)} weights for {len(secrets)} secrets")
    return [(spelt(secret), sources.weight("weights", secret, weight)) for secret, weight in pairs]


def _table(guesses: list[Any], secrets: list[Any], encoded: tuple[list[Any], bytes], weights: Any) -> dict[str, Any]:
    feedback, cells = encoded
    texts = {"guesses": guesses, "secrets": secrets, "feedback": feedback}
    return {name: list(map(spelt, items)) for name, items in texts.items()} | {"cells": cells, "weights": weights}


def of_function(score: Callable[[Any, Any], object], secrets: Any, guesses: Any, weights: Any) -> dict[str, Any]:
    if not callable(score):
        raise TypeError(f"score must be a function of a guess and a secret, not {score!r:.40}")
    secrets = _items("secrets", secrets)
    known, weights = set(map(spelt, secrets)), _weights(secrets, weights)
    guesses = secrets + [guess for guess in _items("guesses", guesses) if spelt(guess) not in known]
    return _table(guesses, secrets, _encode([score(guess, secret) for secret in secrets] for guess in guesses), weights)


def of_rows(table: Any, secrets: Any, guesses: Any, weights: Any) -> dict[str, Any]:
    if hasattr(table, "columns") and hasattr(table, "index"):
        secrets = table.columns if secrets is None else secrets
        guesses = table.index if guesses is None else guesses
        table = table.to_numpy()
    # NumPy is optional. If the table is an array, the caller has imported it already.
    numpy = sys.modules.get("numpy")
    if numpy is not None and isinstance(table, numpy.ndarray):
        if table.ndim != 2:
            raise InputError(f"the table has the shape {table.shape}, but needs two axes: guesses and secrets")
        if numpy.ma.is_masked(table):
            raise InputError("the table has masked cells; every guess needs a feedback for every secret")
        table = numpy.asarray(table)
        shape, are_integers = table.shape, table.dtype.kind in "iu"
        rows: Iterable[list[Any]] = (row.tolist() for row in table)
    else:
        rows = [_items("each row of the table", row) for row in _items("table", table)]
        shape, are_integers = _shape(rows), False

    if 0 in shape:
        raise InputError("the table is empty")
    if guesses is None:
        guesses = range(shape[0]) if secrets is None else (secrets := _items("secrets", secrets))
    guesses, secrets = _items("guesses", guesses), _items("secrets", range(shape[1]) if secrets is None else secrets)
    if shape != (len(guesses), len(secrets)):
        hint = "; pass its transpose" if shape == (len(secrets), len(guesses)) else ""
        needed = f"a row for each of {len(guesses)} guesses and a column for each of {len(secrets)} secrets"
        raise InputError(f"the table has {shape[0]} rows and {shape[1]} columns, but needs {needed}{hint}")
    encoded = _encode_integers(numpy, table) if are_integers else _encode(rows)
    return _table(guesses, secrets, encoded, _weights(secrets, weights))


def _shape(rows: list[list[Any]]) -> tuple[int, int]:
    for place, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(f"row {place} of the table has {len(row)} cells, but row 0 has {len(rows[0])}")
    return len(rows), len(rows[0]) if rows else 0
