"""A second checker for lexact's certificates, with nothing but what docs/certificates.md says.

It prints the bound that a certificate proves, or the line that fails. It is meant for small puzzles.
A list has a word on each line, in lower case; a secret may be followed by a comma and its whole weight.
"""

import argparse
import gzip
import json
import sys
from pathlib import Path

GAMES = ["wordle", "daily", "nerdle", "mastermind", "bulls", "jotto", "match", "fallout", "black-only"]
Demand = tuple[str, int, str]
Position = tuple[tuple[int, ...], frozenset[Demand], int | None]  # The candidates, the demands, the guesses left.

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("game", choices=GAMES)
parser.add_argument("certificate")
parser.add_argument("--words", type=Path, required=True)
parser.add_argument("--guesses", type=Path)
parser.add_argument("--mode", choices=["free", "hard", "consistent"], default="free")
args = parser.parse_args()

rows: list[tuple[str, str, str]] = [row.partition(",") for row in args.words.read_text().split()]
weight_of = {word: int(weight or 1) for word, _, weight in rows}
words = sorted(weight_of, key=lambda word: (-weight_of[word], word))
weights = [weight_of[word] for word in words]
words += sorted(set(args.guesses.read_text().split() if args.guesses else []) - set(weight_of))
only_candidates = args.mode == "consistent" and len(words) == len(weights)
with gzip.open(args.certificate, "rt") as file:
    header, *lines = map(json.loads, file)
step, penalty = {"total": (1, 2**64), "lost": (0, 1)}[header["measure"]]


def require(holds: bool, line: int, fault: str) -> None:
    if not holds:
        sys.exit(f"line {line}: {fault}")


def feedback(guess: str, secret: str) -> str:
    spare, colours = [theirs for ours, theirs in zip(guess, secret) if ours != theirs], ""
    for ours, theirs in zip(guess, secret):
        colours += "g" if ours == theirs else "y" if ours in spare else "."
        if colours[-1] == "y":
            spare.remove(ours)
    black, white = colours.count("g"), colours.count("y")
    pegs, common = f"{black},{white}", "hit" if guess == secret else str(black + white)
    by_game = dict.fromkeys(["match", "fallout", "black-only"], str(black))
    return (by_game | {"mastermind": pegs, "bulls": pegs, "jotto": common}).get(args.game, colours)


table = [[feedback(guess, word) for word in words] for guess in words]


def parts(candidates: tuple[int, ...], guess: int) -> list[tuple[int, ...]]:
    found: dict[str, list[int]] = {}
    for secret in candidates:
        found.setdefault(table[guess][secret], []).append(secret)
    return [tuple(part) for part in found.values()]


def after(position: Position, guess: int, part: tuple[int, ...]) -> Position:
    demands, left, clue = set(position[1]), position[2], table[guess][part[0]]
    if args.mode == "consistent" and not only_candidates:
        demands.add(("fits", guess, clue))
    if args.mode == "hard":
        shown = [letter for letter, colour in zip(words[guess], clue) if colour != "."]
        demands |= {("green", place, letter) for place, letter in enumerate(words[guess]) if clue[place] == "g"}
        demands |= {("copies", count + 1, letter) for letter in shown for count in range(shown.count(letter))}
    return part, frozenset(demands), None if left is None else left - 1


def meets(word: int, demand: Demand) -> bool:
    kind, number, text = demand
    if kind == "fits":
        return table[number][word] == text
    return words[word][number] == text if kind == "green" else words[word].count(text) >= number


def price(guesses: int, left: int | None) -> int:
    return step * guesses if left is None or guesses <= left else step * left + penalty


def by_parts(position: Position, count: int, hit: int) -> int:
    one, two, three = (price(guesses, position[2]) for guesses in (1, 2, 3))
    own = [weights[secret] for secret in position[0]]
    return two * sum(own) - (two - one) * hit + (three - two) * sum(own[count:])


def bound_part(part: Position, reach: list[int]) -> int:
    candidates, _, left = part
    needs = (1 + sum(found <= rank for found in reach) for rank in range(len(candidates)))
    bounds = [sum(weights[secret] * price(need, left) for secret, need in zip(candidates, needs)), claims.get(part, 0)]
    if len(candidates) <= 16:
        hits = [by_parts(part, len(parts(candidates, hit)), weights[hit]) for hit in candidates]
        bounds.append(min(by_parts(part, reach[1], 0), *hits))
    return max(bounds)


def verify(line: int, position: Position, bound: int, products: list[list[int]], first: int | None) -> None:
    candidates, demands, left = position
    weight, images = sum(weights[secret] for secret in candidates), []
    if left == 0:
        return require(bound <= penalty * weight, line, "the bound is too high")
    for product in products:
        images.append(list(range(len(words))))
        for index in product:
            images[-1] = [header["symmetries"][index][word] for word in images[-1]]
        require({images[-1][secret] for secret in candidates} == set(candidates), line, "a symmetry moves the set")
    legal = candidates if only_candidates else [w for w in range(len(words)) if all(meets(w, d) for d in demands)]
    cuts, reach = {guess: parts(candidates, guess) for guess in legal}, [1]
    while len(reach) < 2 or reach[-1] < len(candidates):
        reach.append(max(sum(min(len(part), reach[-1]) for part in cut) for cut in cuts.values()))
    refuted: set[int] = set()
    needed = [guess for guess in legal if guess in candidates or len(cuts[guess]) > 1] if first is None else [first]
    for guess in (guess for guess in needed if guess not in refuted):
        misses = (after(position, guess, part) for part in cuts[guess] if part != (guess,))
        orbit = {guess} if step * weight + sum(bound_part(part, reach) for part in misses) >= bound else set()
        while orbit:
            refuted |= orbit
            orbit = {image[word] for image in images for word in orbit} - refuted
    for guess in needed:
        require(guess in refuted, line, f"the guess '{words[guess]}' is not refuted")


require((header["format"], header["version"]) == ("lexact-certificate", 1), 1, "this is not version 1")
require(0 < len(lines) == header["claims"] and lines[0][0] == [], 2, "claims are missing")
require(header["first"] is None or header["first"] in range(len(words)), 1, "the opener is out of range")
start: Position = (tuple(range(len(weights))), frozenset(), header["cap"])
for image in header["symmetries"]:
    require(args.mode == "free" or only_candidates, 1, "a puzzle with demands has no symmetries")
    require(sorted(image) == list(range(len(words))), 1, "a symmetry is no permutation")
    require(all(weights[to : to + 1] == [own] for to, own in zip(image, weights)), 1, "a symmetry changes a weight")
    for guess, other in enumerate(image):
        moved = {tuple(sorted(image[secret] for secret in part)) for part in parts(start[0], guess)}
        require(moved == set(parts(start[0], other)), 1, f"a symmetry changes the parts of '{words[guess]}'")
positions = []
for line, (path, secret, _, _) in enumerate(lines, 2):
    require(secret in start[0] and all(guess in range(len(words)) for guess in path), line, "a word is out of range")
    require(header["cap"] is None or len(path) <= header["cap"], line, "there are more guesses than the cap allows")
    positions.append(start)
    for guess in path:
        positions[-1] = after(positions[-1], guess, next(p for p in parts(positions[-1][0], guess) if secret in p))
claims: dict[Position, int] = {position: claim[2] for position, claim in zip(positions[1:], lines[1:])}
for line, (position, (_, _, bound, products)) in enumerate(zip(positions, lines), 2):
    verify(line, position, bound, products, header["first"] if line == 2 else None)
opener = None if header["first"] is None else words[header["first"]]
print(json.dumps({"measure": header["measure"], "cap": header["cap"], "first": opener, "bound": lines[0][2]}))
