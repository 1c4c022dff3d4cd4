"""Puzzles from lists and files, and what is said of bad ones."""

import io
import os

import numpy as np
import pandas as pd
import pytest

import lexact
from lexact import InputError, Notice, Puzzle

WORDS = ["light", "might", "mines", "night"]


def test_words_come_in_any_container_or_file(tmp_path):
    path = tmp_path / "wörds.csv"
    path.write_text("word;rank\r\n" + "".join(f"{word.upper()};1\r\n" for word in WORDS), encoding="utf-16")
    with path.open("rb") as binary, path.open(encoding="utf-16") as text:
        containers = [WORDS, set(WORDS), iter(WORDS), np.array(WORDS), pd.Series(WORDS)]
        files = [path, str(path), binary, text, io.StringIO(" ".join(WORDS)), "\n".join(WORDS)]
        puzzles = [Puzzle("wordle", words) for words in containers + files]
    assert {puzzle.secrets for puzzle in puzzles} == {tuple(WORDS)}
    assert len(set(puzzles)) == 1


def test_a_listed_word_is_never_taken_for_a_heading_or_a_comment():
    assert Puzzle("wordle", ["words", "total", "crane"]).secrets == ("crane", "total", "words")
    assert Puzzle("wordle", {"words": 2, "count": 1}).secrets == ("count", "words")
    with pytest.raises(InputError, match="item 2: '#mine' is not a word"):
        Puzzle("wordle", ["light", "#mine"])


def test_options_shape_the_lists():
    puzzle = Puzzle(
        "wordle", ["café", "cave", "it", "cane"], guesses=["vane"], exclude=["cane"], length=4, fold_accents=True
    )
    assert (puzzle.secrets, puzzle.guesses[2:]) == (("cafe", "cave"), ("cane", "vane"))
    assert puzzle.score("CAFÉ", "cave") == "gg.g"
    assert len(Puzzle("bulls", pegs=2, colors=4).secrets) == 12


def test_rules_have_the_games_defaults():
    def rules(puzzle):
        return puzzle.game, puzzle.hard, puzzle.consistent, puzzle.max_guesses, puzzle.minimize

    assert rules(Puzzle("fallout", WORDS)) == ("fallout", False, False, 4, "losses")
    assert rules(Puzzle("wordle", WORDS, hard=True, max_guesses=0)) == ("wordle", True, False, None, "average")
    assert rules(Puzzle("jotto", WORDS, consistent=True, minimize="worst")) == ("jotto", False, True, None, "worst")
    assert Puzzle("wordle", WORDS) != Puzzle("wordle", WORDS, hard=True)


def test_weights_come_from_a_dictionary_a_series_or_a_file():
    weights = {"light": 50, "might": 1, "night": 1, "mines": 1}
    shares = {word: weight / 1e7 for word, weight in weights.items()}
    rows = "".join(f"{word},{weight}\n" for word, weight in weights.items())
    puzzles = [Puzzle("wordle", weights), Puzzle("wordle", shares)]
    puzzles += [Puzzle("wordle", words, weighted=True) for words in (pd.Series(weights), rows)]
    assert len(set(puzzles)) == 1
    solution = lexact.solve(puzzles[0])
    assert (solution.first, solution.weighted_average, solution.lower_bound) == ("light", 57 / 53, 57 / 53)
    assert not Puzzle("wordle", weights, weighted=False).weighted


def test_a_notice_is_a_warning_at_the_users_line():
    with pytest.warns(Notice, match="dropped 1 duplicate") as caught:
        Puzzle("wordle", [*WORDS, "LIGHT"])
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("arguments", "options", "kind", "message"),
    [
        (["chess"], {}, InputError, "game must be one of match, fallout, wordle"),
        (["match"], {}, InputError, "give one with words=$"),
        (["match", []], {}, InputError, "the list is empty"),
        (["match", ["abc", "abd", "ab"]], {}, InputError, "words: item 3: 'ab' has 2 letters"),
        (["match", ["abc", None]], {}, TypeError, "words: item 2 is None, not a string"),
        (["match", ["--words"]], {}, InputError, "'--words' is not a word"),
        (["match", ["a\ud800"]], {}, InputError, "not UTF-8"),
        (["match", 5], {}, TypeError, "words must be a list of words"),
        (["match", pd.DataFrame({"word": WORDS})], {}, TypeError, "pass its column"),
        (["match", pd.Series({"abc": 2})], {}, TypeError, "add weighted=True"),
        (["match", "abc abd"], {}, FileNotFoundError, "pass words as a list"),
        (["match", {"abc": float("nan")}], {}, InputError, "the weight of 'abc' is nan"),
        (["match", WORDS], {"weighted": True}, InputError, "there are no weights"),
        (["match", WORDS], {"hard": True}, InputError, "hard=True is for games with colours; .* consistent=True"),
        (["wordle"], {"hard": True, "consistent": True}, InputError, "does not go with"),
        (["wordle"], {"max_guesses": -1}, InputError, "max_guesses must be from 0"),
        (["wordle"], {"length": 5.5}, TypeError, "length must be a whole number"),
        (["wordle"], {"minimize": "time"}, InputError, "minimize must be one of average, worst, losses"),
        (["mastermind"], {"pegs": 2**31}, InputError, "pegs"),
    ],
)
def test_bad_input_names_its_cause(arguments, options, kind, message):
    with pytest.raises(kind, match=message):
        Puzzle(*arguments, **options)


@pytest.mark.skipif(not os.path.exists("/dev/zero"), reason="there is no endless file")
def test_an_endless_file_is_refused():
    with pytest.raises(InputError, match="larger than 64 MiB"):
        Puzzle("match", "/dev/zero")


def test_a_key_chooses_in_each_list():
    source = 'answers = ["bread", "chair"]\nallowed = ["lemon", "plant"]\n'
    with pytest.raises(InputError, match="choose one with guesses_key="):
        Puzzle("wordle", source, key="answers", guesses=source)
    puzzle = Puzzle("wordle", source, key="answers", guesses=source, guesses_key="allowed")
    assert puzzle.guesses == ("bread", "chair", "lemon", "plant")
    assert puzzle.read["guesses"]["entries"] == 2
    assert Puzzle("wordle", "answers,allowed\nbread,lemon\nchair,plant\n", column=2).secrets == ("lemon", "plant")


def test_an_encoding_is_for_files_and_a_language_for_every_list(tmp_path):
    path = tmp_path / "es.txt"
    path.write_bytes("soñar\nlimón\n".encode("latin1"))
    with pytest.raises(InputError, match="encoding="):
        Puzzle("wordle", path)
    puzzle = Puzzle("wordle", path, guesses=["árbol"], encoding="latin1", language="es")
    assert puzzle.guesses == ("limón", "soñar", "árbol")
    assert puzzle.score("limon", "limón") == "ggggg"


def test_a_saved_strategy_brings_its_letters():
    puzzle = Puzzle("wordle", ["llyfr", "bara", "ffrog"], language="cy")
    assert lexact.load(lexact.solve(puzzle).strategy.render("json")).puzzle == puzzle


def test_colours_may_have_names():
    assert Puzzle("mastermind", colors=["red", "blue", "green"]).score("red,red,blue,green", "1122") == "3,0"
