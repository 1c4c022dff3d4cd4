"""The HTML for each class of result."""

from collections.abc import Sequence

from .markup import Fields, count, page, percent, table, word, word_list
from .tree import StrategyView, histogram, summary, tree


def _ranking(choices: Sequence[Fields]) -> str:
    def row(choice: Fields) -> Sequence[object]:
        costs = f"{choice['total']:,}", f"{choice['weighted_average']:.4f}", choice["worst"]
        return word(choice["guess"]), *costs, percent(choice["chance"]), choice["proven"]

    return table(["guess", "total", "average", "worst", "win", "proven"], map(row, choices)) if choices else ""


def _left(words: Sequence[str]) -> str:
    return f"{count(len(words), 'word')} left: {word_list(words)}"


def _hundredths(value: float) -> float:
    """Rounds to two places. Adding zero turns -0.0 into 0.0."""
    return round(value, 2) + 0.0


def _by_board(value: object, form: str) -> str:
    """One value, or those of several boards with slashes between them."""
    values = value if isinstance(value, tuple) else (value,)
    return "/".join("" if own is None else form.format(own) for own in values)


def strategy(view: StrategyView) -> str:
    return page(summary(view), histogram(view), tree(view))


def solution(fields: Fields, view: StrategyView) -> str:
    if fields["proven"]:
        verdict = f"<b>Proven</b>: no strategy{' with this opener' * fields['first_fixed']} does better."
    else:
        how = "the best found so far" if fields["method"] == "exact" else f"how the {fields['method']} rule plays"
        verdict = f"<b>Not proven</b>: this is {how}. The lower bound is {round(fields['lower_bound'], 4):,}."
    return page(summary(view), f"<p>{verdict}</p>", histogram(view), _ranking(fields["ranking"]), tree(view))


def advice(fields: Fields) -> str:
    guess = f"<b>{word(fields['guess'])}</b>"
    if fields["solved"]:
        return page(f"<p>Solved: {guess}</p>")
    status = "proven best" if fields["proven"] else "not proven best"
    return page(
        f"<p>Guess {guess} ({status})</p>", _ranking(fields["ranking"]), f"<p>{_left(fields['candidates'])}</p>"
    )


def board_advice(fields: Fields) -> str:
    status = "proven best" if fields["proven"] else "an estimate" if fields["chance"] is None else "not proven best"
    rows = (
        (word(choice["guess"]), f"{choice['average']:.4f}", percent(choice["chance"]), choice["proven"])
        for choice in fields["ranking"]
    )
    hint = f"<p>Guess <b>{word(fields['guess'])}</b> ({status})</p>{table(['guess', 'average', 'win', 'proven'], rows)}"
    boards = (f"<p>Board {number}: {_left(words)}</p>" for number, words in enumerate(fields["candidates"], 1))
    return page("<p>Every board is solved.</p>" if fields["solved"] else hint, *boards)


def review(fields: Fields) -> str:
    def row(turn: Fields) -> Sequence[object]:
        clue = word(turn["guess"]), word(_by_board(turn["feedback"], "{}"))
        candidates = _by_board(turn["before"], "{:,}"), _by_board(turn["after"], "{:,}")
        costs = f"{_hundredths(turn['lost']):.2f}", f"{_hundredths(turn['luck']):+.2f}"
        return *clue, *candidates, word(turn["best"]), *costs, percent(turn["chance"]), turn["proven"]

    heading = ["guess", "feedback", "before", "after", "best", "lost", "luck", "win", "proven"]
    end = f"{'Solved' if fields['won'] else 'Not solved'} in {count(len(fields['turns']), 'guess')}."
    par = f"{'Perfect play' if fields['proven'] else 'The best play found'} takes {fields['par']:.2f} on average."
    luck = f"{'bad luck cost' if _hundredths(fields['luck']) < 0 else 'luck saved'} {abs(fields['luck']):.2f}"
    return page(
        table(heading, map(row, fields["turns"])),
        f"<p>{end} {par} Your choices cost {_hundredths(fields['lost']):.2f}, and {luck}.</p>",
    )
