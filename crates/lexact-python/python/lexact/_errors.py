"""Exceptions and warnings."""

import sys
import warnings
from types import FrameType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ._results import Solution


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
    """Time or memory ran out before there was any answer."""

    __module__ = "lexact"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C ended `solve`.

    Attributes:
        solution: The best that was found until then, or None. In a notebook, `sys.last_value.solution` gets it
            in the next cell.
    """

    __module__ = "lexact"
    solution: "Solution | None" = None


class Notice(UserWarning):
    """Something was skipped or assumed, such as a duplicate in a list. The answer stands."""

    __module__ = "lexact"


def notify(message: str) -> None:
    """Warns, at the line that called into the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, Notice, stacklevel=level)
