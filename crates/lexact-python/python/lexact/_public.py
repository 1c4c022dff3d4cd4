"""The names that `import lexact` offers."""

from ._delete import delete
from ._errors import Error, ImpossibleError, InputError, Interrupted, LimitError, Notice
from ._files import check, load
from ._guess import next as next
from ._guess import review, solve
from ._leetcode import findSecretWord
from ._puzzle import Puzzle
from ._results import (
    Advice,
    BoardAdvice,
    BoardChoice,
    Check,
    Choice,
    Deletion,
    DeletionProgress,
    Progress,
    Review,
    Solution,
    Turn,
)
from ._strategy import Strategy

# `next` is left out, so that `from lexact import *` does not hide the built-in.
__all__ = [
    "Advice",
    "BoardAdvice",
    "BoardChoice",
    "Check",
    "Choice",
    "Deletion",
    "DeletionProgress",
    "Error",
    "ImpossibleError",
    "InputError",
    "Interrupted",
    "LimitError",
    "Notice",
    "Progress",
    "Puzzle",
    "Review",
    "Solution",
    "Strategy",
    "Turn",
    "check",
    "delete",
    "findSecretWord",
    "load",
    "review",
    "solve",
]
