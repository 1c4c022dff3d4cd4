"""What `judge` says of a solution, and `compare` of a strategy."""

from dataclasses import dataclass, field

from .results import Solution, _Record


@dataclass(frozen=True, kw_only=True, repr=False)
class Blunder(_Record):
    """The first guess of a lost game after which no sure win was left.

    Attributes:
        turn: Its number, from 1.
        guess: The word.
        instead: A guess that would have kept a sure win.
        proven: Whether no sure win was left, as opposed to none being found in time.
    """

    turn: int
    guess: str
    instead: str
    proven: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class JudgedGame(_Record):
    """One game of a solution.

    Attributes:
        case: The name of its case.
        secret: The word to find.
        won: Whether the solution guessed it, and returned within the budget.
        guesses: What it guessed, up to the guess that lost the game.
        scores: The Master's answers; -1 for a word outside the list.
        error: The exception that the solution raised, if any.
        blunder: Where a lost game went wrong. None if no sure win was thrown away, or if time ran out.
    """

    case: str
    secret: str
    won: bool
    guesses: tuple[str, ...]
    scores: tuple[int, ...]
    error: str | None
    blunder: Blunder | None


@dataclass(frozen=True, kw_only=True, repr=False)
class Judgement(_Record):
    """The games of a solution to LeetCode 843. It is true if all were won.

    Attributes:
        won: Whether every game was won.
        wins: The number of games won.
        win_rate: Their share.
        win_rate_interval: Wilson's 95% interval for it.
        average: The guesses in a game that was won; None if none was.
        optimum: The same for the best play, over all secrets of each list; None if none was found in time.
        optimum_proven: Whether no play does better on any of the lists.
        games: Every game.
    """

    won: bool
    wins: int
    win_rate: float
    win_rate_interval: tuple[float, float]
    average: float | None
    optimum: float | None
    optimum_proven: bool
    games: tuple[JudgedGame, ...] = field(repr=False)

    def __bool__(self) -> bool:
        return self.won


@dataclass(frozen=True, kw_only=True, repr=False)
class Mistake(_Record):
    """A guess of a strategy that is worse than another, even with perfect play after it.

    Attributes:
        clues: The clues that lead to it.
        candidates: The number of secrets that fit them.
        guess: What the strategy guesses.
        best: The best guess.
        extra_guesses: What it adds to the total. With weights, a secret of average weight counts once.
        extra_losses: The secrets that it loses under the cap, counted in the same way.
        proven: Whether both guesses' costs are proven.
    """

    clues: tuple[str, ...]
    candidates: int
    guess: str
    best: str
    extra_guesses: float
    extra_losses: float
    proven: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(_Record):
    """A strategy beside the best one for its puzzle.

    Attributes:
        optimal: Whether it is optimal; None if the search found none better, but was cut short.
        best: The best strategy that the search found.
        mistakes: The guesses that cost something, the dearest first. Their costs add up to what it loses in all.
    """

    optimal: bool | None
    best: Solution = field(repr=False)
    mistakes: tuple[Mistake, ...]
