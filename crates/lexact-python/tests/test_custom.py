"""A game of the user's own."""

import functools
import hashlib
import itertools
import json
import random
import struct
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import lexact
from lexact import ImpossibleError, InputError, Puzzle


def sign(guess, secret):
    return (secret > guess) - (secret < guess)


def brute_force(table, secrets):
    """The lowest total, for a table whose first rows guess the secrets."""

    @functools.cache
    def total(candidates):
        costs = []
        for guess, row in enumerate(table):
            parts = [tuple(s for s in candidates if row[s] == feedback and s != guess) for feedback in set(row)]
            if candidates not in parts:
                costs.append(len(candidates) + sum(total(part) for part in parts if part))
        return min(costs)

    return total(tuple(range(secrets)))


@pytest.mark.parametrize("seed", range(25))
def test_a_table_is_solved_as_brute_force_solves_it(seed):
    draw = random.Random(seed)
    secrets = draw.randint(1, 11)
    table = [[9 if g == s else draw.randrange(2 + seed % 3) for s in range(secrets)] for g in range(secrets + seed % 4)]
    solution = lexact.solve(Puzzle.from_table(np.array(table)))
    assert (solution.total, solution.proven) == (brute_force(table, secrets), True)


def test_mastermind_on_tuples_costs_what_ours_does():
    def pegs(guess, secret):
        black = sum(g == s for g, s in zip(guess, secret, strict=True))
        return [black, sum(min(guess.count(c), secret.count(c)) for c in set(guess)) - black]

    puzzle = Puzzle.from_function(pegs, itertools.product(range(5), repeat=3))
    assert lexact.solve(puzzle).total == lexact.solve(Puzzle("mastermind", pegs=3, colors=5)).total
    assert lexact.next(puzzle, [((0, 1, 2), (1, 2))]).candidates == ("0,2,1", "1,0,2", "2,1,0")


def test_every_way_to_give_a_table_makes_the_same_puzzle():
    secrets, guesses = [3, 10, 1], [7, 1, 3, 10]
    rows = [[sign(guess, secret) for secret in secrets] for guess in guesses]
    array = np.array(rows)
    tables = [rows, array, array.astype(np.int8), np.asfortranarray(array), array.astype(">i4"), array.astype(str)]
    puzzles = [Puzzle.from_table(table, secrets, guesses=guesses) for table in tables]
    puzzles.append(Puzzle.from_table(pd.DataFrame(rows, index=guesses, columns=secrets)))
    puzzles.append(Puzzle.from_function(sign, set(secrets), guesses=guesses))
    puzzles.append(Puzzle.from_function(lambda guess, secret: np.sign(secret - guess), np.array(secrets), guesses=[7]))
    assert len(set(puzzles)) == 1
    assert (puzzles[0].game, puzzles[0].guesses, puzzles[0].score(7, 3)) == ("custom", ("1", "3", "10", "7"), "-1")
    assert Puzzle.from_table(array.astype(np.uint8) + 1, secrets, guesses=guesses).score(7, 10) == "2"


def test_the_hash_of_a_table_is_as_the_manual_says():
    puzzle = Puzzle.from_function(lambda g, s: {-1: "less", 0: "hit", 1: 10}[sign(g, s)], [10, 2], guesses=[5])
    cells = [2, 1, 1, 0, 2, 0]
    expected = hashlib.sha256(b"10\nless\nhit\n" + struct.pack("<6H", *cells)).hexdigest()
    assert json.loads(lexact.solve(puzzle).strategy.render())["puzzle"]["table"] == {"feedbacks": 3, "sha256": expected}


def test_a_set_is_spelt_in_order():
    puzzle = Puzzle.from_function(lambda g, s: "hit" if g == s else set(g) & set(s), ["dcba", "abcx", "zz"])
    assert (puzzle.score("dcba", "abcx"), puzzle.score("zz", "abcx")) == ("a,b,c", "")
    assert lexact.next(puzzle, [("dcba", set())]).candidates == ("zz",)


@pytest.mark.parametrize("weights", [[1, 1, 8], {3: 0.8, 1: 0.1, 2: 0.1}, pd.Series({3: 8, 1: 1, 2: 1})])
def test_weights_move_the_opener(weights):
    solution = lexact.solve(Puzzle.from_function(sign, [1, 2, 3], weights=weights))
    assert (solution.first, solution.weighted_average) == ("3", 1.3)


def test_everything_works_for_it(tmp_path):
    puzzle = Puzzle.from_function(sign, range(1, 11), guesses=[0], max_guesses=3, minimize="losses")
    solution = lexact.solve(puzzle)
    assert (solution.found, solution.total, solution.proven) == (7, 17, True)
    for name in ["numbers.json", "numbers.paths"]:
        solution.save(tmp_path / name)
        assert lexact.load(tmp_path / name, puzzle) == solution.strategy
        assert lexact.check(puzzle, tmp_path / name, first=solution.first).found == 7
    assert not lexact.check(puzzle, solution, first=0)
    assert lexact.next(puzzle, [(7, 1)]).guess == "9"
    assert lexact.review(puzzle, [7, 9, 10], secret=10).won

    other = Puzzle.from_function(lambda g, s: -sign(g, s), range(1, 11), guesses=[0])
    with pytest.raises(ImpossibleError, match="another table"):
        lexact.load(tmp_path / "numbers.json", other)
    with pytest.raises(InputError, match="pass it"):
        lexact.load(tmp_path / "numbers.json")


@pytest.mark.parametrize(
    ("arguments", "options", "kind", "message"),
    [
        ([np.zeros(3)], {}, InputError, r"shape \(3,\), but needs two axes"),
        ([np.zeros((0, 3), int)], {}, InputError, "the table is empty"),
        ([[]], {}, InputError, "the table is empty"),
        ([[[0, 1], [1]]], {}, InputError, "row 1 of the table has 1 cells, but row 0 has 2"),
        ([[0, 1]], {}, TypeError, "each row of the table must be a list"),
        ([[[0, 1]], ["a"]], {"guesses": ["a", "b"]}, InputError, "1 rows and 2 columns, but needs .* its transpose"),
        ([[[0, 1]]], {}, InputError, "the secret '1' is not among the guesses"),
        ([[[0, 0], [1, 0]]], {}, InputError, "the guess '0' gets '0' from the secret '1', which cannot be told"),
        ([[[0, 1], [1, 2]]], {}, InputError, "every hit must have the same feedback"),
        ([np.array([[0, np.nan], [1, 0]])], {}, InputError, "a feedback is nan"),
        ([np.ma.masked_equal([[0, 1], [2, 0]], 1)], {}, InputError, "masked cells"),
        ([[[0, 1], ["1", 0]]], {}, InputError, "the feedback '1' is there twice"),
        ([[[0, 1], [1, 0]], "ab"], {}, TypeError, "secrets must be a list"),
        ([np.arange(300 * 300).reshape(300, 300)], {}, InputError, "too many different feedbacks"),
        ([np.arange(300.0 * 300).reshape(300, 300)], {}, InputError, "too many different feedbacks"),
        ([[[0], [1]]], {"consistent": True}, InputError, "consistent=True needs every guess to be a secret"),
        ([[[0]]], {"weights": [1, 2]}, InputError, "2 weights for 1 secrets"),
        ([[[0]]], {"weights": [-1]}, InputError, "the weight of 0 is -1"),
    ],
)
def test_a_bad_table_says_what_is_wrong(arguments, options, kind, message):
    with pytest.raises(kind, match=message):
        Puzzle.from_table(*arguments, **options)


def test_an_exception_in_the_function_is_raised_as_it_is():
    with pytest.raises(ZeroDivisionError):
        Puzzle.from_function(lambda guess, secret: guess / secret, [0, 1])


def test_numpy_is_not_needed():
    code = "import sys, lexact; lexact.solve(lexact.Puzzle.from_table([[0, 1], [1, 0]])); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
