#!/usr/bin/env python3
"""Fits the prior of the game `daily`, and writes its dictionary. docs/daily.md explains the model.

It needs numpy, SCOWL as Debian's package `scowl` installs it, `words.txt` of the npm package
`word-list` 4.1.0, `cmudict.dict` of the Python package `cmudict` 1.1.3, and the game's answers in order, as a
header and then lines of `YYYY-MM-DD<tab>word`.
"""

import argparse
import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Properties = dict[str, float]

LENGTH = 5
ABSENT = 100
"""The size of a word that SCOWL lacks. Its sizes run from 10, the commonest words, to 95."""
RAREST_SECRET = 80
RAREST_TRUSTED = 60
"""A rarer word must be in the second list too, since the game refuses most of those that are not."""
HALF_LIFE_DAYS = 730
"""The editor's taste drifts, so older days count for less."""
RIDGE = 0.1
UNIT = 10**6
COARSE = re.compile("bitch|cunt|fag|fuck|nigg|shit|slut|whore")
SUFFIXES = ["s", "es", "ed", "ing", "er", "ers", "ly", "ness", "iness", "ily", "ier", "est", "y", "al", "ic"]


@dataclass
class Dictionary:
    """Each map gives a word the smallest of SCOWL's sizes that has it."""

    second_list: set[str]
    spoken: set[str]
    words: dict[str, int] = field(default_factory=dict)
    american: dict[str, int] = field(default_factory=dict)
    names: dict[str, int] = field(default_factory=dict)

    def size(self, word: str) -> int:
        return self.words.get(word, ABSENT)

    def has(self, *words: str) -> bool:
        return any(self.size(word) <= RAREST_SECRET for word in words)

    def accepted(self) -> list[str]:
        """The words that the game is likely to accept."""
        words = (word for word in self.words if len(word) == LENGTH)
        return sorted(w for w in words if w in self.second_list or self.american.get(w, ABSENT) <= RAREST_TRUSTED)


def read_dictionary(scowl: Path, second_list: Path, cmudict: Path) -> Dictionary:
    spoken = {line.split()[0] for line in cmudict.read_text().splitlines()}
    dictionary = Dictionary(set(second_list.read_text().split()), spoken)

    def note(sizes: dict[str, int], word: str, size: int) -> None:
        sizes[word] = min(size, sizes.get(word, size))

    for file in scowl.iterdir():
        size = int(file.suffix[1:])
        for entry in file.read_text().split():
            word = unicodedata.normalize("NFD", entry).encode("ascii", "ignore").decode()
            if not word.isalpha():
                continue
            if not word.islower():
                note(dictionary.names, word.lower(), size)
            # SCOWL files `admin` and `intro` under abbreviations, which the second list tells from `assoc`.
            elif file.stem.endswith("-words") or word in dictionary.second_list:
                note(dictionary.words, word, size)
                if file.stem in ("english-words", "american-words"):
                    note(dictionary.american, word, size)
    return dictionary


def commonness(dictionary: Dictionary, word: str) -> Properties:
    return {f"size {size}": dictionary.size(word) == size for size in (20, 35, 40, 50, 55, 60, 70, 80)}


def inflection(dictionary: Dictionary, word: str) -> Properties:
    one_s = word.endswith("s") and not word.endswith("ss")
    singulars = [word[:-1], word.removesuffix("es"), re.sub("ies$", "y", word)]
    has_stem = dictionary.has(word[:-1], word[:-2])
    return {
        "plural": one_s and dictionary.has(*(singular for singular in singulars if singular != word)),
        "past tense": word.endswith("ied") or (word.endswith("ed") and has_stem),
    }


def form(dictionary: Dictionary, word: str) -> Properties:
    return {
        "ends in one s": word.endswith("s") and not word.endswith("ss"),
        "ends in ied": word.endswith("ied"),
        "a word and er": word.endswith("er") and dictionary.has(word[:-1], word[:-2]),
        "ends in y": word.endswith("y"),
    }


def usage(dictionary: Dictionary, word: str) -> Properties:
    return {
        "rarer in American spelling": dictionary.american.get(word, ABSENT) > dictionary.size(word),
        "also a name": dictionary.names.get(word, ABSENT) <= 50,
        "coarse": bool(COARSE.match(word)),
        "not in the second list": word not in dictionary.second_list,
    }


def family(dictionary: Dictionary, word: str) -> Properties:
    stems = [word, word[:-1] if word[-1] in "ey" else word + word[-1]]
    sizes = [min(dictionary.size(stem + suffix) for stem in stems) for suffix in SUFFIXES]
    return {f"log of forms up to size {most}": math.log1p(sum(size <= most for size in sizes)) for most in (35, 70)}


def speech(dictionary: Dictionary, word: str) -> Properties:
    return {"in the pronouncing dictionary": word in dictionary.spoken}


def letters(_: Dictionary, word: str) -> Properties:
    return {
        "repeats a letter": len(set(word)) < LENGTH,
        "rare letters": sum(letter in "jqxz" for letter in word),
        "common letters": len(set(word) & set("eariotlsn")),
    }


Group = Callable[[Dictionary, str], Properties]
GROUPS: list[Group] = [commonness, inflection, form, usage, family, speech, letters]
CHOSEN = GROUPS[:6]
"""The groups that lower the loss on held-out years, as `compare` shows."""


class Model:
    """Each day, the editor picks an unused word with a chance in proportion to exp(properties . coefficients)."""

    def __init__(self, dictionary: Dictionary, groups: list[Group]) -> None:
        self.words = [word for word in dictionary.accepted() if dictionary.has(word)]
        self.place = {word: at for at, word in enumerate(self.words)}
        rows = [{k: v for group in groups for k, v in group(dictionary, word).items()} for word in self.words]
        self.names = list(rows[0])
        self.properties = np.array([list(row.values()) for row in rows], float)

    def ids(self, answers: list[str]) -> list[int]:
        """The first use of each answer that is in the dictionary."""
        return [self.place[word] for word in dict.fromkeys(answers) if word in self.place]

    def fit(self, answers: list[str]) -> Vector:
        """The coefficients of greatest penalised likelihood, by Newton's method."""
        x, used = self.properties, self.ids(answers)
        recency = 0.5 ** (np.arange(len(used))[::-1] / HALF_LIFE_DAYS)
        coefficients = np.zeros(x.shape[1])
        for _ in range(100):
            rates = np.exp(x @ coefficients)
            # For each day, the sum over the unused words of their rates, and the mean of their properties.
            taken = rates[used, None] * x[used]
            sums = rates.sum() - np.cumsum(rates[used]) + rates[used]
            means = (rates @ x - np.cumsum(taken, axis=0) + taken) / sums[:, None]
            exposure = np.full(len(rates), (recency / sums).sum())
            exposure[used] = np.cumsum(recency / sums)
            gradient = recency @ (x[used] - means) - RIDGE * coefficients
            curvature = (x.T * rates * exposure) @ x - (means.T * recency) @ means + RIDGE * np.eye(x.shape[1])
            step = np.linalg.solve(curvature, gradient)
            coefficients += step / max(1.0, np.abs(step).max() / 2)
            if np.abs(step).max() < 1e-9:
                return coefficients.round(3)
        raise SystemExit("the fit does not converge")

    def odds(self, coefficients: Vector, days: int) -> Vector:
        """Each word's rate, scaled to be the odds that it was the answer on one of so many days."""
        odds: Vector = np.exp(self.properties @ coefficients)
        for _ in range(200):
            odds *= days / (odds / (1 + odds)).sum()
        return odds

    def losses(self, earlier: list[str], later: list[str]) -> tuple[float, float]:
        """The log-loss in bits on the later answers, without and with knowledge of those before each."""
        odds, ids = self.odds(self.fit(earlier), len(earlier)), self.ids(later)
        blind = odds / (1 + odds)
        unused = odds.sum() - odds[self.ids(earlier)].sum() - np.cumsum(odds[ids]) + odds[ids]
        return -np.log2(blind[ids] / blind.sum()).mean(), -np.log2(odds[ids] / unused).mean()


def write(dictionary: Dictionary, answers: list[str]) -> None:
    model = Model(dictionary, CHOSEN)
    coefficients = model.fit(answers)
    odds = model.odds(coefficients, len(answers))
    print(f"# Made by scripts/daily_prior.py from {len(answers)} days. The LICENSE files here name its sources.")
    for name, coefficient in zip(model.names, coefficients, strict=True):
        print(f"# {coefficient:+.3f} {name}")
    print("# Each line: odds in millionths, then the words that have them. Words with none are only guesses.")
    lines = {0: [word for word in dictionary.accepted() if not dictionary.has(word)]}
    for word, own in zip(model.words, odds, strict=True):
        lines.setdefault(max(1, round(float(f"{own * UNIT:.2g}"))), []).append(word)
    for units in sorted(lines, reverse=True):
        print(units, *lines[units])


def compare(dictionary: Dictionary, days: list[tuple[int, str]]) -> None:
    years = sorted({year for year, _ in days})[-3:]
    print("| properties |", *(f"{year} | with the past |" for year in [*years, "mean"]))
    print("|---|" + "--:|" * (2 * len(years) + 2))
    for count, group in enumerate(GROUPS, 1):
        model = Model(dictionary, GROUPS[:count])
        table = [model.losses([w for y, w in days if y < year], [w for y, w in days if y == year]) for year in years]
        cells = [*np.ravel(table), *np.mean(table, axis=0)]
        print(f"| {'and ' * (count > 1)}{group.__name__} |", *(f"{cell:.3f} |" for cell in cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["write", "compare"], help="print the dictionary, or the held-out losses")
    parser.add_argument("answers", type=Path)
    parser.add_argument("word_list", type=Path)
    parser.add_argument("cmudict", type=Path)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--before", type=int, default=9999, metavar="YEAR", help="leave out this year and later ones")
    args = parser.parse_args()
    rows = [line.split() for line in args.answers.read_text().splitlines()[1:]]
    days = [(int(date[:4]), word) for date, word in rows if int(date[:4]) < args.before]
    dictionary = read_dictionary(args.scowl, args.word_list, args.cmudict)
    if args.action == "write":
        write(dictionary, [word for _, word in days])
    else:
        compare(dictionary, days)


if __name__ == "__main__":
    main()
