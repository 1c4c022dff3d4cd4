"""solve, next and review: the command's answers, under the command's names."""

import dataclasses
import json
import pickle

import pandas as pd
import pytest

import lexact
from lexact import ImpossibleError, InputError, LimitError, Notice, Puzzle


def assert_agrees(result, printed, least):
    """Each field of the command's JSON that is about the answer is a field of the result, with the same value."""
    names = printed.keys() - {"version", "list", "puzzle", "read", "seconds", "nodes"}
    assert len(names) >= least
    for name in names:
        ours, theirs = getattr(result, name), printed[name]
        if name in ("ranking", "turns"):
            for pair in zip(ours, theirs, strict=True):
                assert_agrees(*pair, least=4)
        elif isinstance(ours, lexact.Guarantee):
            assert vars(ours) == theirs
        elif isinstance(ours, tuple):
            assert json.loads(json.dumps(ours)) == theirs
        else:
            assert ours == pytest.approx(theirs, abs=1e-12), name


@pytest.mark.parametrize(
    ("flags", "rules", "options"),
    [
        ("--rank 3", {}, {"rank": 3}),
        ("--hard --max-guesses 3 --minimize losses", {"hard": True, "max_guesses": 3, "minimize": "losses"}, {}),
        ("--weighted --first light", {"weighted": True}, {"first": "LIGHT"}),
        ("--method random --seed 4", {}, {"method": "random", "seed": 4}),
    ],
)
def test_solve_agrees_with_the_command(command, examples, flags, rules, options):
    words = examples / "rhymes.csv"
    solution = lexact.solve(Puzzle("wordle", words, **rules), **options)
    assert_agrees(solution, command("solve", "wordle", "--words", words, *flags.split()), least=12)


@pytest.mark.parametrize("clues", [["1122=1,0", "1344=0,1"], ["1122=1,0", "3632=4,0"]])
def test_next_agrees_with_the_command(command, clues):
    advice = lexact.next("mastermind", clues, time_limit=None)
    assert_agrees(advice, command("next", "mastermind", *clues, "--time-limit", 0), least=8)


def test_next_on_several_boards_agrees_with_the_command(command):
    clues = ["crane=..y.g/g....", "moult=...../....."]
    advice = lexact.next("wordle", clues, boards=2, time_limit=None)
    printed = command("next", "wordle", *clues, "--boards", 2, "--time-limit", 0)
    del printed["book"]
    assert_agrees(advice, printed, least=8)


def test_review_agrees_with_the_command(command):
    game = ["112", "345", "364"]
    review = lexact.review(Puzzle("mastermind", pegs=3), game, secret="364", time_limit=None)
    printed = command("review", "mastermind", *game, "--pegs", 3, "--secret", 364, "--time-limit", 0)
    assert_agrees(review, printed, least=6)
    assert review.par + review.lost - review.luck == pytest.approx(3)


def test_the_published_wordle_total(data):
    lists = data / "wordle"
    puzzle = Puzzle("wordle", lists / "orig-answers-2315.txt", guesses=lists / "orig-guesses-12972.txt")
    solution = lexact.solve(puzzle, first="salet", book=False)
    assert (solution.total, solution.proven, lexact.check(puzzle, solution).total) == (7920, True, 7920)


def test_clues_are_text_pairs_or_a_dictionary():
    spellings = [["112=1,0"], "112=1,0", [("112", (1, 0))], [[112, "1,0"]], {"112": (1, 0)}]
    assert len({lexact.next(Puzzle("mastermind", pegs=3), clues, rank=1, time_limit=0) for clues in spellings}) == 1


def test_a_fallout_screen_brings_its_log(command, examples):
    screen = examples / "screen.txt"
    puzzle = Puzzle("fallout", screen.read_text())
    advice = lexact.next(puzzle)
    assert_agrees(advice, command("next", "fallout", "--words", screen), least=8)
    assert 1 < len(advice.candidates) < len(puzzle.secrets)
    assert advice.guess not in lexact.next(puzzle, strike=advice.guess).candidates


def test_going_beyond_the_lists_is_a_notice():
    puzzle = Puzzle("wordle", ["light", "might"], guesses=["night"])
    with pytest.warns(Notice, match="'fight' is not in the lists"):
        assert lexact.next(puzzle, "fight=.gggg").candidates == ("light", "might")
    with pytest.warns(Notice, match="falling back on the other guesses"):
        assert lexact.next(puzzle, ["light=.gggg", "might=.gggg"]).outside_secrets


def test_the_book_can_be_left_out():
    assert lexact.solve("bulls").book
    assert not lexact.solve("bulls", book=False, method="random").book
    assert not lexact.next("bulls", book=False, time_limit=0.01).book


def test_results_are_frozen_and_make_tables(rhymes):
    solution = lexact.solve(rhymes, rank=3)
    assert pd.DataFrame(solution.ranking)["total"].tolist() == [choice.total for choice in solution.ranking]
    with pytest.raises(dataclasses.FrozenInstanceError):
        solution.proven = False


def test_a_star_import_keeps_the_built_in_next():
    names = {}
    exec("from lexact import *", names)
    assert "solve" in names and "next" not in names


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda p: lexact.solve(Puzzle("mastermind", max_guesses=2)), ImpossibleError, 'minimize="losses"'),
        (lambda p: lexact.solve("mastermind", memory="1K"), LimitError, "memory limit is too small"),
        (lambda p: lexact.solve(p, memory="lots"), InputError, "memory: write a size"),
        (lambda p: lexact.solve(p, first="crane"), InputError, "^first: 'crane' is not in"),
        (lambda p: lexact.solve(p, first="light", rank=2), InputError, "does not go with"),
        (lambda p: lexact.solve(p, method="luck"), InputError, "method must be one of exact, random"),
        (lambda p: lexact.solve(p, time_limit=float("nan")), InputError, "time_limit must be zero or more"),
        (lambda p: lexact.solve(p, time_limit="1"), TypeError, "time_limit must be a number"),
        (lambda p: lexact.solve(p, threads=-1), InputError, "threads must be from 0 to 1024"),
        (lambda p: lexact.solve(p, progress="yes"), TypeError, "progress must be a function"),
        (lambda p: lexact.solve(["light"]), TypeError, "puzzle must be a lexact.Puzzle"),
        (lambda p: lexact.next(p, "light"), InputError, "write it as GUESS=FEEDBACK"),
        (lambda p: lexact.next(p, [5]), TypeError, "a clue is text"),
        (lambda p: lexact.next(p, "light=yyyyy"), ImpossibleError, "no known word fits"),
        (lambda p: lexact.next(p, boards=0), InputError, "there may be 1 to"),
        (lambda p: lexact.review(p, [], secret="light"), InputError, "no guesses"),
        (lambda p: lexact.review(p, ["light"] * 7, secret="might"), InputError, "see max_guesses=$"),
    ],
)
def test_an_error_has_its_kind_and_names_its_cause(rhymes, call, kind, message):
    with pytest.raises(kind, match=message):
        call(rhymes)


def test_nerdle_with_commutative_answers(command, tmp_path):
    puzzle = lexact.Puzzle("nerdle", length=6, commutative=True)
    assert puzzle.commutative and puzzle != lexact.Puzzle("nerdle", length=6)
    assert puzzle.score("4*7=28", "7*4=28") == "gggggg"
    solution = lexact.solve(puzzle)
    assert solution.proven and solution.total == command("solve", "nerdle", "--length", 6, "--commutative")["total"]
    assert sum(len(solution.strategy.play(secret)) for secret in puzzle.secrets) == solution.total
    solution.save(tmp_path / "strategy.json")
    assert lexact.load(tmp_path / "strategy.json") == solution.strategy == pickle.loads(pickle.dumps(solution.strategy))


def test_a_search_that_cannot_meet_the_cap_in_time_leaves_its_best_attempt():
    puzzle = Puzzle("wordle", max_guesses=4)
    with pytest.raises(LimitError, match="the best attempt loses") as caught:
        lexact.solve(puzzle, time_limit=1e-6, book=False)
    attempt = caught.value.solution
    assert 0.8 * attempt.secrets < attempt.found < attempt.secrets and attempt.worst == 4 and not attempt.guarantee
