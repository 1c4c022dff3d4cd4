"""What to guess after any feedback, for a whole puzzle."""

import os
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args

from .._errors import InputError
from .._html import results as html
from .._html.tree import MOST_LEVELS, MOST_ROWS, StrategyView
from .._input import arguments
from .._input.arguments import Clues
from .._native import Strategy as NativeStrategy
from .._pickles import Stored
from .puzzle import Puzzle

if TYPE_CHECKING:
    from typing_extensions import Self

Format: TypeAlias = Literal["json", "paths", "tree", "dot", "svg", "html"]


class Strategy(Stored):
    """What to guess after any feedback. In a notebook it draws itself as a tree that unfolds.

    `solve` and `load` make one. Its totals and averages cover the secrets that it finds, and count the hit.
    """

    _puzzle: Puzzle
    _native: NativeStrategy
    _stats: dict[str, Any]

    def __init__(self) -> None:
        raise TypeError("a Strategy comes from lexact.solve or lexact.load")

    @classmethod
    def _wrap(cls, puzzle: Puzzle, native: NativeStrategy) -> "Self":
        strategy = cls.__new__(cls)
        strategy._puzzle, strategy._native, strategy._stats = puzzle, native, native.stats()
        return strategy

    @property
    def puzzle(self) -> Puzzle:
        """The puzzle that it is for."""
        return self._puzzle

    @property
    def first(self) -> str:
        """The opener."""
        return self._native.first()

    @property
    def total(self) -> int:
        """The guesses summed over the secrets."""
        return int(self._stats["total"])

    @property
    def average(self) -> float:
        """The guesses for a secret, with every secret as likely as any other."""
        return float(self._stats["average"])

    @property
    def weighted_average(self) -> float:
        """The guesses for a secret, by the weights. Without any, it is the plain average."""
        return float(self._stats["weighted_average"])

    @property
    def worst(self) -> int:
        """The guesses for the unluckiest secret."""
        return int(self._stats["worst"])

    @property
    def found(self) -> int:
        """The number of secrets found within the cap."""
        return int(self._stats["found"])

    @property
    def chance(self) -> float:
        """The share of games won, by the weights."""
        return float(self._stats["chance"])

    @property
    def histogram(self) -> tuple[int, ...]:
        """Entry i is the number of secrets found by guess i + 1."""
        return tuple(self._stats["histogram"])

    @property
    def given_up(self) -> tuple[str, ...]:
        """The secrets that it does not find within the cap."""
        return tuple(self._native.given_up())

    def guess(self, clues: Clues = ()) -> str | None:
        """What it guesses after these clues. None after the hit, or where it has no secret left to find.

        Raises:
            InputError: A clue's guess is not the one that the strategy makes.
        """
        return self._native.guess(arguments.clues(clues))

    def play(self, secret: object) -> list[tuple[str, str]]:
        """Its game against this secret: each guess with its feedback. The last is the secret, unless it gives up."""
        return self._native.play(arguments.spelt(secret))

    def render(self, format: Format = "json", *, depth: int | None = None) -> str:
        """The text of a file in this format: "json", "paths", "tree", "dot", "svg" or "html".

        The last three are pictures, which `depth` cuts off after that many guesses.
        """
        return self._native.render(arguments.text("format", format), arguments.optional_whole("depth", depth, 1))

    def save(self, path: str | os.PathLike[str], *, format: Format | None = None, depth: int | None = None) -> None:
        """Writes a file, in the format that its extension names. The write is atomic.

        `load` and `check` read "json", "paths" and "tree".
        """
        extension = Path(path).suffix[1:].lower()
        if format is None and extension not in get_args(Format):
            raise InputError(f"{path}: the extension is not one of {', '.join(get_args(Format))}; add format=")
        name = extension if format is None else arguments.text("format", format)
        self._native.save(os.fspath(path), name, arguments.optional_whole("depth", depth, 1))

    def _describe(self) -> str:
        lost = len(self.given_up)
        cost = f"first {self.first!r}, total {self.total}, average {self.average:.4f}, worst {self.worst}"
        return cost + f", {lost:,} given up" * (lost > 0)

    def __repr__(self) -> str:
        return f"<lexact.Strategy for {self.puzzle.game}: {self._describe()}>"

    def _repr_html_(self) -> str:
        return html.strategy(self._view())

    def _view(self) -> StrategyView:
        return StrategyView(
            puzzle=self.puzzle._describe(),
            is_weighted=self.puzzle.weighted,
            first=self.first,
            total=self.total,
            average=self.average,
            weighted_average=self.weighted_average,
            worst=self.worst,
            histogram=self.histogram,
            given_up=self.given_up,
            rows=self._native.rows(MOST_ROWS, MOST_LEVELS),
        )

    def __eq__(self, other: object) -> bool:
        return self.render() == other.render() if isinstance(other, Strategy) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.puzzle, self.first, self.histogram))

    def _fields(self) -> dict[str, Any]:
        return {"puzzle": self.puzzle, "json": zlib.compress(self.render().encode(), 1)}

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> "Self":
        puzzle = fields["puzzle"]
        return cls._wrap(puzzle, NativeStrategy.load(puzzle._native, zlib.decompress(fields["json"])))
