"""What results draw in a notebook."""

from html.parser import HTMLParser

import numpy as np

import lexact
from lexact import Puzzle


class Drawing(HTMLParser):
    """The tags, the text, and the bold guesses of the tree."""

    def __init__(self, result):
        super().__init__()
        self.open, self.tags, self.texts, self.hits = [], set(), [], []
        self.html = result._repr_html_()
        self.feed(self.html)
        assert not self.open

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag != "br":
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, text):
        self.texts.append(text)
        if self.open[-1] == "b" and "details" in self.open:
            self.hits.append((text, self.open.count("details") + ("summary" not in self.open)))


def test_the_tree_has_each_secret_at_its_depth():
    puzzle = Puzzle("mastermind", pegs=3)
    strategy = lexact.solve(puzzle).strategy
    assert sorted(Drawing(strategy).hits) == [(secret, len(strategy.play(secret))) for secret in puzzle.secrets]


def test_a_solution_says_whether_it_is_proven(rhymes):
    assert "Proven" in Drawing(lexact.solve(rhymes)).texts
    assert "Not proven" in Drawing(lexact.solve(rhymes, method="random")).texts
    assert "with this opener" in Drawing(lexact.solve(rhymes, first="light")).html


def test_the_users_text_stays_text():
    words = ["<script>alert(1)</script>", '"><img src=x>', "&amp;", "</details>"]
    puzzle = Puzzle.from_function(lambda g, s: "hit" if g == s else "<hr>", words, max_guesses=3, minimize="losses")
    solution = lexact.solve(puzzle, rank=4)
    review = lexact.review(puzzle, words[:3], secret=words[3])
    for result in [solution, solution.strategy, review, lexact.next(puzzle), lexact.next(puzzle, boards=2)]:
        drawing = Drawing(result)
        assert not drawing.tags & {"script", "img", "hr"}
        assert set(words[:3]) <= set(drawing.texts)


def test_a_huge_or_deep_tree_is_cut_and_says_so():
    huge = lexact.solve(Puzzle("mastermind", pegs=5), method="random")
    deep = lexact.solve(Puzzle.from_table(np.eye(200, dtype=int)), method="random")
    for solution in [huge, deep]:
        drawing = Drawing(solution)
        assert "left out" in drawing.html and len(drawing.html) < 400_000
        assert 50 < len(drawing.hits) < solution.secrets
