"""`certificate=` of `solve` and `check`."""

import gzip
import pickle
from pathlib import Path

import pytest

import lexact

SMALL = lexact.Puzzle("mastermind", pegs=3, colors=4)


def test_a_certificate_tells_the_best_strategy_from_a_worse_one(tmp_path: Path) -> None:
    file = tmp_path / "proof.gz"
    best, worse = lexact.solve(SMALL, certificate=file), lexact.solve(SMALL, first="111")
    check = lexact.check(SMALL, best, certificate=file, threads=2, progress=lambda share: None)
    assert (bool(check), check.optimal, check.impossible, check.lower_bound) == (True, True, False, 206)
    assert pickle.loads(pickle.dumps(check)) == check
    check = lexact.check(SMALL, worse, certificate=file)
    assert (bool(check), check.valid, check.optimal, check.lower_bound) == (False, True, False, 206)
    assert lexact.check(SMALL, certificate=file)
    assert lexact.check(SMALL, best).optimal is None

    file.write_bytes(gzip.compress(gzip.decompress(file.read_bytes()).replace(b"\n[[],0,206,", b"\n[[],0,207,")))
    check = lexact.check(SMALL, best, certificate=file)
    assert (check.valid, check.optimal) == (False, False)
    assert "proof.gz: line 2: 64 candidates are said to cost 207" in str(check.error)


def test_a_weighted_table_and_a_cap_that_cannot_be_kept(tmp_path: Path) -> None:
    def hint(guess: int, secret: int) -> str:
        return "hit" if guess == secret else "warm" if abs(guess - secret) <= 3 else "cold"

    file = tmp_path / "proof.gz"
    puzzle = lexact.Puzzle.from_function(hint, range(1, 21), weights={n: n % 4 + 1 for n in range(1, 21)})
    best = lexact.solve(puzzle, first=9, certificate=file)
    check = lexact.check(puzzle, best, first=9, certificate=file)
    assert (check.optimal, check.lower_bound) == (True, best.lower_bound)

    capped = lexact.Puzzle.from_function(hint, range(1, 21), max_guesses=4)
    with pytest.raises(lexact.ImpossibleError):
        lexact.solve(capped, certificate=file)
    assert lexact.check(capped, certificate=file).impossible


def test_faults_are_named(tmp_path: Path) -> None:
    file = tmp_path / "proof.gz"
    with pytest.raises(TypeError, match="a strategy, a certificate or both"):
        lexact.check(SMALL)
    with pytest.raises(FileNotFoundError, match="cannot read"):
        lexact.check(SMALL, certificate=file)
    with pytest.raises(FileNotFoundError, match="cannot write"):
        lexact.solve(SMALL, certificate=file / "proof.gz")
    with pytest.raises(lexact.InputError, match="overwrite the checkpoint"):
        lexact.solve(SMALL, certificate=file, checkpoint=file)
    lexact.solve(SMALL, certificate=file)
    with pytest.raises(lexact.LimitError, match="raise memory="):
        lexact.check(SMALL, certificate=file, memory=1000)
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(lexact.InputError, match="not a whole gzip file"):
        lexact.check(SMALL, certificate=file)
