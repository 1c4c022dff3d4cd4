"""Reading strategies back: `check` and `load`."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from .. import _native
from .._errors import Error, ImpossibleError, InputError
from .._input import arguments, sources
from .._input.sources import Source
from .._model.puzzle import Puzzle, as_puzzle
from .._model.results import Check, Solution
from .._model.strategy import Strategy


def check(puzzle: Puzzle | str, strategy: Strategy | Solution | Source, *, first: object = None) -> Check:
    """Replays a strategy for every secret, with code that the solver does not share.

    Every guess must be legal and within the cap, and every secret found, unless the puzzle minimises "losses".
    It does not say that no better strategy exists.

    Args:
        puzzle: The lists and rules that the strategy is held to, or a game's name for its default ones.
        strategy: A strategy or a solution; or a file's name, an open file or text, as "json", "paths" or "tree".
        first: The strategy must open with this word.

    Raises:
        InputError: The file is no strategy at all. A wrong one gives a result that is false, and says why.
    """
    puzzle = as_puzzle(puzzle)
    if isinstance(strategy, Solution):
        strategy = strategy.strategy
    name, content = sources.read("strategy", strategy.render() if isinstance(strategy, Strategy) else strategy)
    try:
        checked = Strategy._wrap(puzzle, _native.Strategy.check(puzzle._native, content))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except ImpossibleError as error:
        return _invalid(str(error))
    if first is not None and puzzle._native.score(arguments.spelt(first), puzzle.secrets[0])[0] != checked.first:
        return _invalid(f"it opens with {checked.first!r}, not {first!r}")
    return Check(valid=True, total=checked.total, worst=checked.worst, found=checked.found, error=None)


def _invalid(error: str) -> Check:
    return Check(valid=False, total=None, worst=None, found=None, error=error)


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
