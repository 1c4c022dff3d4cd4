"""Pickles: within this release, between processes, and from every version of the format."""

import base64
import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

import lexact
from lexact import InputError, Puzzle, _pickles

SCREEN = Path(__file__).parents[3] / "examples" / "screen.txt"


def samples():
    """An object of each class, and a puzzle of each kind. `pickles-N.txt` holds these as version N wrote them."""
    small = Puzzle("wordle", {"café": 3, "cave": 1, "cane": 2}, guesses=["vane"], fold_accents=True, hard=True)
    own = Puzzle.from_function(
        lambda g, s: "<=>"[(s > g) - (s < g) + 1], range(1, 12), guesses=[0], weights=range(1, 12)
    )
    codes = Puzzle("mastermind", pegs=2, colors=3, max_guesses=2)
    return {
        "weighted": small,
        "custom": own,
        "codes": codes,
        "screen": Puzzle("fallout", SCREEN.read_text()),
        "solution": lexact.solve(own, rank=2),
        "losing": lexact.solve(codes, method="random").strategy,
        "advice": lexact.next(small, "cane=gg.g"),
        "boards": lexact.next(Puzzle("mastermind", pegs=2, colors=3), "12=1,0/0,1", boards=2),
        "review": lexact.review(small, ["cane", "cave"], secret="cave"),
        "check": lexact.check(small, "cafe\n"),
        "deletion": lexact.delete("banana", explain=True),
        "progress": lexact.Progress(lower=1, upper=None, nodes=2, seconds=0.5),
        "sweeping": lexact.DeletionProgress(positions=1, total=2, seconds=0.5),
    }


def later_samples():
    """An object of each class that version 1 lacked."""
    small = Puzzle("wordle", ["cafe", "cave", "cane"])
    boards = lexact.review(small, ["cane", "cave"], secret=["cave", "cane"], boards=2)
    return {"board review": boards, "board turn": boards.turns[0], "sure win": lexact.beat_adversary(small)}


def test_every_object_comes_back_equal():
    objects = samples() | later_samples()
    judgement = lexact.judge(
        lambda words, master: master.guess("x"), {"secret": "a", "words": ["a"], "allowedGuesses": 1}
    )
    comparison = lexact.compare(lexact.solve(lexact.Puzzle("mastermind", pegs=2), first="11"))
    objects |= dict(enumerate([judgement, *judgement.games, judgement.games[0].blunder]))
    objects |= {"comparison": comparison, "mistake": comparison.mistakes[0]}
    assert pickle.loads(pickle.dumps(objects)) == copy.deepcopy(objects) == objects
    classes = {getattr(lexact, name) for name in lexact.__all__}
    covered = {type(value) for value in objects.values()} | {lexact.Choice, lexact.BoardChoice, lexact.Turn}
    covered.add(type(objects["solution"].guarantee))
    assert {kind for kind in classes if isinstance(kind, type) and not issubclass(kind, BaseException)} == covered


@pytest.mark.parametrize("version", [1, 2])
def test_every_version_still_opens(version):
    old = pickle.loads(base64.b64decode(Path(__file__).with_name(f"pickles-{version}.txt").read_text()))
    new = samples() | (later_samples() if version > 1 else {})
    assert old["solution"].guarantee == (new["solution"].guarantee if version > 1 else None)
    assert {name: type(value) for name, value in old.items()} == {name: type(value) for name, value in new.items()}
    assert all(old[name] == new[name] for name in ["weighted", "custom", "codes", "screen", "deletion", "progress"])
    assert lexact.check(new["custom"], old["solution"]) and old["solution"].lower_bound == new["solution"].lower_bound
    assert (old["advice"].guess, old["review"].turns[0].feedback, old["losing"].worst) == ("cafe", "gg.g", 2)
    assert all(repr(value) for value in old.values())

    # What a puzzle keeps besides its identity.
    assert old["weighted"].score("CAFÉ", "cave") == "gg.g"
    assert lexact.next(old["screen"]).candidates == lexact.next(new["screen"]).candidates != new["screen"].secrets
    assert lexact.next(old["screen"]).guesses_left == lexact.next(new["screen"]).guesses_left


def test_the_pickles_and_strategies_of_release_4fb91c1_still_open(data):
    folder = data.parent / "released" / "4fb91c1"
    if not folder.is_dir():
        pytest.skip(f"the release's files are not at {folder}")
    old = pickle.loads((folder / "objects.pickle").read_bytes())
    assert pickle.loads(pickle.dumps(old)) == old and all(repr(value) for value in old.values())
    assert lexact.check(old["puzzle"], old["solution"]).total == lexact.solve(old["puzzle"]).total
    assert (old["solution"].first, old["advice"].guess, old["review"].turns[0].feedback) == ("films", "might", ".gggg")
    assert old["custom"].game == "custom" and lexact.solve(old["custom"]).proven
    assert old["deletion"].first_player_wins == lexact.delete("banana").first_player_wins

    totals = {name: lexact.load(folder / f"{name}.json").total for name in ["wordle", "hard", "mastermind", "losses"]}
    assert totals == {"wordle": 254, "hard": 254, "mastermind": 206, "losses": 57}


def test_a_later_version_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(_pickles, "VERSION", 99)
    later = pickle.dumps(lexact.delete("cba"))
    monkeypatch.undo()
    with pytest.raises(InputError, match="pickled by a later lexact, in version 99"):
        pickle.loads(later)


def test_puzzles_solutions_and_errors_cross_to_another_process():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(lexact.solve, Puzzle("mastermind", pegs=3)).result().strategy.total == 854
        assert type(pool.submit(lexact.solve, Puzzle("bulls", max_guesses=1)).exception()) is lexact.ImpossibleError
