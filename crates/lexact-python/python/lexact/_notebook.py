"""How results draw themselves in a notebook: plain HTML with no script, since a shared notebook runs none."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._results import Advice, BoardAdvice, Choice, Review, Solution
    from ._strategy import Strategy

#: A drawing is stored in the notebook, so it has this many guesses at most; browsers limit the depth.
_MOST_ROWS, _DEEPEST = 3000, 60
#: A tree of up to this many guesses starts unfolded.
_SMALL = 30
_MOST_WORDS, _MOST_BARS = 120, 20


@cache
def _style() -> str:
    return Path(__file__).with_name("notebook.css").read_text(encoding="utf-8")


def _page(*parts: str) -> str:
    # The last two classes keep MathJax from reading a user's dollar signs as a formula.
    return f'<div class="lexact tex2jax_ignore mathjax_ignore"><style>{_style()}</style>{"".join(parts)}</div>'


def _word(word: str) -> str:
    return f"<samp>{escape(word)}</samp>"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def _percent(chance: float | None) -> str:
    """It reads 100% only if it is certain."""
    return "?" if chance is None else "100%" if chance >= 1 else f"{min(chance, 0.999):.1%}"


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        texts = (("no", "yes")[cell] if isinstance(cell, bool) else cell for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

    return (
        f"<table><thead>{line('th', heading)}</thead><tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"
    )


def _ranking(choices: Sequence["Choice"]) -> str:
    rows = (
        (_word(c.guess), f"{c.total:,}", f"{c.weighted_average:.4f}", c.worst, _percent(c.chance), c.proven)
        for c in choices
    )
    return _table(["guess", "total", "average", "worst", "win", "proven"], rows) if choices else ""


def _words(words: Sequence[str]) -> str:
    more = f" and {len(words) - _MOST_WORDS:,} more" * (len(words) > _MOST_WORDS)
    return " &middot; ".join(map(_word, words[:_MOST_WORDS])) + more


def _left(words: Sequence[str]) -> str:
    return f"{_count(len(words), 'word')} left: {_words(words)}"


def _summary(strategy: "Strategy") -> str:
    weighted = f" ({strategy.weighted_average:.4f} by weight)" * strategy.puzzle.weighted
    return (
        f"<p><small>{strategy.puzzle._describe()}</small><br>Open with <b>{_word(strategy.first)}</b>: "
        f"{_count(strategy.total, 'guess')} in all, {strategy.average:.4f} on average{weighted} "
        f"and {strategy.worst} at most.</p>"
    )


def _histogram(strategy: "Strategy") -> str:
    counts = strategy.histogram
    rows = (
        f'<tr><td>guess {turn}</td><td>{count:,}</td><td class="bar">'
        f'<span style="width:{-(-240 * count // max(counts))}px"></span></td></tr>'
        for turn, count in enumerate(counts, 1)
    )
    table = f"<table>{''.join(rows)}</table>" if len(counts) <= _MOST_BARS else ""
    lost = strategy.given_up
    return table + (f"<p>Not found within the cap: {_words(lost)}</p>" if lost else "")


def _label(row: dict[str, Any]) -> str:
    tiles = "".join(f"<i{('', ' class=y', ' class=g')[colour]}>{escape(letter)}</i>" for letter, colour in row["tiles"])
    clue = "" if row["parent"] is None else f"{tiles} {_word(row['feedback'])} &rarr; "
    tag = "b" if row["hit"] else "em"
    return f"{clue}<{tag}>{escape(row['guess'])}</{tag}>"


def _tree(strategy: "Strategy") -> str:
    rows = strategy._native.rows(_MOST_ROWS, _DEEPEST)
    branches: dict[int | None, list[str]] = defaultdict(list)
    cut = False
    for at, row in reversed(list(enumerate(rows))):
        inside = "".join(reversed(branches.pop(at, [])))
        label = _label(row) + f" <small>{row['found']:,} to find</small>" * (row["found"] > row["hit"])
        cut |= not inside and row["found"] > row["hit"]
        unfolded = " open" * (at == 0 or len(rows) <= _SMALL)
        html = f"<details{unfolded}><summary>{label}</summary>{inside}</details>" if inside else f"<div>{label}</div>"
        branches[row["parent"]].append(html)
    legend = "Each row is a feedback and the guess to make next. A <b>bold</b> guess may be the secret."
    legend += " Orange is in place, and blue elsewhere." * bool(rows[-1]["tiles"])
    legend += ' Deep branches are left out; <samp>save("strategy.html")</samp> has them all.' * cut
    return f'<div class="tree">{branches[None][0]}</div><p><small>{legend}</small></p>'


def strategy(strategy: "Strategy") -> str:
    return _page(_summary(strategy), _histogram(strategy), _tree(strategy))


def solution(solution: "Solution") -> str:
    strategy = solution.strategy
    if solution.proven:
        verdict = f"<b>Proven</b>: no strategy{' with this opener' * solution.first_fixed} does better."
    else:
        how = "the best found so far" if solution.method == "exact" else f"how the {solution.method} rule plays"
        verdict = f"<b>Not proven</b>: this is {how}. The lower bound is {round(solution.lower_bound, 4):,}."
    parts = _summary(strategy), f"<p>{verdict}</p>", _histogram(strategy), _ranking(solution.ranking), _tree(strategy)
    return _page(*parts)


def advice(advice: "Advice") -> str:
    if advice.solved:
        return _page(f"<p>Solved: <b>{_word(advice.guess)}</b></p>")
    standing = "proven best" if advice.proven else "not proven best"
    return _page(
        f"<p>Guess <b>{_word(advice.guess)}</b> ({standing})</p>",
        _ranking(advice.ranking),
        f"<p>{_left(advice.candidates)}</p>",
    )


def board_advice(advice: "BoardAdvice") -> str:
    standing = "proven best" if advice.proven else "an estimate" if advice.chance is None else "not proven best"
    rows = (
        (_word(choice.guess), f"{choice.average:.4f}", _percent(choice.chance), choice.proven)
        for choice in advice.ranking
    )
    hint = (
        f"<p>Guess <b>{_word(advice.guess)}</b> ({standing})</p>{_table(['guess', 'average', 'win', 'proven'], rows)}"
    )
    boards = (f"<p>Board {number}: {_left(words)}</p>" for number, words in enumerate(advice.candidates, 1))
    return _page("<p>Every board is solved.</p>" if advice.solved else hint, *boards)


def review(review: "Review") -> str:
    def hundredths(value: float) -> float:
        """Nothing shows as -0.00."""
        return round(value, 2) + 0.0

    rows = (
        (
            *(_word(turn.guess), _word(turn.feedback), f"{turn.before:,}", f"{turn.after:,}", _word(turn.best)),
            *(f"{hundredths(turn.lost):.2f}", f"{hundredths(turn.luck):+.2f}", _percent(turn.chance), turn.proven),
        )
        for turn in review.turns
    )
    end = f"{'Solved' if review.won else 'Not solved'} in {_count(len(review.turns), 'guess')}."
    par = f"{'Perfect play' if review.proven else 'The best play found'} takes {review.par:.2f} on average."
    luck = f"{'bad luck cost' if hundredths(review.luck) < 0 else 'luck saved'} {abs(review.luck):.2f}"
    return _page(
        _table(["guess", "feedback", "before", "after", "best", "lost", "luck", "win", "proven"], rows),
        f"<p>{end} {par} Your choices cost {hundredths(review.lost):.2f}, and {luck}.</p>",
    )
