"""The names that `import lexact` offers."""

from ._api.compare import compare
from ._api.delete import delete
from ._api.files import check, load
from ._api.guess import beat_adversary, review, solve
from ._api.guess import next as next
from ._api.judge import generate, judge
from ._api.leetcode import findSecretWord
from ._errors import Error, ImpossibleError, InputError, InternalError, LimitError, Notice
from ._model.interrupted import Interrupted
from ._model.puzzle import Puzzle
from ._model.results import (
    Advice,
    BoardAdvice,
    BoardChoice,
    BoardReview,
    BoardTurn,
    Check,
    Choice,
    Deletion,
    DeletionProgress,
    Guarantee,
    Progress,
    Review,
    Solution,
    SureWin,
    Turn,
)
from ._model.strategy import Strategy
from ._model.verdicts import Blunder, Comparison, JudgedGame, Judgement, Mistake

# `next` is left out, so that `from lexact import *` does not hide the built-in.
__all__ = [
    "Advice",
    "Blunder",
    "BoardAdvice",
    "BoardChoice",
    "BoardReview",
    "BoardTurn",
    "Check",
    "Choice",
    "Comparison",
    "Deletion",
    "DeletionProgress",
    "Error",
    "Guarantee",
    "ImpossibleError",
    "InputError",
    "InternalError",
    "Interrupted",
    "JudgedGame",
    "Judgement",
    "LimitError",
    "Mistake",
    "Notice",
    "Progress",
    "Puzzle",
    "Review",
    "Solution",
    "Strategy",
    "SureWin",
    "Turn",
    "beat_adversary",
    "check",
    "compare",
    "delete",
    "findSecretWord",
    "generate",
    "judge",
    "load",
    "review",
    "solve",
]
