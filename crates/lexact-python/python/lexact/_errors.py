"""Exceptions and warnings. The native module imports them from here by name."""

import sys
import warnings
from types import FrameType
from typing import Any


class Error(Exception):
    """The base of lexact's errors. Its text names the cause."""

    __module__ = "lexact"


class InputError(Error, ValueError):
    """The words, the clues or the options are at fault."""

    __module__ = "lexact"


class ImpossibleError(Error):
    """The answer is no: no strategy fits the cap, no word fits the clues, or a strategy is not valid."""

    __module__ = "lexact"


class LimitError(Error):
    """Time or memory ran out before there was a whole answer.

    Attributes:
        solution: What `solve` had by then, as a `Solution`, or None.
    """

    __module__ = "lexact"
    solution: Any = None


class InternalError(Error):
    """lexact found a fault in itself, so it gives no answer and stores nothing."""

    __module__ = "lexact"


class Notice(UserWarning):
    """Something was skipped or assumed, such as a duplicate in a list. The answer stands."""

    __module__ = "lexact"


def notify(message: str) -> None:
    """Issues a `Notice`, attributed to the line that called into the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and _is_in_package(frame):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, Notice, stacklevel=level)


def _is_in_package(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__package__")).partition(".")[0] == __package__
