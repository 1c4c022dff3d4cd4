"""Playing, saving, loading and checking strategies."""

import io
import json

import pytest

import lexact
from lexact import ImpossibleError, InputError, Puzzle

SMALL = Puzzle("wordle", ["cat", "cot", "cut", "dog"])


@pytest.fixture
def strategy():
    return lexact.solve(SMALL, first="cot").strategy


def test_a_strategy_plays_every_secret_at_its_stated_cost():
    puzzle = Puzzle("mastermind", pegs=3)
    strategy = lexact.solve(puzzle).strategy
    games = [strategy.play(secret) for secret in puzzle.secrets]
    assert [game[-1] for game in games] == [(secret, "3,0") for secret in puzzle.secrets]
    assert (sum(map(len, games)), max(map(len, games))) == (strategy.total, strategy.worst) == (854, 5)
    assert all(strategy.guess(game[:-1]) == game[-1][0] and strategy.guess(game) is None for game in games)


def test_a_clue_off_the_strategy_is_refused(strategy):
    with pytest.raises(InputError, match="off this strategy, which guesses 'cot'"):
        strategy.guess("cat=g.g")
    with pytest.raises(InputError, match="ends before"):
        strategy.guess(["cot=ggg", "cat=g.g"])


@pytest.mark.parametrize("format", ["json", "paths", "tree"])
def test_what_is_saved_loads_and_passes_the_commands_check(strategy, format, tmp_path, command):
    path, words = tmp_path / f"small.{format}", tmp_path / "words.txt"
    words.write_text(" ".join(SMALL.secrets))
    strategy.save(path)
    assert path.read_text() == strategy.render(format)
    assert lexact.load(path, SMALL) == lexact.load(io.StringIO(path.read_text()), SMALL) == strategy
    assert lexact.check(SMALL, path).total == command("check", "wordle", path, "--words", words)["total"] == 8


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle("mastermind", pegs=2, colors=5, consistent=True),
        Puzzle("wordle", SMALL.secrets, hard=True, max_guesses=2, minimize="losses"),
        Puzzle("match", SMALL.secrets, minimize="worst"),
    ],
)
def test_a_json_file_brings_its_puzzle(puzzle):
    assert lexact.load(lexact.solve(puzzle).strategy.render()).puzzle == puzzle


def test_a_puzzle_is_asked_for_where_the_file_cannot_bring_it(strategy):
    wider = Puzzle("wordle", SMALL.secrets, guesses=["ado"])
    weighted = Puzzle("wordle", dict.fromkeys(SMALL.secrets, 2))
    causes = {lexact.solve(puzzle).strategy.render(): "only a hash" for puzzle in (wider, weighted)}
    causes |= {strategy.render("paths"): "not JSON", "[" * 100_000 + "\n": "not JSON"}
    for junk, cause in [(None, "not as lexact writes it"), ({"game": 1}, "the field 'mode' is missing")]:
        causes[json.dumps(json.loads(strategy.render()) | {"puzzle": junk}) + "\n"] = cause
    for text, cause in causes.items():
        with pytest.raises(InputError, match=rf"{cause}.*; pass it, as in load\(file, puzzle\)"):
            lexact.load(text)


def test_a_rule_that_loses_secrets_loads_but_fails_the_check():
    puzzle = Puzzle("mastermind", pegs=3, max_guesses=3)
    strategy = lexact.solve(puzzle, method="random").strategy
    assert strategy.play(strategy.given_up[0])[-1][0] != strategy.given_up[0]
    assert lexact.load(strategy.render()) == strategy
    assert "is not found" in lexact.check(puzzle, strategy).error


def test_a_wrong_strategy_is_false_and_says_why(strategy):
    wrong = "cot\ncot,dog\ncot,cat\n"
    result = lexact.check(SMALL, wrong)
    assert not result and result.total is None and "'cut' is not found" in result.error
    with pytest.raises(ImpossibleError, match="'cut' is not found"):
        lexact.load(wrong, SMALL)
    assert lexact.check(SMALL, strategy, first="COT")
    assert lexact.check(SMALL, strategy, first="cat").error == "it opens with 'cot', not 'cat'"
    with pytest.raises(InputError, match="strategy: the JSON is broken"):
        lexact.check(SMALL, "{\n")


def test_a_failed_save_leaves_the_file_as_it_was(tmp_path):
    solution, path = lexact.solve(Puzzle("match", SMALL.secrets)), tmp_path / "kept.tree"
    path.write_text("kept")
    with pytest.raises(InputError, match="for games with colours"):
        solution.save(path)
    with pytest.raises(InputError, match="add format="):
        solution.save(tmp_path / "kept.txt")
    with pytest.raises(FileNotFoundError, match=r"cannot write .*absent.new\.json"):
        solution.save(tmp_path / "absent" / "new.json")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["kept"]
    solution.save(path, format="paths")
    assert path.read_text() == solution.strategy.render("paths")
