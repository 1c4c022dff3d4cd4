"""A solution to LeetCode 843, Guess the Word, that can be submitted as it is.

It guesses the word whose worst score leaves the fewest candidates. That word need not be a candidate
itself, which is where it gains on the usual solution. README.md in this folder says how often it loses.
"""

from collections import Counter
from typing import Protocol


class Guessable(Protocol):
    """What LeetCode's Master offers."""

    def guess(self, word: str) -> int: ...


def matches(a: str, b: str) -> int:
    return sum(x == y for x, y in zip(a, b))


class Solution:
    def findSecretWord(self, words: list[str], master: Guessable) -> None:
        candidates = words

        def badness(word: str) -> tuple[int, bool]:
            parts = Counter(matches(word, other) for other in candidates if other != word)
            return max(parts.values(), default=0), word not in candidates

        while candidates:
            word = min(words, key=badness)
            score = master.guess(word)
            if score == len(word):
                return
            candidates = [other for other in candidates if matches(word, other) == score]
