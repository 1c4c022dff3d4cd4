"""The deletion game."""

import functools
import itertools
import random

import numpy as np
import pytest

import lexact
from lexact import InputError, LimitError


def rises(word):
    return all(a < b for a, b in itertools.pairwise(word))


@functools.cache
def winning_moves(word):
    replies = (word[:place] + word[place + 1 :] for place in range(len(word)))
    return tuple(place for place, rest in enumerate(replies) if rises(rest) or not winning_moves(rest))


def test_answers_match_brute_force():
    draw = random.Random(3)
    words = ["".join(draw.choices("abcdefg", k=draw.randint(2, 10))) for _ in range(150)]
    for word in itertools.filterfalse(rises, words):
        moves = winning_moves(word)
        plain, explained = lexact.delete(word), lexact.delete(word, explain=True)
        assert bool(plain) == plain.first_player_wins == bool(moves) == (len(explained.best_line) % 2 == 1)
        assert lexact.delete(word, moves=True, method="sweep").winning_moves == explained.winning_moves == moves
        assert plain.winning_moves is None
        assert lexact.delete(np.array([ord(letter) - 100 for letter in word]), moves=True).winning_moves == moves


def test_a_long_word_agrees_with_the_command(command):
    word = "antidisestablishmentarianism"
    answer, printed = lexact.delete(word, explain=True), command("delete", word, "--explain")
    assert {name: list(value) if isinstance(value, tuple) else value for name, value in vars(answer).items()} == printed


@pytest.mark.parametrize(
    ("word", "options", "kind", "message"),
    [
        ("", {}, InputError, "empty"),
        ("abc", {}, InputError, "rises"),
        ("b a", {}, InputError, "not a letter"),
        (["banana", "cba"], {}, TypeError, "one string or a list of whole numbers"),
        ("cba", {"method": "guess"}, InputError, "method must be one of auto, sweep"),
        ("ba" * 20, {"method": "sweep", "memory": "1M"}, LimitError, "memory"),
    ],
)
def test_an_error_has_its_kind(word, options, kind, message):
    with pytest.raises(kind, match=message):
        lexact.delete(word, **options)
