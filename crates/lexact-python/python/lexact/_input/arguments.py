"""Checks on arguments, so that an error names the keyword at fault."""

import numbers
import operator
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from .._errors import InputError

#: One clue as text; or several, each as text or as a guess and its feedback.
Clues: TypeAlias = str | Mapping[Any, Any] | Iterable[str | tuple[Any, Any]]


def whole(keyword: str, value: Any, least: int = 0, most: int = 2**32 - 1) -> int:
    """The value as an int, which must be from `least` to `most`."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{keyword} must be a whole number, not {value!r:.40}") from None
    if not least <= number <= most:
        raise InputError(f"{keyword} must be from {least} to {most}, not {number}")
    return number


def optional_whole(keyword: str, value: Any, least: int = 0) -> int | None:
    return None if value is None else whole(keyword, value, least)


def seconds(keyword: str, value: object) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{keyword} must be a number of seconds, not {value!r:.40}")
    if not float(value) >= 0:
        raise InputError(f"{keyword} must be zero or more seconds, not {value}")
    return float(value)


def text(keyword: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{keyword} must be a string, not {value!r:.40}")
    return value


def optional_text(keyword: str, value: object) -> str | None:
    return None if value is None else text(keyword, value)


def spelt(value: object) -> str:
    """A guess, a secret or a feedback as text. A tuple is written as a clue writes pegs: `1,2`."""
    if isinstance(value, str):
        return str.__str__(value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, set | frozenset):
        # A set's order varies between processes, but the text is stored in strategies and must stay the same.
        return ",".join(sorted(map(_part, value)))
    return ",".join(map(_part, value)) if isinstance(value, tuple | list) else str(value)


def _part(value: object) -> str:
    return f"({spelt(value)})" if isinstance(value, tuple | list | set | frozenset) else spelt(value)


def words(value: str | Iterable[object]) -> list[str]:
    """One word or several."""
    return [value] if isinstance(value, str) else [spelt(word) for word in value]


def clues(value: Clues) -> list[str]:
    """Each clue as `GUESS=FEEDBACK`."""
    if isinstance(value, str):
        return [value]
    return [_clue(clue) for clue in (value.items() if isinstance(value, Mapping) else value)]


def _clue(clue: object) -> str:
    if isinstance(clue, str):
        return clue
    if isinstance(clue, tuple | list) and len(clue) == 2:
        return f"{spelt(clue[0])}={spelt(clue[1])}"
    raise TypeError(f"a clue is text such as 'crane=..y.g', or a guess and its feedback, not {clue!r:.40}")
