"""The judge, for a solution in Python."""

import pytest

import lexact

CASE = {"secret": "bb", "words": ["aa", "ab", "bb", "cc"], "allowedGuesses": 2}


class Solution:
    def findSecretWord(self, words, master):
        while (score := master.guess(guess := words[-1])) != len(guess):
            words = [word for word in words if sum(map(str.__eq__, word, guess)) == score]


def test_a_lost_game_names_the_guess_that_threw_the_win_away():
    judgement = lexact.judge(Solution, CASE | {"words": ["aa", "bb", "cc", "ac"]}, all_secrets=True)
    assert (judgement.wins, len(judgement.games), bool(judgement)) == (3, 4, False)
    words = {"secret": "aa", "words": ["aa", "bb", "ab"], "allowedGuesses": 2}
    [game] = lexact.judge(Solution(), words).games
    assert (game.guesses, game.blunder.turn, game.blunder.guess, game.blunder.proven) == (("ab", "bb"), 1, "ab", True)
    assert game.blunder.instead in ("aa", "bb")


def test_the_summary_covers_files_and_repeats(examples):
    cases = [examples / "case.json", lexact.generate(100, seed=1, case=True)]
    judgement = lexact.judge(Solution, cases, repeat=3, time_limit=0.2)
    assert len(judgement.games) == 6 and judgement.games[0].guesses == judgement.games[5].guesses
    assert judgement.win_rate_interval[0] <= judgement.win_rate <= judgement.win_rate_interval[1]


def test_an_exception_or_a_guess_too_many_loses():
    def goes_on(words, master):
        while True:
            master.guess("bb")

    assert lexact.judge(goes_on, CASE).games[0].guesses == ("bb",) * 3
    [game] = lexact.judge(lambda words, master: master.guess("bb") / 0, CASE, all_secrets=True).games
    assert not game.won and "ZeroDivisionError" in game.error
    with pytest.raises(TypeError, match="findSecretWord"):
        lexact.judge(int, CASE)
