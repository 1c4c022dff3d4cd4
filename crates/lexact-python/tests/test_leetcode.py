"""The drop-in for LeetCode 843."""

import json

import pytest

from lexact import ImpossibleError, InputError, findSecretWord


class Master:
    def __init__(self, words, secret):
        self.words, self.secret, self.guesses = words, secret, []

    def guess(self, word):
        self.guesses.append(word)
        return sum(a == b for a, b in zip(word, self.secret, strict=True)) if word in self.words else -1


def guesses_for(words, secret, **options):
    master = Master(words, secret)
    assert findSecretWord(words, master, **options) is None
    return master.guesses


def test_it_wins_the_example_for_every_secret(examples):
    words = json.loads((examples / "case.json").read_text())["words"]
    for secret in words:
        guesses = guesses_for(words, secret)
        assert guesses[-1] == secret and len(guesses) <= 10


def test_it_wins_the_judges_cases_without_being_told_the_budget(data):
    cases = [json.loads(path.read_text()) for path in sorted((data / "match").glob("*.json"))]
    assert len(cases) > 10
    for case in cases:
        guesses = guesses_for(case["words"], case["secret"])
        assert guesses[-1] == case["secret"] and len(guesses) <= case["allowedGuesses"]


def test_it_goes_past_ten_guesses_unless_it_is_told_the_budget():
    words = [letter * 6 for letter in "abcdefghijkl"]
    assert [guesses_for(words, secret)[-1] for secret in words] == words
    games = [guesses_for(words, secret, allowedGuesses=10) for secret in words]
    assert max(map(len, games)) == sum(game[-1] == secret for game, secret in zip(games, words, strict=True)) == 10


def test_words_are_guessed_as_they_were_given():
    words = ["SENDING", "BANNING", "SENDING", "MENDING"]
    assert guesses_for(words, "MENDING")[-1] == "MENDING"


def test_bad_input_is_named():
    with pytest.raises(InputError, match="the list is empty"):
        guesses_for([], "abc")
    with pytest.raises(ImpossibleError, match="no word of the list fits"):
        guesses_for(["abc", "abd"], "xyz")
