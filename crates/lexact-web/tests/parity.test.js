// The module has 32-bit addresses and vectors of its own, and must still think exactly as the command does.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { askEngine } from "../tools/browser.js";
import { lexact, solveNatively, solveRequest } from "../tools/native.js";
import { visit } from "./visit.js";

const random = (count, length, letters) =>
  lexact(["generate", "--seed", "7", "--count", `${count}`, "--length", `${length}`, "--letters", `${letters}`]);

const PUZZLES = [
  { game: "wordle", first: "salet" },
  { game: "wordle", first: "salet", mode: "hard" },
  { game: "wordle", words: random(150, 5, 8), mode: "consistent", cap: "3", minimize: "losses" },
  { game: "wordle", words: random(200, 11, 2) },
  {
    game: "wordle",
    words: random(30, 4, 6).replace(/\w+/g, (word) => `${word} ${word.charCodeAt(1)}`),
    weights: "read",
  },
  { game: "nerdle", length: "6" },
  { game: "mastermind", colors: "5" },
  { game: "mastermind", length: "3", minimize: "worst" },
  { game: "bulls", colors: "7" },
  { game: "jotto", words: random(60, 5, 12) },
  { game: "match", words: random(70, 6, 26) },
  { game: "match", words: random(70, 6, 26), minimize: "worst" },
  { game: "fallout", words: random(20, 7, 26) },
];

visit("a proof gives the command's strategy, byte for byte", "#game=fallout", async (page, t) => {
  const folder = mkdtempSync(join(tmpdir(), "lexact-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const replies = await askEngine(page, PUZZLES.map(solveRequest));
  for (const [at, puzzle] of PUZZLES.entries()) {
    const file = join(folder, `${at}.json`);
    const { proven } = solveNatively(puzzle, ["--out", file]);
    const { value, fault } = replies[at];
    assert.deepEqual([fault, proven, value?.proven], [undefined, true, true], `puzzle ${at}`);
    assert.equal(value.file, readFileSync(file, "utf8"), `puzzle ${at}`);
  }
});

visit("the deletion game's winning letters are the command's", "#game=fallout", async (page) => {
  const words = [9, 16, 19, 22, 25, 28, 34]
    .flatMap((length) => [4, 9, 26].map((letters) => random(12, length, letters)))
    .join("");
  const expected = lexact(["delete", "--moves", "--json"], words)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const replies = await askEngine(
    page,
    expected.map(({ word }) => ({ judge: { play: { word, moves: [] } } })),
  );
  assert.equal(replies.length, 252);
  assert.deepEqual(
    replies.map(({ value }) => value?.winning),
    expected.map(({ winning_moves }) => winning_moves),
  );
});
