"""Optimal, proven play for word games: Wordle, Mastermind, LeetCode 843, the deletion game and your own.

>>> import lexact
>>> solution = lexact.solve(lexact.Puzzle("wordle", ["light", "might", "night", "sight", "mines"]))
>>> solution.first, solution.total, solution.proven
('mines', 9, True)
>>> lexact.next("wordle", ["crane=..y.g", "audio=g...."]).guess
'amble'
"""

from ._delete import delete
from ._errors import Error, ImpossibleError, InputError, Interrupted, LimitError, Notice
from ._files import check, load
from ._guess import next as next
from ._guess import review, solve
from ._leetcode import findSecretWord
from ._native import VERSION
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

__version__: str = VERSION
del VERSION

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
