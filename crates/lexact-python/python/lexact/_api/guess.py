"""The searches of the guessing games: `solve`, `next`, `review` and `beat_adversary`."""

import contextlib
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, TypedDict, overload

from .. import _native
from .._errors import ImpossibleError, InputError, notify
from .._input import arguments, sources
from .._input.arguments import Clues
from .._input.sources import Source
from .._model.puzzle import Puzzle, as_puzzle
from .._model.results import (
    Advice,
    BoardAdvice,
    BoardChoice,
    BoardReview,
    BoardTurn,
    Progress,
    Review,
    Solution,
    SureWin,
    Turn,
    advice,
    picked,
)
from . import search
from .certificate import certify
from .search import Method

if TYPE_CHECKING:
    from typing_extensions import Unpack

ProgressCallback: TypeAlias = Callable[[Progress], object] | bool | None

#: The fields of advice that the JSON leaves out once a game is solved.
_NOTHING_LEFT = {"average": 0.0, "weighted_average": 0.0, "worst": 0, "found": 1, "chance": 1.0, "book": False}


def solve(
    puzzle: Puzzle | str,
    *,
    first: object = None,
    openers: Source | Iterable[object] | None = None,
    openers_key: str | int | None = None,
    rank: int = 0,
    method: Method = "exact",
    seed: int = 0,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    book: bool = True,
    checkpoint: str | os.PathLike[str] | None = None,
    checkpoint_every: float | None = None,
    certificate: str | os.PathLike[str] | None = None,
    progress: ProgressCallback = None,
) -> Solution:
    """Finds the optimal strategy for a whole puzzle or, if the time limit comes first, the best so far.

    Args:
        puzzle: A puzzle, or a game's name for its default one.
        first: Fix the opening guess, or several as in ["crane", "moist"]. Those are played whatever the feedback,
            until the secret is certain. A proof then speaks for that opening.
        openers: Choose among these alone, and rank them all: a file of words, or a list of values for `first`.
        openers_key: The array, section or column of that file to read, if it has several.
        rank: Also list this many of the best openers, in `Solution.ranking`.
        method: The "exact" search, or a rule that looks one step ahead: "random", "minimax", "entropy", "parts"
            or "expected".
        seed: For the method "random".
        time_limit: In seconds; None or 0 for no limit.
        threads: By default, one for each core.
        memory: The most for the search's tables, in bytes or as text such as "4G". By default, half of what
            the process may use.
        book: Whether to read and write the opening book, a cache of slow answers on disk.
        checkpoint: Save the proof's progress in this file, and resume from it if it exists. It is tied to the
            puzzle, `first` and `rank`; the limits may change between runs. The command reads the same file.
        checkpoint_every: The most seconds of work that a crash may lose; 60 by default.
        certificate: After the search, write a proof of its answer to this file, for `check` to verify. The answer
            may be a lower bound, or that there is no strategy. `time_limit` does not apply to this.
        progress: Called with a `Progress` a few times a second, on the calling thread. An exception in it ends the
            search, and is raised. True shows a line on standard error.

    Raises:
        InputError: An option is at fault, or the checkpoint is damaged, in use or for another puzzle.
        ImpossibleError: No strategy finds every secret within the cap.
        LimitError: Time or memory ran out before any strategy met the cap. Its `solution` is the best attempt.
        Interrupted: On Ctrl-C, or with a checkpoint on SIGTERM. It is a KeyboardInterrupt that holds the best solution
            so far.

    >>> solve(Puzzle("mastermind", pegs=3)).total
    854
    """
    puzzle = as_puzzle(puzzle)
    budget = search.budget(time_limit, threads, memory)
    options = search.options(
        budget,
        book=book,
        first=first,
        method=method,
        seed=seed,
        rank=rank,
        checkpoint=checkpoint,
        checkpoint_every=checkpoint_every,
    )
    if first is not None and rank:
        raise InputError("rank= does not go with first=")
    if openers is not None and certificate is not None:
        raise InputError("certificate= does not go with openers=")

    def run(report: Any) -> tuple[dict[str, Any] | None, BaseException | None]:
        fields, raised = _native.solve(puzzle._native, _openers(openers, openers_key), options, report)
        if fields is not None and openers is not None:
            fields["first_fixed"] = True
        return fields, raised

    sigterm = contextlib.nullcontext() if checkpoint is None else search.sigterm_as_ctrl_c()
    with sigterm, search.relay(progress, search.bounds(puzzle)) as report:
        try:
            return certify(puzzle, certificate, options, lambda: run(report))
        except ImpossibleError as error:
            raise ImpossibleError(f'{error}; a puzzle with minimize="losses" finds as many as can be') from None


def _openers(openers: Any, key: str | int | None) -> list[str] | None:
    if not sources.is_source(openers):
        return None if openers is None else arguments.words(openers)
    reading = dict.fromkeys(["length", "encoding", "language", "letters", "tiles"]) | {"fold_accents": False}
    found = sources.word_list("openers", openers, key, reading)
    return None if found is None else found.words()


class _NextOptions(TypedDict, total=False):
    strike: str | Iterable[object]
    rank: int
    first: object
    method: Method
    seed: int
    time_limit: float | None
    threads: int | None
    memory: int | str | None
    book: bool
    progress: ProgressCallback


@overload
def next(
    puzzle: Puzzle | str, clues: Clues = (), *, boards: None = None, **options: "Unpack[_NextOptions]"
) -> Advice: ...
@overload
def next(puzzle: Puzzle | str, clues: Clues = (), *, boards: int, **options: "Unpack[_NextOptions]") -> BoardAdvice: ...
def next(
    puzzle: Puzzle | str,
    clues: Clues = (),
    *,
    boards: int | None = None,
    strike: str | Iterable[object] = (),
    rank: int = 5,
    first: object = None,
    method: Method = "exact",
    seed: int = 0,
    time_limit: float | None = 1.0,
    threads: int | None = None,
    memory: int | str | None = None,
    book: bool = True,
    progress: ProgressCallback = None,
) -> Advice | BoardAdvice:
    """Finds the best guess after some clues. Where no guess wins for sure, it is the one that saves the most words.

    Args:
        puzzle: A puzzle, or a game's name for its default one.
        clues: Each is text such as "crane=..y.g", "abcczz=4" or "1122=1,2", or a pair such as ("1122", (1, 2)).
            The log of a Fallout screen comes before them. Or give a game's share text and the words played.
        boards: Play this many secrets at once, and get a `BoardAdvice`. A clue is then "crane=..y.g/g....".
        strike: Words to strike out, as secrets and as guesses: duds that were removed, or words that were refused.
        rank: List this many of the best guesses, as far as time allows.
        time_limit: In seconds; None or 0 for no limit. It never leaves you without a guess, only without a proof.

    The other options are as for `solve`. `first` is advised for as long as the clues keep to it.

    Raises:
        ImpossibleError: No word fits the clues, or no guess is left. It names the clue most likely to be mistyped.

    >>> next("mastermind", ["1122=1,0", "1344=0,1", "3526=1,2"]).guess
    '1462'
    """
    puzzle, count = as_puzzle(puzzle), arguments.optional_whole("boards", boards)
    budget = search.budget(time_limit, threads, memory)
    options = search.options(budget, book=book, first=first, method=method, seed=seed, rank=rank)
    with search.relay(progress, search.bounds()) as report:
        answer = _native.advise(puzzle._native, arguments.clues(clues), arguments.words(strike), count, options, report)

    for word in answer["unlisted_guesses"]:
        notify(f"{word!r} is not in the lists; its clue is used all the same")
    if answer["no_secret_fits"]:
        wider = f"; the game {answer['wider_game']} has more secrets" if answer["wider_game"] else ""
        notify(f"no secret of {puzzle._native.name()} fits the clues; falling back on the other guesses that do{wider}")

    fields = _NOTHING_LEFT | answer if answer["solved"] else answer
    if count is not None:
        fields["ranking"] = [BoardChoice(**picked(BoardChoice, choice)) for choice in answer["ranking"]]
        return BoardAdvice(**picked(BoardAdvice, fields))
    return advice(fields)


class _ReviewOptions(TypedDict, total=False):
    secret: object
    time_limit: float | None
    threads: int | None
    memory: int | str | None
    book: bool
    progress: ProgressCallback


@overload
def review(
    puzzle: Puzzle | str, guesses: Iterable[object], *, boards: None = None, **options: "Unpack[_ReviewOptions]"
) -> Review: ...
@overload
def review(
    puzzle: Puzzle | str, guesses: Iterable[object], *, boards: int, **options: "Unpack[_ReviewOptions]"
) -> BoardReview: ...
def review(
    puzzle: Puzzle | str,
    guesses: Iterable[object],
    *,
    secret: object = None,
    boards: int | None = None,
    time_limit: float | None = 1.0,
    threads: int | None = None,
    memory: int | str | None = None,
    book: bool = True,
    progress: ProgressCallback = None,
) -> Review | BoardReview:
    """Compares each guess of a game with perfect play, and tells luck from skill.

    Perfect play here loses as rarely as it can, and then takes the fewest guesses.

    Args:
        puzzle: A puzzle, or a game's name for its default one.
        guesses: The guesses, in order. The game may be won, lost or unfinished. Clues such as "crane=..y.g" will do
            too, and so will the game's share text with the words played.
        secret: The game's secret, or with `boards` a list of one for each. Clues or a share text need none.
        boards: The game had this many secrets at once. The result is then a `BoardReview`.
        time_limit: In seconds, for each search. There are up to two for a guess.

    The other options are those of `solve`.
    """
    puzzle, played = as_puzzle(puzzle), arguments.words(guesses)
    options = search.options(search.budget(time_limit, threads, memory), book=book)
    if not played:
        raise InputError("there are no guesses to review")
    count = arguments.optional_whole("boards", boards)
    if count is not None and isinstance(secret, str):
        secret = secret.split(",")
    if count is not None and isinstance(secret, Iterable):
        secrets = arguments.words(secret)
    else:
        secrets = [] if secret is None else [arguments.spelt(secret)]
    with search.relay(progress, search.bounds()) as report:
        fields = _native.review(puzzle._native, secrets, played, count, options, report)
    if count is not None:
        fields["turns"] = [BoardTurn(**picked(BoardTurn, turn)) for turn in fields["turns"]]
        return BoardReview(**picked(BoardReview, fields))
    fields["turns"] = [Turn(**picked(Turn, turn)) for turn in fields["turns"]]
    return Review(**picked(Review, fields))


def beat_adversary(puzzle: Puzzle | str, *, first: object = None, time_limit: float | None = None) -> SureWin:
    """Finds the shortest sure win against a host who dodges every guess for as long as it can, as in Absurdle.

    Args:
        puzzle: A puzzle, or a game's name for its default one.
        first: Fix the opening, as for `solve`.
        time_limit: In seconds; None or 0 for no limit. After it, the result is the shortest win found so far.

    Raises:
        ImpossibleError: No win fits the puzzle's cap.

    >>> beat_adversary(Puzzle("wordle", ["light", "might", "night", "sight", "mines"])).guesses
    2
    """
    options = search.options(search.budget(time_limit, None, None), book=False, first=first)
    fields = _native.beat_adversary(as_puzzle(puzzle)._native, options)
    fields["clues"] = [(turn["guess"], turn["feedback"]) for turn in fields["turns"]]
    fields["left"] = [turn["after"] for turn in fields["turns"]]
    return SureWin(**picked(SureWin, fields))
