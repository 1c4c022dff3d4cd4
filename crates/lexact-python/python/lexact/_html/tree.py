"""A strategy as a summary, a histogram and a tree that unfolds."""

from collections import defaultdict
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from .markup import Fields, count, word, word_list

#: The tree is stored in the notebook, so it has this many rows at most.
MOST_ROWS = 3000
#: Browsers limit how deeply elements nest, so the tree has this many levels at most.
MOST_LEVELS = 60
#: A tree of up to this many rows starts unfolded.
_SMALL = 30
#: A histogram with more bars than this is left out.
_MOST_BARS = 20


class StrategyView(NamedTuple):
    """What is shown of a strategy. `puzzle` is a description, and `rows` are the tree's nodes, level by level."""

    puzzle: str
    is_weighted: bool
    first: str
    total: int
    average: float
    weighted_average: float
    worst: int
    histogram: Sequence[int]
    given_up: Sequence[str]
    rows: Sequence[Fields]


def summary(strategy: StrategyView) -> str:
    weighted = f" ({strategy.weighted_average:.4f} by weight)" * strategy.is_weighted
    return (
        f"<p><small>{strategy.puzzle}</small><br>Open with <b>{word(strategy.first)}</b>: "
        f"{count(strategy.total, 'guess')} in all, {strategy.average:.4f} on average{weighted} "
        f"and {strategy.worst} at most.</p>"
    )


def histogram(strategy: StrategyView) -> str:
    counts = strategy.histogram
    rows = (
        f'<tr><td>guess {turn}</td><td>{found:,}</td><td class="bar">'
        f'<span style="width:{-(-240 * found // max(counts))}px"></span></td></tr>'
        for turn, found in enumerate(counts, 1)
    )
    table = f"<table>{''.join(rows)}</table>" if len(counts) <= _MOST_BARS else ""
    lost = strategy.given_up
    return table + (f"<p>Not found within the cap: {word_list(lost)}</p>" if lost else "")


def _label(row: Fields) -> str:
    tiles = "".join(f"<i{('', ' class=y', ' class=g')[colour]}>{escape(letter)}</i>" for letter, colour in row["tiles"])
    clue = "" if row["parent"] is None else f"{tiles} {word(row['feedback'])} &rarr; "
    tag = "b" if row["hit"] else "em"
    return f"{clue}<{tag}>{escape(row['guess'])}</{tag}>"


def tree(strategy: StrategyView) -> str:
    rows = strategy.rows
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
