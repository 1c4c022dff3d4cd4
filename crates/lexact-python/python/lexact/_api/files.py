"""Reading strategies back: `check` and `load`."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from .. import _native
from .._errors import Error, ImpossibleError, InputError
from .._input import arguments, sources
from .._input.sources import Source
from .._model.puzzle import Puzzle, as_puzzle
from .._model.results import Check, Solution
from .._model.strategy import Strategy
from . import search
from .certificate import FileName, verify


def check(
    puzzle: Puzzle | str,
    strategy: Strategy | Solution | Source | None = None,
    *,
    first: object = None,
    certificate: FileName | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    progress: Callable[[float], object] | bool | None = None,
) -> Check:
    """Replays a strategy for every secret, with code that the solver does not share.

    Every guess must be legal and within the cap, and every secret found, unless the puzzle minimises "losses".
    That no better strategy exists takes a certificate.

    Args:
        puzzle: The lists and rules that the strategy is held to, or a game's name for its default ones.
        strategy: A strategy or a solution; or a file's name, an open file or text, as "json", "paths" or "tree".
            Leave it out to verify a certificate's bound alone.
        first: The strategy must open with this word, or keep to this opening of several. A certificate need only speak
            for that opener, which must then be one word.
        certificate: The name of a file that `solve` wrote. The limits on time, threads and memory are for its check.
        progress: Called with the share of the certificate that is verified, from 0 to 1. True shows it.

    Raises:
        InputError: The file is no strategy or certificate at all. A wrong one gives a false result that says why.
        LimitError: Time or memory ran out before the certificate was verified.
    """
    puzzle, budget = as_puzzle(puzzle), search.budget(time_limit, threads, memory)
    if strategy is None and certificate is None:
        raise TypeError("check needs a strategy, a certificate or both")
    try:
        checked = None if strategy is None else _replay(puzzle, strategy, first)
        verdict = {} if certificate is None else verify(puzzle, certificate, checked, first, budget, progress)
    except ImpossibleError as error:
        optimal = None if certificate is None else False
        return Check(valid=False, total=None, worst=None, found=None, error=str(error), optimal=optimal)
    total, worst, found = (None, None, None) if checked is None else (checked.total, checked.worst, checked.found)
    return Check(valid=True, total=total, worst=worst, found=found, error=None, **verdict)


def _replay(puzzle: Puzzle, strategy: Strategy | Solution | Source, first: object) -> Strategy:
    if isinstance(strategy, Solution):
        strategy = strategy.strategy
    name, content = sources.read("strategy", strategy.render() if isinstance(strategy, Strategy) else strategy)
    try:
        checked = Strategy._wrap(puzzle, _native.Strategy.check(puzzle._native, content))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if first is not None:
        checked._native.opens_with(arguments.spelt(first))
    return checked


def load(file: Source, puzzle: Puzzle | str | None = None) -> Strategy:
    """Reads a strategy that `Strategy.save` or the command wrote, and has the checker replay it.

    Args:
        file: A file's name, an open file or text, as "json", "paths" or "tree".
        puzzle: The puzzle that it is for. A "json" file needs none if it is for a game's own words, or for a list
            with no weights and no further guesses.

    Raises:
        InputError: The file is no strategy, or does not say enough of its puzzle.
        ImpossibleError: The strategy is not valid for the puzzle.
    """
    name, content = sources.read("strategy", file)
    puzzle = _puzzle_of(name, content) if puzzle is None else as_puzzle(puzzle)
    try:
        return Strategy._wrap(puzzle, _native.Strategy.load(puzzle._native, content))
    except Error as error:
        raise type(error)(f"{name}: {error}") from None


def _puzzle_of(name: str, content: bytes) -> Puzzle:
    """Rebuilds the puzzle that a JSON strategy is for, and confirms it by the hashes in the file."""
    advice = "so its puzzle is not known; pass it, as in load(file, puzzle)"
    if not content.strip():
        raise InputError(f"{name}: the file is empty")
    try:
        file = json.loads(content)
    except (ValueError, RecursionError) as fault:
        raise InputError(f"{name}: it is not JSON ({fault}), {advice}") from None
    try:
        for puzzle in _puzzles_like(file):
            if puzzle.weighted == ("weights" in file["puzzle"]) and puzzle._identity.items() <= file["puzzle"].items():
                return puzzle
    except (ValueError, LookupError, TypeError, AttributeError) as fault:
        detail = f"the field {fault} is missing" if isinstance(fault, KeyError) else fault
        raise InputError(f"{name}: the file is not as lexact writes it ({detail}), {advice}") from None
    raise InputError(f"{name}: the file has only a hash of its guesses, weights or table, {advice}")


def _puzzles_like(file: dict[str, Any]) -> Iterator[Puzzle]:
    """Puzzles that may match the file: its game with the built-in words, then with the secrets named in the file."""
    claimed = file["puzzle"]
    if "table" in claimed:
        return
    rules = {
        "hard": claimed["mode"] == "hard",
        "consistent": claimed["mode"] == "consistent",
        "commutative": "commutative" in claimed,
        "max_guesses": claimed["max_guesses"] or 0,
        "minimize": claimed["minimize"],
    }
    with suppress(InputError):
        yield Puzzle(claimed["game"], length=claimed["length"], colors=claimed.get("colors"), **rules)
    secrets = {node["guess"] for node in file["nodes"] if node["hit"]}.union(file["given_up"])
    rules |= {"letters": claimed.get("letters"), "tiles": claimed.get("tiles")}
    yield Puzzle(claimed["game"], secrets, **rules)
    # lexact 0.1.0 kept Hebrew's final forms apart from the plain letters.
    yield Puzzle(claimed["game"], secrets, language="none", **rules)
