// Measures the built page: its size, its time to the first suggestion, and its speed against the command.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { askEngine, launch } from "./browser.js";
import { lexact, solveNatively, solveRequest } from "./native.js";
import { PAGE } from "./paths.js";
import { serve } from "./server.js";

const RUNS = 3;
/** Latency in milliseconds, and megabits a second. */
const NETWORKS = { localhost: null, "10 Mbit/s, 50 ms": { latency: 50, megabits: 10 } };
const POSITIONS = {
  "Wordle's opener, from the book": "",
  "Wordle after `audio` all grey, searched": "#clue=audio:bbbbb",
};

/** @type {Record<string, import("./native.js").Puzzle>} */
const PUZZLES = {
  "Wordle from `crane`": { game: "wordle", first: "crane" },
  "Wordle from `adieu`": { game: "wordle", first: "adieu" },
  "Wordle from `salet`, hard": { game: "wordle", first: "salet", mode: "hard" },
  "Mastermind, 4 pegs and 7 colours": { game: "mastermind", colors: "7" },
  "Bulls and Cows, 8 digits": { game: "bulls", colors: "8" },
  "LeetCode 843, 90 random words": { game: "match", words: lexact(["generate", "--count", "90", "--seed", "1"]) },
};

/** @type {(times: number[]) => number} */
const median = (times) => times.sort((a, b) => a - b)[times.length >> 1] ?? NaN;

/** @returns {void} */
function sizes() {
  const files = readdirSync(PAGE).filter((name) => name !== "licences.txt");
  const packers = { plain: (/** @type {Buffer} */ bytes) => bytes, gzip: gzipSync, Brotli: brotliCompressSync };
  console.log("| download | kB |\n|---|--:|");
  for (const [name, pack] of Object.entries(packers)) {
    const bytes = files.reduce((sum, file) => sum + pack(readFileSync(join(PAGE, file))).length, 0);
    console.log(`| ${name} | ${Math.round(bytes / 1000)} |`);
  }
}

/**
 * From the start of a first visit, in a new browser, until a guess is on the screen.
 * @param {string} url
 * @param {{ latency: number, megabits: number } | null} network
 * @returns {Promise<number>}
 */
async function firstSuggestion(url, network) {
  const browser = await launch();
  const page = await browser.newPage();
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

/** @type {(url: string) => Promise<void>} */
async function speeds(url) {
  const browser = await launch();
  const page = await browser.newPage();
  await page.goto(`${url}#game=delete`);
  console.log("\n| proof | total | native | page | ratio |\n|---|--:|--:|--:|--:|");
  let product = 1;
  for (const [name, puzzle] of Object.entries(PUZZLES)) {
    const [native, ours] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
    let total = 0;
    for (let run = 0; run < RUNS; run++) {
      const theirs = solveNatively(puzzle);
      const [reply] = await askEngine(page, [solveRequest(puzzle)]);
      total = theirs.total;
      if (!reply?.value?.proven || JSON.parse(reply.value.file).total !== total)
        throw new Error(`${name}: they differ`);
      native.push(theirs.seconds);
      ours.push(reply.value.seconds);
    }
    const ratio = median(ours) / median(native);
    product *= ratio;
    const times = [native, ours].map((seconds) => `${median(seconds).toFixed(2)} s`).join(" | ");
    console.log(`| ${name} | ${total} | ${times} | ${ratio.toFixed(2)} |`);
  }
  console.log(`| geometric mean | | | | ${(product ** (1 / Object.keys(PUZZLES).length)).toFixed(2)} |`);
  await browser.close();
}

const server = await serve(0);
const wanted = process.argv.slice(2);
for (const [name, suite] of Object.entries({ size: sizes, start: starts, speed: speeds })) {
  if (wanted.length === 0 || wanted.includes(name)) await suite(server.url);
}
server.close();
