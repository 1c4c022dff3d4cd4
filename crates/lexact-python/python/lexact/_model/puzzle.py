"""A game with its words and options."""

import json
import zlib
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from .. import _native
from .._errors import InputError
from .._input import arguments, sources, tables
from .._input.sources import Words
from .._pickles import Stored

if TYPE_CHECKING:
    from typing_extensions import Self

Objective: TypeAlias = Literal["average", "worst", "losses"]
T = TypeVar("T")


class Puzzle(Stored):
    """A game with its secrets, guesses and rules. It is immutable, and can be compared, hashed and pickled.

    For a game of your own, see `from_function` and `from_table`.

    Args:
        game: "match", "fallout", "wordle", "daily", "mastermind", "bulls", "jotto" or "nerdle".
        words: The possible secrets, in place of the game's own: a list of words, a file's name, an open file,
            or text with a line end in it, such as a pasted Fallout screen. A dictionary gives words and weights.
        guesses: Further words that may be guessed. With `words` alone, only the secrets may.
        exclude: Words that cannot be the secret. They stay guesses.
        past: Earlier answers of a daily game. They become unlikely, but stay possible.
        length: Take the words of this length.
        key: The array, section or column of `words` to read, if it has several: a name, or a number from 1.
            `column` is the same, and `guesses_key`, `exclude_key` and `past_key` choose in the other lists.
        encoding: That of files that are not UTF-8, such as "latin1" or "cp1251".
        language: Play in this language's own letters, such as "es", "ru", "cy" or "ko".
        letters: Letters that take one tile and are never folded, and signs that count as others: "ll,ñ,ß=ss".
        tiles: What a tile is: "letters", "codepoints" or "jamo".
        fold_accents: Read é as e.
        weighted: Read a weight beside each secret. By default, only a dictionary is read so.
        pegs: The length of a code in mastermind and bulls.
        colors: The number of colours in mastermind, or of digits in bulls; or their names, to write clues in.
        black_only: Mastermind with black pegs only. The puzzle's `game` is then "black-only".
        hard: Greens stay in place, and revealed letters are used again.
        consistent: A guess must fit every clue so far.
        commutative: In nerdle, a rearrangement of the secret wins too, as 20+10=30 does for 10+20=30.
        max_guesses: The cap; 0 for none. By default 6 for wordle, daily and nerdle, 4 for fallout, or else none.
        minimize: The guesses in total ("average"), those for the unluckiest secret ("worst"), or the secrets not
            found within the cap ("losses"). By default "average", but "losses" for daily and fallout.

    Raises:
        InputError: A list or an option is at fault.
        OSError: A file cannot be read.

    >>> Puzzle("mastermind", pegs=3)
    <lexact.Puzzle mastermind: 216 secrets>
    """

    def __init__(
        self,
        game: str,
        words: Words | None = None,
        *,
        guesses: Words | None = None,
        exclude: Words | None = None,
        past: Words | None = None,
        length: int | None = None,
        key: str | int | None = None,
        column: str | int | None = None,
        guesses_key: str | int | None = None,
        exclude_key: str | int | None = None,
        past_key: str | int | None = None,
        encoding: str | None = None,
        language: str | None = None,
        letters: str | None = None,
        tiles: Literal["letters", "codepoints", "jamo"] | None = None,
        fold_accents: bool = False,
        weighted: bool | None = None,
        pegs: int | None = None,
        colors: int | str | list[str] | tuple[str, ...] | None = None,
        black_only: bool = False,
        hard: bool = False,
        consistent: bool = False,
        commutative: bool = False,
        max_guesses: int | None = None,
        minimize: Objective | None = None,
    ) -> None:
        if weighted and words is None:
            raise InputError("weighted=True needs words with weights")
        weighted = isinstance(words, Mapping) if weighted is None else bool(weighted)
        if black_only and arguments.text("game", game).lower() not in ("mastermind", "black-only"):
            raise InputError("black_only=True is for mastermind")
        game = "black-only" if black_only else game
        if key is not None and column is not None:
            raise InputError("key= and column= are one option; give either")
        spelling = {"language": language, "letters": letters, "tiles": tiles}
        if words is None and any(spelling.values()):
            raise InputError("language=, letters= and tiles= need words of your own")
        reading = {
            **{name: arguments.optional_text(name, value) for name, value in spelling.items()},
            "encoding": arguments.optional_text("encoding", encoding),
            "length": arguments.optional_whole("length", length),
            "fold_accents": bool(fold_accents),
        }
        names = ",".join(arguments.words(colors)) if isinstance(colors, str | list | tuple) else None
        lists = {
            "words": sources.word_list("words", words, column if key is None else key, reading, weighted),
            "guesses": sources.word_list("guesses", guesses, guesses_key, reading),
            "exclude": sources.word_list("exclude", exclude, exclude_key, reading),
            "past": sources.word_list("past", past, past_key, reading),
            "length": reading["length"],
            "pegs": arguments.optional_whole("pegs", pegs),
            "colors": arguments.optional_whole("colors", colors) if names is None else None,
            "color_names": names,
            "commutative": bool(commutative),
        }
        rules = _rules(hard, consistent, max_guesses, minimize)
        self._native = _native.Puzzle(arguments.text("game", game), lists, rules)

    @classmethod
    def from_function(
        cls,
        score: Callable[[T, T], object],
        secrets: Iterable[T],
        *,
        guesses: Iterable[T] = (),
        weights: Mapping[T, float] | Iterable[float] | None = None,
        consistent: bool = False,
        max_guesses: int | None = None,
        minimize: Objective | None = None,
    ) -> "Self":
        """A game of your own, from its rule. The function is called once for each pair, and not kept.

        Secrets, guesses and feedback may be strings, numbers, tuples or anything else with a text of its own. Results
        give that text: "50" for 50, and "1,2" for (1, 2).

        Args:
            score: `score(guess, secret)` gives the feedback. Every hit must get the same, and nothing else may.
            secrets: The possible secrets. They may all be guessed.
            guesses: Further guesses. They do not go with `consistent`.
            weights: How likely each secret is: a dictionary, or numbers in the order of `secrets`.

        The other options are those of `Puzzle`. There is no cap by default.

        >>> import lexact
        >>> puzzle = Puzzle.from_function(lambda guess, secret: (secret > guess) - (secret < guess), range(1, 101))
        >>> lexact.solve(puzzle).worst
        7
        """
        rules = _rules(False, consistent, max_guesses, minimize)
        return cls._wrap(_native.Puzzle.custom(tables.of_function(score, secrets, guesses, weights), rules))

    @classmethod
    def from_table(
        cls,
        table: Any,
        secrets: Iterable[object] | None = None,
        *,
        guesses: Iterable[object] | None = None,
        weights: Mapping[Any, float] | Iterable[float] | None = None,
        consistent: bool = False,
        max_guesses: int | None = None,
        minimize: Objective | None = None,
    ) -> "Self":
        """A game of your own, from a table of feedback with a row for each guess and a column for each secret.

        Args:
            table: A NumPy array, a pandas DataFrame or a list of rows. Every hit must have the same feedback, and
                nothing else may.
            secrets: What the columns stand for. By default a DataFrame's labels, or else 0, 1, 2 and so on.
            guesses: What the rows stand for; every secret must be among them. By default a DataFrame's labels, or
                else the secrets, or else 0, 1, 2 and so on.

        The other options are those of `from_function`.

        >>> Puzzle.from_table([[2, 1, 0], [1, 2, 1], [0, 1, 2]], ["low", "middle", "high"]).score("low", "middle")
        '1'
        """
        rules = _rules(False, consistent, max_guesses, minimize)
        return cls._wrap(_native.Puzzle.custom(tables.of_rows(table, secrets, guesses, weights), rules))

    @classmethod
    def _wrap(cls, native: _native.Puzzle) -> "Self":
        puzzle = cls.__new__(cls)
        puzzle._native = native
        return puzzle

    @cached_property
    def _identity(self) -> dict[str, Any]:
        """The `puzzle` of a strategy file: the options, and hashes of the lists."""
        return dict(json.loads(self._native.identity()))

    @cached_property
    def _words(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return tuple(self._native.secrets()), tuple(self._native.guesses())

    @property
    def game(self) -> str:
        """The game's name; "custom" for one of your own."""
        return str(self._identity["game"])

    @property
    def secrets(self) -> tuple[str, ...]:
        """The possible secrets, in order."""
        return self._words[0]

    @property
    def guesses(self) -> tuple[str, ...]:
        """Every word that may be guessed, the secrets first."""
        return self._words[1]

    @property
    def read(self) -> dict[str, dict[str, int]]:
        """What became of the entries of each list that was given. A pickle does not keep it.

        >>> Puzzle("wordle", ["cat", "dog", "bird"], length=3).read["words"]["other_lengths"]
        1
        """
        return dict(json.loads(self._native.tallies()))

    @property
    def hard(self) -> bool:
        """Whether greens stay in place, and revealed letters are used again."""
        return bool(self._identity["mode"] == "hard")

    @property
    def consistent(self) -> bool:
        """Whether a guess must fit every clue so far."""
        return bool(self._identity["mode"] == "consistent")

    @property
    def commutative(self) -> bool:
        """Whether a rearrangement of the secret equation wins too."""
        return "commutative" in self._identity

    @property
    def weighted(self) -> bool:
        """Whether the secrets have weights."""
        return "weights" in self._identity

    @property
    def max_guesses(self) -> int | None:
        """The cap, if there is one."""
        cap: int | None = self._identity["max_guesses"]
        return cap

    @property
    def minimize(self) -> Objective:
        """What is minimised."""
        objective: Objective = self._identity["minimize"]
        return objective

    def score(self, guess: object, secret: object) -> str:
        """The feedback that `guess` gets when the secret is `secret`, as a clue spells it.

        >>> Puzzle("wordle").score("geese", "those")
        '...gg'
        """
        return self._native.score(arguments.spelt(guess), arguments.spelt(secret))[1]

    def _describe(self) -> str:
        secrets, guesses = (self._identity[words]["count"] for words in ("secrets", "guesses"))
        facts = [
            f"{self.game}: {secrets:,} secret{'s' * (secrets != 1)}",
            f"{guesses:,} guesses" * (guesses > secrets),
            "weighted" * self.weighted,
            "hard" * self.hard,
            "consistent" * self.consistent,
            "commutative" * self.commutative,
            f"cap {self.max_guesses}" * (self.max_guesses is not None),
            f"minimize {self.minimize}" * (self.minimize != "average"),
        ]
        return ", ".join(filter(None, facts))

    def __repr__(self) -> str:
        return f"<lexact.Puzzle {self._describe()}>"

    def __eq__(self, other: object) -> bool:
        return self._identity == other._identity if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash(json.dumps(self._identity))

    def _fields(self) -> dict[str, Any]:
        return {"snapshot": zlib.compress(self._native.snapshot(), 1)}

    @classmethod
    def _from_fields(cls, fields: dict[str, Any]) -> "Self":
        return cls._wrap(_native.Puzzle.from_snapshot(zlib.decompress(fields["snapshot"])))


def _rules(hard: bool, consistent: bool, max_guesses: int | None, minimize: str | None) -> dict[str, Any]:
    return {
        "hard": bool(hard),
        "consistent": bool(consistent),
        "max_guesses": arguments.optional_whole("max_guesses", max_guesses),
        "minimize": None if minimize is None else arguments.text("minimize", minimize),
    }


def as_puzzle(puzzle: Puzzle | str) -> Puzzle:
    """The puzzle itself, or the default puzzle of the game with this name."""
    if isinstance(puzzle, str):
        return Puzzle(puzzle)
    if not isinstance(puzzle, Puzzle):
        raise TypeError(f"puzzle must be a lexact.Puzzle or a game's name, not {puzzle!r:.40}")
    return puzzle
