"""A player's day: the game daily, past answers, share texts, habits and the adversary."""

import pytest

import lexact
from lexact import ImpossibleError, InputError, Notice, Puzzle

CLUES = ["catch=.gggg", "lowly=....."]
SHARED = "Wordle 1,234 3/6\n\n⬛🟩🟩🟩🟩\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩"


def test_past_answers_become_unlikely(tmp_path):
    table = tmp_path / "answers.tsv"
    table.write_text("date\tword\n2025-01-01\tmatch\n2025-01-02\tpatch\n")
    puzzle = Puzzle("daily", past=["match", "patch"])
    assert puzzle == Puzzle("daily", past=table) != Puzzle("daily")
    plain, knowing = lexact.next("daily", CLUES, rank=1), lexact.next(puzzle, CLUES, rank=1)
    assert knowing.candidates == plain.candidates
    assert dict(knowing.likeliest)["match"] < dict(plain.likeliest)["match"] / 3


def test_words_outside_the_list_are_named():
    assert "aspis" in lexact.next("wordle", ["crane=..y..", "moist=..yy."], rank=1).other_fits
    with pytest.warns(Notice, match="the game daily has more"):
        lexact.next("wordle", ["crane=y.y..", "basic=.yygg"], rank=1)
    with pytest.raises(ImpossibleError, match=r"pattern +c y _ e r"):
        lexact.next("daily", ["cider=g..gg", "nymph=.g..."])


def test_a_review_takes_a_share_text_and_gives_one(rhymes):
    review = lexact.review(rhymes, ["light", "might", "sight"], secret="sight")
    assert lexact.review(rhymes, [SHARED, "light might sight"]) == review
    assert lexact.review(rhymes, f"{review.share_text}light might sight") == review
    assert lexact.next(rhymes, [SHARED, "light", "might", "sight"]).solved
    with pytest.raises(InputError, match="needs secret"):
        lexact.review(rhymes, ["light"])


def test_several_boards_are_reviewed(rhymes):
    review = lexact.review(rhymes, ["forms", "light", "night"], secret=["night", "forms"], boards=2)
    assert review.won and review.turns[1].feedback == (".gggg", None)
    assert review.par + review.lost - review.luck == pytest.approx(3)
    assert review == lexact.review(rhymes, [review.share_text, "forms light night"], boards=2)
    assert "10/10" in review._repr_html_()


def test_habits_are_priced(rhymes, examples):
    habit = lexact.solve(rhymes, first=["light", "forms"])
    assert (habit.total, habit.proven, habit.strategy.guess(["light=.gggg"])) == (26, True, "forms")
    assert lexact.check(rhymes, habit, first="light,forms") and not lexact.check(rhymes, habit, first="light,films")
    mine = lexact.solve(rhymes, openers=["mines", ("light", "forms"), "forms"])
    assert [choice.guess for choice in mine.ranking] == ["forms", "mines", "light,forms"] and mine.first_fixed
    assert len(lexact.solve(rhymes, openers=examples / "rhymes.txt").ranking) == 10


def test_the_adversary_is_beaten(rhymes):
    win = lexact.beat_adversary(rhymes)
    assert (win.guesses, win.proven, win.clues[-1][1], win.left[-1]) == (4, True, "ggggg", 0)
