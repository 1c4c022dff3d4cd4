"""LeetCode 843's judge, for a solution in Python."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, TypeAlias, overload

from .. import _native
from .._errors import InputError
from .._input import arguments, sources
from .._input.sources import Source
from .._model.results import picked
from .._model.verdicts import Blunder, JudgedGame, Judgement
from . import search

#: A case as a dictionary, or a file of cases.
Cases: TypeAlias = Mapping[str, Any] | Source
#: The place of the secret, the guesses, and what the solution raised.
_Game: TypeAlias = tuple[int, list[str], str | None]


class _Lost(BaseException):
    """Ends a solution whose game is lost. It is no `Exception`, so that the solution does not catch it."""


class _Master:
    def __init__(self, score: Callable[[str], int]) -> None:
        self.guess = score


def _play(solve: Callable[[list[str], _Master], object], case: _native.Case, secret: int) -> _Game:
    words, budget = case.words(), case.budget()
    answer = words[secret]
    guesses: list[str] = []

    def score(word: str) -> int:
        if len(guesses) > budget or (len(guesses) == budget and answer not in guesses):
            raise _Lost
        matches = case.score(arguments.text("a guess", word), secret)
        guesses.append(word)
        return matches

    try:
        solve(words, _Master(score))
    except _Lost:
        pass
    except (Exception, SystemExit) as error:
        return secret, guesses, f"the solution raised {error!r}"
    return secret, guesses, None


def _solver(solution: Any) -> Callable[[list[str], _Master], object]:
    if isinstance(solution, type) and hasattr(solution, "findSecretWord"):
        return lambda words, master: solution().findSecretWord(words, master)
    method = getattr(solution, "findSecretWord", solution)
    if isinstance(method, type) or not callable(method):
        raise TypeError(f"solution must have a method findSecretWord, or be that function, not {solution!r:.40}")
    return lambda words, master: method(words, master)


def _read(cases: Cases | Iterable[Cases]) -> Iterator[_native.Case]:
    given: Any = [cases] if isinstance(cases, Mapping) or sources.is_source(cases) else cases
    for number, case in enumerate(given, 1):
        if isinstance(case, Mapping):
            yield from _native.Case.read(f"case {number}", json.dumps(dict(case), default=list).encode())
        else:
            yield from _native.Case.read(*sources.read("cases", case))


def judge(
    solution: object,
    cases: Cases | Iterable[Cases],
    *,
    all_secrets: bool = False,
    repeat: int = 1,
    time_limit: float | None = 3.0,
    threads: int | None = None,
    memory: int | str | None = None,
) -> Judgement:
    """Plays LeetCode 843's Master against a solution, which runs in this process.

    A game is won if the solution guesses the secret, and returns with no more guesses in all than are allowed.
    An exception loses the game and ends its case.

    Args:
        solution: LeetCode's class `Solution`, an instance of it, or a function of `words` and `master`.
        cases: A dictionary with "secret", "words" and "allowedGuesses"; a file of cases; or several of either.
        all_secrets: Play every word of a list as the secret.
        repeat: Play each game this often, for a solution that draws at random.
        time_limit: The seconds for each case's optimum, and again for finding where its games were lost.

    >>> import lexact
    >>> def in_order(words, master):
    ...     any(master.guess(word) == 6 for word in words)
    >>> judge(in_order, generate(20, letters=3, case=True), all_secrets=True).win_rate
    0.5
    """
    solve, repeat = _solver(solution), arguments.whole("repeat", repeat, least=1)
    options = search.options(search.budget(time_limit, threads, memory), book=False)
    played: list[tuple[_native.Case, list[_Game]]] = [(case, []) for case in _read(cases)]
    if not played:
        raise InputError("cases: there are none")
    for case, games in played:
        secrets = range(len(case.words())) if all_secrets else [case.words().index(case.secret())]
        for secret in (secret for _ in range(repeat) for secret in secrets):
            games.append(_play(solve, case, secret))
            if games[-1][2] is not None:
                break

    fields = _native.judge(played, options)
    judged = [
        JudgedGame(**picked(JudgedGame, game | {"case": case["case"], "blunder": _blunder(game["blunder"])}))
        for case in fields["cases"]
        for game in case["games"]
    ]
    return Judgement(**picked(Judgement, fields["summary"] | {"won": fields["won"], "games": judged}))


def _blunder(fields: dict[str, Any] | None) -> Blunder | None:
    return None if fields is None else Blunder(**picked(Blunder, fields))


@overload
def generate(
    count: int = ..., *, seed: int = ..., length: int = ..., letters: int = ..., case: Literal[False] = ...
) -> list[str]: ...
@overload
def generate(
    count: int = ...,
    *,
    seed: int = ...,
    length: int = ...,
    letters: int = ...,
    case: Literal[True],
    max_guesses: int = ...,
) -> dict[str, Any]: ...
def generate(
    count: int = 100, *, seed: int = 0, length: int = 6, letters: int = 26, case: bool = False, max_guesses: int = 10
) -> list[str] | dict[str, Any]:
    """Distinct random words, the same as the command `lexact generate` makes.

    Args:
        count: The number of words.
        seed: A seed gives the same words in every release.
        length: The letters in a word.
        letters: How many of a to z are used.
        case: Return a case for `judge`, with one of the words as the secret.
        max_guesses: The case's "allowedGuesses".

    >>> generate(3, seed=1)
    ['otzllt', 'wnhukp', 'lnleqv']
    """
    made = _native.Case.random(
        arguments.whole("count", count),
        arguments.whole("length", length),
        arguments.whole("letters", letters),
        arguments.whole("max_guesses", max_guesses, least=1),
        arguments.whole("seed", seed, most=2**64 - 1),
    )
    return {"secret": made.secret(), "words": made.words(), "allowedGuesses": made.budget()} if case else made.words()
