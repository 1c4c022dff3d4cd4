"""A strategy against the optimum."""

from collections.abc import Callable

from .. import _native
from .._model import results
from .._model.results import Progress, Solution
from .._model.strategy import Strategy
from .._model.verdicts import Comparison, Mistake
from . import search


def compare(
    strategy: Strategy | Solution,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    book: bool = True,
    progress: Callable[[Progress], object] | bool | None = None,
) -> Comparison:
    """Finds the optimum for a strategy's puzzle, and the guesses at which the strategy falls behind it.

    Args:
        strategy: A solution, or a strategy such as `load` reads from another program's file.
        time_limit: In seconds, for the optimum and again for the searches below the opener together.

    The other options are those of `solve`.

    >>> import lexact
    >>> puzzle = lexact.Puzzle("wordle", ["light", "might", "night", "sight", "mines"])
    >>> comparison = compare(lexact.solve(puzzle, first="light"))
    >>> comparison.optimal, comparison.mistakes[0].best
    (False, 'mines')
    """
    if isinstance(strategy, Solution):
        strategy = strategy.strategy
    if not isinstance(strategy, Strategy):
        raise TypeError(f"strategy must be a lexact.Strategy, as lexact.load gives, not {strategy!r:.40}")
    options = search.options(search.budget(time_limit, threads, memory), book=book)
    with search.relay(progress, search.bounds()) as report:
        fields = _native.compare(strategy._native, options, report)
    return Comparison(
        optimal=fields["optimal"],
        best=results.solution(strategy.puzzle, fields["best"]),
        mistakes=tuple(Mistake(**results.picked(Mistake, mistake)) for mistake in fields["mistakes"]),
    )
