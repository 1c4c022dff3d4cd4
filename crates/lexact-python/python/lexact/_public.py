"""The names that `import lexact` offers."""

from ._api.delete import delete
from ._api.files import check, load
from ._api.guess import next as next
from ._api.guess import review, solve
from ._api.leetcode import findSecretWord
from ._errors import Error, ImpossibleError, InputError, InternalError, LimitError, Notice
from ._model.interrupted import Interrupted
from ._model.puzzle import Puzzle
from ._model.results import (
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
from ._model.strategy import Strategy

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
    "InternalError",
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
