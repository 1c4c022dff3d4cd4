"""LeetCode 843, Guess the Word."""

from collections.abc import Iterable
from typing import Protocol

from .. import _native
from .._errors import ImpossibleError
from .._input import arguments
from .._model.puzzle import Puzzle
from . import search
from .guess import solve

#: The fewest guesses that LeetCode allows.
_LEAST_ALLOWED = 10
#: How long one search for a sure win may take.
_SEARCH_SECONDS = 2.0


class Master(Protocol):
    """What LeetCode's Master offers."""

    def guess(self, word: str, /) -> int: ...


def findSecretWord(words: Iterable[str], master: Master, *, allowedGuesses: int | None = None) -> None:
    """Plays LeetCode 843: calls `master.guess(word)`, which counts the matching positions, until it hits the secret.

    It plays a strategy that wins for every word within `allowedGuesses`, or else one that saves as many words as
    it can and gives up on the rest. LeetCode does not tell its budget, so by default it aims at 10 guesses or, where
    it finds no sure win in those, at as few more as it can.

    Raises:
        InputError: The words are not of one length.
        ImpossibleError: No word fits the master's scores.
        LimitError: The list is so long that two seconds gave no strategy.
    """
    words = list(dict.fromkeys(arguments.words(words)))
    puzzle = Puzzle("match", words, minimize="worst")
    as_given = {puzzle._native.score(word, word)[0]: word for word in words}
    strategy = _plan(puzzle, arguments.optional_whole("allowedGuesses", allowedGuesses, least=1))

    clues: list[str] = []
    candidates = list(as_given)
    while (guess := strategy.guess(clues)) is not None:
        score = master.guess(as_given[guess])
        clues.append(f"{guess}={score}")
        candidates = [word for word in candidates if puzzle.score(guess, word) == str(score)]
        if not candidates:
            raise ImpossibleError(f"no word of the list fits the master's scores: {' '.join(clues)}")


def _plan(puzzle: Puzzle, allowed: int | None) -> _native.Strategy:
    options = search.options(search.budget(_SEARCH_SECONDS, None, None), book=False)
    strategy = _native.survive(list(puzzle.secrets), allowed or _LEAST_ALLOWED, options)
    if allowed is None and strategy.given_up():
        return solve(puzzle, time_limit=_SEARCH_SECONDS, book=False).strategy._native
    return strategy
