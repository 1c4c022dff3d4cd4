"""Small pieces of HTML. `word` and `word_list` escape their text; `table` and `page` take markup."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from html import escape
from pathlib import Path
from typing import Any, TypeAlias

#: A result's fields by name.
Fields: TypeAlias = Mapping[str, Any]

_MOST_WORDS = 120


@cache
def _style() -> str:
    return Path(__file__).with_name("notebook.css").read_text(encoding="utf-8")


def page(*parts: str) -> str:
    # The last two classes keep MathJax from reading a user's dollar signs as a formula.
    return f'<div class="lexact tex2jax_ignore mathjax_ignore"><style>{_style()}</style>{"".join(parts)}</div>'


def word(text: str) -> str:
    return f"<samp>{escape(text)}</samp>"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('s') else 's'}"


def percent(chance: float | None) -> str:
    """A chance as a percentage. Nothing short of certainty is rounded up to 100%."""
    return "?" if chance is None else "100%" if chance >= 1 else f"{min(chance, 0.999):.1%}"


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        texts = (("no", "yes")[cell] if isinstance(cell, bool) else cell for cell in cells)
        return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

    return (
        f"<table><thead>{line('th', heading)}</thead><tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"
    )


def word_list(words: Sequence[str]) -> str:
    more = f" and {len(words) - _MOST_WORDS:,} more" * (len(words) > _MOST_WORDS)
    return " &middot; ".join(map(word, words[:_MOST_WORDS])) + more
