"""The results of the searches. The fields have the names of the command's JSON.

Each class is a frozen dataclass, so `pandas.DataFrame(solution.ranking)` makes a table. Later releases may add fields.
"""

import dataclasses
import os
from dataclasses import dataclass
from typing import Any

from .._html import results as html
from .._pickles import Stored
from .puzzle import Puzzle
from .strategy import Format, Strategy

#: How many items of a long field a result's repr shows.
_SHOWN = 8


class _Record(Stored):
    def _fields(self) -> dict[str, Any]:
        return dict(vars(self))

    def __repr__(self) -> str:
        def shown(value: object) -> str:
            if isinstance(value, tuple):
                more = f", ... {len(value) - _SHOWN:,} more" if len(value) > _SHOWN else "," * (len(value) == 1)
                return f"({', '.join(map(shown, value[:_SHOWN]))}{more})"
            return repr(round(value, 4) if isinstance(value, float) else value)

        fields = (field.name for field in dataclasses.fields(self) if field.repr)  # type: ignore[arg-type]
        return f"{type(self).__name__}({', '.join(f'{name}={shown(getattr(self, name))}' for name in fields)})"


@dataclass(frozen=True, kw_only=True, repr=False)
class Progress(_Record):
    """How far a search has come.

    Attributes:
        lower: No strategy costs less. In `solve`, it is in the units of `Solution.lower_bound`.
        upper: What the best strategy so far costs, or None if there is none yet.
        nodes: The positions searched.
        seconds: The time since the call.
    """

    lower: float
    upper: float | None
    nodes: int
    seconds: float

    def __str__(self) -> str:
        best = "no strategy yet" if self.upper is None else f"best so far {round(self.upper, 4):,}"
        return f"{self.seconds:.1f} s: at least {round(self.lower, 4):,}, {best}, {self.nodes:,} nodes"


@dataclass(frozen=True, kw_only=True, repr=False)
class Choice(_Record):
    """A guess, with the cost of the best play found after it. The guess itself counts.

    Attributes:
        guess: The word.
        total: The guesses summed over the candidates that are found.
        average: The guesses for one of those.
        weighted_average: The same, by the weights.
        worst: The guesses for the unluckiest.
        found: The number of candidates found within the cap.
        chance: The share of games won, by the weights.
        proven: Whether no play that starts with this guess does better.
    """

    guess: str
    total: int
    average: float
    weighted_average: float = dataclasses.field(repr=False)
    worst: int
    found: int
    chance: float
    proven: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class Guarantee(_Record):
    """What a proof says: that nothing does better by this measure, among these strategies.

    Attributes:
        minimize: "average", "worst" or "losses".
        weighted: Whether the secrets count by their weights.
        first: The opening, if the proof speaks only of strategies that start with it.
    """

    minimize: str
    weighted: bool
    first: str | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Solution(_Record):
    """A strategy, and how far it is known to be the best. In a notebook it draws itself.

    Attributes:
        strategy: The best strategy found.
        first: Its opener.
        first_fixed: Whether `first=` or `openers=` limited that, so that a proof speaks for those openers alone.
        total: The guesses summed over the secrets that it finds, the hits included.
        average: The guesses for one of those.
        weighted_average: The same, by the weights.
        worst: The guesses for the unluckiest.
        secrets: The number of secrets.
        found: The number that it finds within the cap.
        chance: The share of games won, by the weights.
        histogram: Entry i is the number of secrets found by guess i + 1.
        proven: Whether no strategy does better.
        guarantee: What is proven, or None. A pickle of version 1 has none.
        lower_bound: No strategy has a lower total, worst case or number lost, whichever is minimised. With
            weights it bounds the weighted average, or the share of weight lost.
        ranking: The best openers, as many as `rank=` asks for.
        ranking_proven: Whether no opener outside the ranking beats one in it.
        seconds: How long the search took.
        nodes: The positions searched.
        method: The method that was used.
        book: Whether the opening book answered in place of a search.
    """

    strategy: Strategy = dataclasses.field(repr=False)
    first: str
    first_fixed: bool = dataclasses.field(repr=False)
    total: int
    average: float
    weighted_average: float = dataclasses.field(repr=False)
    worst: int
    secrets: int
    found: int
    chance: float = dataclasses.field(repr=False)
    histogram: tuple[int, ...] = dataclasses.field(repr=False)
    proven: bool
    guarantee: Guarantee | None = dataclasses.field(default=None, repr=False)
    lower_bound: float
    ranking: tuple[Choice, ...] = dataclasses.field(repr=False)
    ranking_proven: bool = dataclasses.field(repr=False)
    seconds: float = dataclasses.field(repr=False)
    nodes: int = dataclasses.field(repr=False)
    method: str = dataclasses.field(repr=False)
    book: bool = dataclasses.field(repr=False)

    def save(self, path: str | os.PathLike[str], *, format: Format | None = None) -> None:
        """Writes the strategy to a file, as `Strategy.save` does."""
        self.strategy.save(path, format=format)

    def _repr_html_(self) -> str:
        return html.solution(dataclasses.asdict(self), self.strategy._view())


@dataclass(frozen=True, kw_only=True, repr=False)
class Advice(_Record):
    """The best guess in a game under way. Its costs count the guesses from here on.

    Attributes:
        guess: The guess to make; the secret, if a clue hit it.
        proven: Whether no other guess is better.
        guarantee: What is proven, or None. A pickle of version 1 has none.
        lower_bound: As for `Solution`; None where the objective allows no loss and no guess wins for sure.
        gap: The most guesses that better play could save on average; None if it might lose fewer games.
        total: The guesses summed over the candidates that are found.
        average: The guesses for one of those.
        weighted_average: The same, by the weights.
        worst: The guesses for the unluckiest.
        found: The number of candidates found within the cap.
        chance: The share of games won, by the weights.
        ranking: The guess, and then the runners-up that there was time for.
        candidates: The words that are left.
        likeliest: Up to ten of them, each with its chance of being the secret, the likeliest first.
        other_fits: The legal guesses that fit every clue too, but are not among the puzzle's secrets.
        outside_secrets: Whether no secret fits, so that the candidates are other guesses.
        guesses_left: The guesses that the cap allows, or None.
        solved: Whether a clue hit the secret.
        book: Whether the opening book answered in place of a search.
    """

    guess: str
    proven: bool
    guarantee: Guarantee | None = dataclasses.field(default=None, repr=False)
    lower_bound: float | None = dataclasses.field(default=None, repr=False)
    gap: float | None = dataclasses.field(default=None, repr=False)
    total: int
    average: float
    weighted_average: float = dataclasses.field(repr=False)
    worst: int
    found: int = dataclasses.field(repr=False)
    chance: float
    ranking: tuple[Choice, ...] = dataclasses.field(repr=False)
    candidates: tuple[str, ...]
    likeliest: tuple[tuple[str, float], ...] = dataclasses.field(default=(), repr=False)
    other_fits: tuple[str, ...] = dataclasses.field(default=(), repr=False)
    outside_secrets: bool = dataclasses.field(repr=False)
    guesses_left: int | None = dataclasses.field(repr=False)
    solved: bool = dataclasses.field(repr=False)
    book: bool = dataclasses.field(repr=False)

    def _repr_html_(self) -> str:
        return html.advice(dataclasses.asdict(self))


@dataclass(frozen=True, kw_only=True, repr=False)
class BoardChoice(_Record):
    """A guess on several boards.

    Attributes:
        guess: The word.
        average: The guesses until every board is solved, this one included.
        chance: Of solving every board within the cap; None in an estimate.
        proven: Whether these are the figures of perfect play after this guess.
    """

    guess: str
    average: float
    chance: float | None
    proven: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class BoardAdvice(_Record):
    """The best guess on several boards: exact in the endgame, and an estimate before it.

    Attributes:
        guess: The guess to make; the last secret, if every board is solved.
        proven: Whether no other guess is better.
        average: The guesses until every board is solved, this one included.
        chance: Of solving every board within the cap; None in an estimate.
        ranking: The guess, and then other good ones.
        candidates: The words that are left on each board.
        likeliest: For each board, up to ten of them with their chances, the likeliest first.
        other_fits: For each board, the legal guesses that fit its clues too, but are not among the secrets.
        outside_secrets: Whether no secret fits some board, so that its candidates are other guesses.
        guesses_left: The guesses that the cap allows, or None.
        solved: Whether every board is solved.
    """

    guess: str
    proven: bool
    average: float
    chance: float | None
    ranking: tuple[BoardChoice, ...] = dataclasses.field(repr=False)
    candidates: tuple[tuple[str, ...], ...]
    likeliest: tuple[tuple[tuple[str, float], ...], ...] = dataclasses.field(default=(), repr=False)
    other_fits: tuple[tuple[str, ...], ...] = dataclasses.field(default=(), repr=False)
    outside_secrets: bool = dataclasses.field(repr=False)
    guesses_left: int | None = dataclasses.field(repr=False)
    solved: bool = dataclasses.field(repr=False)

    def _repr_html_(self) -> str:
        return html.board_advice(dataclasses.asdict(self))


@dataclass(frozen=True, kw_only=True, repr=False)
class Turn(_Record):
    """One guess of a game, against perfect play.

    Attributes:
        guess: The word that was played.
        feedback: What it got.
        before: The number of candidates before it.
        after: The number after it; 0 after the hit.
        best: The best guess. It is the one played, unless another is better.
        par: The guesses that perfect play expects from here.
        lost: The guesses that this one expects beyond `par`. It is negative only for a gamble that is quicker
            but loses more games.
        luck: The guesses that the feedback saved.
        chance: Of winning, with this guess.
        best_chance: Of winning, with the best.
        proven: Whether all these figures are proven.
    """

    guess: str
    feedback: str
    before: int
    after: int
    best: str
    par: float
    lost: float
    luck: float
    chance: float
    best_chance: float
    proven: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(_Record):
    """A game against perfect play. A won game takes `par + lost - luck` guesses.

    Attributes:
        won: Whether the secret was guessed.
        par: The guesses that perfect play expects.
        lost: What the choices cost beyond that.
        luck: What the feedback saved.
        proven: Whether all figures are proven.
        turns: One for each guess.
        share_text: The colours and figures with none of the words, to paste in a chat; None without colours.
    """

    won: bool
    par: float
    lost: float
    luck: float
    proven: bool
    turns: tuple[Turn, ...]
    share_text: str | None = dataclasses.field(default=None, repr=False)

    def _repr_html_(self) -> str:
        return html.review(dataclasses.asdict(self))


@dataclass(frozen=True, kw_only=True, repr=False)
class BoardTurn(_Record):
    """One guess on several boards. The fields are those of a `Turn`, and are estimates before the endgame.

    `feedback`, `before` and `after` have an entry for each board: None or 0 for one that is solved. `chance` and
    `best_chance` are None in an estimate.
    """

    guess: str
    feedback: tuple[str | None, ...]
    before: tuple[int, ...]
    after: tuple[int, ...]
    best: str
    par: float
    lost: float
    luck: float
    chance: float | None
    best_chance: float | None
    proven: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class BoardReview(_Record):
    """A game on several boards against the solver's own play. The fields are those of a `Review`."""

    won: bool
    par: float
    lost: float
    luck: float
    proven: bool
    turns: tuple[BoardTurn, ...]
    share_text: str | None = dataclasses.field(repr=False)

    def _repr_html_(self) -> str:
        return html.review(dataclasses.asdict(self))


@dataclass(frozen=True, kw_only=True, repr=False)
class SureWin(_Record):
    """The shortest win against a host who always gives the feedback that leaves the most words.

    Attributes:
        clues: Each guess with the host's feedback. The last is the hit.
        left: The number of candidates after each.
        guesses: How many guesses it takes.
        proven: Whether no win is shorter.
        lower_bound: No win takes fewer guesses.
        seconds: How long the search took.
    """

    clues: tuple[tuple[str, str], ...]
    left: tuple[int, ...]
    guesses: int
    proven: bool
    lower_bound: int
    seconds: float = dataclasses.field(repr=False)


@dataclass(frozen=True, kw_only=True, repr=False)
class Check(_Record):
    """What the independent checker says of a strategy, a certificate or both.

    It is true if they are valid and, where both are given, the strategy is optimal.

    Attributes:
        valid: Whether every guess is legal, every secret found that must be, and the certificate's proof whole.
        total: The guesses summed over the secrets that are found; None with no valid strategy.
        worst: The guesses for the unluckiest; None with no valid strategy.
        found: The number of secrets found; None with no valid strategy.
        error: Why it is not valid, with the place of the fault; otherwise None.
        optimal: Whether the certificate shows that no strategy is better than this one; None with no certificate.
        impossible: Whether it shows that no strategy finds every secret within the cap; None with no valid one.
        lower_bound: What it shows, in the units of `Solution.lower_bound`; None with no valid one.
        claims: The number of its claims; None with no valid one.
    """

    valid: bool
    total: int | None
    worst: int | None
    found: int | None
    error: str | None
    optimal: bool | None = None
    impossible: bool | None = dataclasses.field(default=None, repr=False)
    lower_bound: float | None = dataclasses.field(default=None, repr=False)
    claims: int | None = dataclasses.field(default=None, repr=False)

    def __bool__(self) -> bool:
        return self.valid and (self.total is None or self.optimal is not False)


@dataclass(frozen=True, kw_only=True, repr=False)
class Deletion(_Record):
    """The answer for a word of the deletion game. It is true if the first player wins.

    Attributes:
        word: The word as it was given; numbers with spaces between them.
        first_player_wins: Whether the player who moves first can force a win.
        winning_moves: With `moves=True` or `explain=True`, the places of the winning letters, from 0.
        best_line: With `explain=True`, best play for both sides to the end. Each move is a place in what is left.
    """

    word: str
    first_player_wins: bool
    winning_moves: tuple[int, ...] | None
    best_line: tuple[int, ...] | None

    def __bool__(self) -> bool:
        return self.first_player_wins


@dataclass(frozen=True, kw_only=True, repr=False)
class DeletionProgress(_Record):
    """How far `delete` has come.

    Attributes:
        positions: The positions solved so far by the method that is running.
        total: The positions that it has to solve, or None. A sweep knows that, and a search does not.
        seconds: The time since the call.
    """

    positions: int
    total: int | None
    seconds: float

    def __str__(self) -> str:
        done = f"{self.positions / self.total:.0%}" if self.total else f"{self.positions:,} positions"
        return f"{self.seconds:.1f} s: {done}"


def picked(kind: Any, fields: dict[str, Any]) -> dict[str, Any]:
    """The entries of `fields` that the dataclass `kind` declares, with lists turned into tuples."""
    names = {field.name for field in dataclasses.fields(kind)} & fields.keys()
    return {name: _frozen(fields[name]) for name in names}


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def in_bound_units(puzzle: Puzzle, cost: int) -> float:
    """Converts a cost in integer weights, as the search counts it, to a weighted average or a share of games."""
    if puzzle.weighted and puzzle.minimize != "worst":
        return cost / int(puzzle._identity["weights"]["sum"])
    return cost


def solution(puzzle: Puzzle, fields: dict[str, Any]) -> Solution:
    """Builds a `Solution` from the native module's answer."""
    strategy = Strategy._wrap(puzzle, fields["strategy"])
    return Solution(**picked(Solution, _with_records(fields) | {"strategy": strategy}))


def advice(fields: dict[str, Any]) -> Advice:
    """Builds an `Advice` from the native module's answer."""
    return Advice(**picked(Advice, _with_records(fields)))


def _with_records(fields: dict[str, Any]) -> dict[str, Any]:
    ranking = [Choice(**picked(Choice, choice)) for choice in fields["ranking"]]
    guarantee = fields.get("guarantee")
    return fields | {"ranking": ranking, "guarantee": guarantee and Guarantee(**picked(Guarantee, guarantee))}
