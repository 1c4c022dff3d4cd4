// Measures the built page: its size, its time to the first suggestion, and its speed against the command.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { askEngine, launch } from "./browser.js";
import { lexact, solveNatively, solveRequest } from "./native.js";
import { PAGE } from "./paths.js";
import { serve } from "./server.js";

const RUNS = 9;
/** Latency in milliseconds, and megabits a second. */
const NETWORKS = { localhost: null, "10 Mbit/s, 50 ms": { latency: 50, megabits: 10 } };
const POSITIONS = {
  "Daily Wordle's opener, from the book": "",
  "Wordle's opener, from the book": "#game=wordle",
  "Wordle after `audio` all grey, searched": "#clue=audio:bbbbb",
};

/** @type {Record<string, import("./native.js").Puzzle>} */
const PUZZLES = {
  "Wordle from `crane`": { game: "wordle", first: "crane" },
  "Wordle from `adieu`": { game: "wordle", first: "adieu" },
  "Wordle from `salet`, hard": { game: "wordle", first: "salet", mode: "hard" },
  "Mastermind, 4 pegs and 7 colours": { game: "mastermind", colors: "7" },
  "Bulls and Cows, 8 digits": { game: "bulls", colors: "8" },
  "LeetCode 843, 100 random words": { game: "match", words: lexact(["generate", "--count", "100", "--seed", "1"]) },
};

/** @type {(times: number[]) => number} */
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1] ?? NaN;

/** @returns {void} */
function sizes() {
  const all = readdirSync(PAGE);
  const sets = {
    "before the first suggestion": all.filter((name) => !/^(licences|offline|icon-|book-(?!daily))/.test(name)),
    "every file, for use offline": all,
  };
  console.log("| download | plain | gzip | Brotli |\n|---|--:|--:|--:|");
  for (const [name, files] of Object.entries(sets)) {
    const contents = files.map((file) => readFileSync(join(PAGE, file)));
    const forms = [
      contents,
      contents.map((bytes) => gzipSync(bytes)),
      contents.map((bytes) => brotliCompressSync(bytes)),
    ];
    const cells = forms.map((form) => `${Math.round(form.reduce((sum, { length }) => sum + length, 0) / 1000)} kB`);
    console.log(`| ${name} | ${cells.join(" | ")} |`);
  }
}

/** @returns {Promise<[import("playwright-core").Browser, import("playwright-core").Page]>} */
async function newBrowser() {
  const browser = await launch();
  const page = await browser.newPage();
  // A browser is busy with itself for a moment after it starts.
  await page.waitForTimeout(1000);
  return [browser, page];
}

/**
 * From the start of a first visit, in a new browser, until a guess is on the screen.
 * @param {string} url
 * @param {{ latency: number, megabits: number } | null} network
 * @returns {Promise<number>}
 */
async function firstSuggestion(url, network) {
  const [browser, page] = await newBrowser();
  if (network) {
    const rate = (network.megabits * 1e6) / 8;
    const conditions = { offline: false, latency: network.latency, downloadThroughput: rate, uploadThroughput: rate };
    await (await page.context().newCDPSession(page)).send("Network.emulateNetworkConditions", conditions);
  }
  await page.goto(url, { waitUntil: "commit" });
  const shown = await page.waitForFunction(() => document.querySelector(".best .word") && performance.now());
  const milliseconds = Number(await shown.jsonValue());
  await browser.close();
  return milliseconds;
}

/** @type {(url: string) => Promise<void>} */
async function starts(url) {
  console.log(`\n| first suggestion | ${Object.keys(NETWORKS).join(" | ")} |\n|---|--:|--:|`);
  for (const [name, fragment] of Object.entries(POSITIONS)) {
    const cells = [];
    for (const network of Object.values(NETWORKS)) {
      const times = [];
      for (let run = 0; run < RUNS; run++) times.push(await firstSuggestion(url + fragment, network));
      cells.push(`${Math.round(median(times))} ms`);
    }
    console.log(`| ${name} | ${cells.join(" | ")} |`);
  }
}

/**
 * Seconds for the command, for the first search of a new browser, and for its third. A browser optimises the code
 * that a search runs while it runs it. Each search starts with an empty cache.
 * @param {string} url
 * @param {import("./native.js").Puzzle} puzzle
 * @returns {Promise<number[]>}
 */
async function race(url, puzzle) {
  const native = solveNatively(puzzle);
  const [browser, page] = await newBrowser();
  await page.goto(`${url}licences.txt`);
  const [first, , third] = await askEngine(page, Array(3).fill(solveRequest(puzzle)));
  await browser.close();
  for (const reply of [first, third]) {
    if (!reply?.value?.proven || JSON.parse(reply.value.file).total !== native.total) throw new Error("they differ");
  }
  return [native.seconds, first?.value.seconds, third?.value.seconds];
}

/** @type {(url: string) => Promise<void>} */
async function speeds(url) {
  console.log("\n| proof | native | page, first search | ratio | page, later | ratio |\n|---|--:|--:|--:|--:|--:|");
  let [firsts, laters] = [1, 1];
  for (const [name, puzzle] of Object.entries(PUZZLES)) {
    /** @type {number[][]} */
    const runs = [];
    for (let run = 0; run < RUNS; run++) runs.push(await race(url, puzzle));
    const [native = 0, first = 0, later = 0] = [0, 1, 2].map((side) => median(runs.map((run) => run[side] ?? NaN)));
    [firsts, laters] = [(firsts * first) / native, (laters * later) / native];
    const cells = [first, later].map(
      (seconds) => `${Math.round(1000 * seconds)} ms | ${(seconds / native).toFixed(1)}`,
    );
    console.log(`| ${name} | ${Math.round(1000 * native)} ms | ${cells.join(" | ")} |`);
  }
  const means = [firsts, laters].map((product) => (product ** (1 / Object.keys(PUZZLES).length)).toFixed(1));
  console.log(`| geometric mean | | | ${means.join(" | | ")} |`);
}

const server = await serve(0);
const wanted = process.argv.slice(2);
for (const [name, suite] of Object.entries({ size: sizes, start: starts, speed: speeds })) {
  if (wanted.length === 0 || wanted.includes(name)) await suite(server.url);
}
server.close();
