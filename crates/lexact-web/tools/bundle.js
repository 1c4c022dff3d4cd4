// Bundles the page, and the module that scripts/page-build.sh has put in target/glue, into target/page.

import { createHash } from "node:crypto";
import { copyFile, mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { build } from "esbuild";
import { OLDEST_BROWSERS } from "./oldest.js";
import { PAGE, ROOT, WEB } from "./paths.js";

const target = Object.entries(OLDEST_BROWSERS).map((browser) => browser.join(""));
const COMMON = { outdir: PAGE, bundle: true, minify: true, target };

/** @type {(values: Record<string, unknown>) => Record<string, string>} */
const constants = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]));

/**
 * Writes a file under a name that changes with it, so that no cache can mix two builds.
 * @param {string} stem
 * @param {string} extension
 * @param {Uint8Array} bytes
 * @returns {Promise<string>} The name.
 */
async function emit(stem, extension, bytes) {
  const name = `${stem}-${createHash("sha256").update(bytes).digest("hex").slice(0, 10)}.${extension}`;
  await writeFile(join(PAGE, name), bytes);
  return name;
}

/**
 * @param {string} stem
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 * @returns {Promise<Record<string, string>>} The name of each kind of file that it made.
 */
async function bundle(stem, entry, options) {
  const { outputFiles } = await build({ ...COMMON, entryPoints: [join(WEB, entry)], ...options, write: false });
  /** @type {Record<string, string>} */
  const names = {};
  for (const { path, contents } of outputFiles ?? []) {
    const extension = path.slice(path.lastIndexOf(".") + 1);
    names[extension] = await emit(stem, extension, contents);
  }
  return names;
}

/**
 * Cuts the opening book into a file for each game, so that a visitor fetches only the one that is played.
 * @returns {Promise<Record<string, string>>} Each game's file.
 */
async function books() {
  const read = (/** @type {string} */ name) => readFile(join(ROOT, "crates/lexact/data", name), "utf8");
  const lines = ((await read("book.txt")) + (await read("book-daily.txt"))).trim().split("\n");
  const gameOf = (/** @type {string} */ line) => /"about":"(\w+),/.exec(line)?.[1] ?? "";
  /** @type {Record<string, string>} */
  const names = {};
  for (const game of new Set(lines.map(gameOf))) {
    const own = lines.filter((line) => gameOf(line) === game);
    names[game] = await emit(`book-${game}`, "txt", Buffer.from(own.join("\n")));
  }
  return names;
}

/**
 * Draws the icons of the installed page. They fill their square, since each system cuts its own shape from it.
 * @returns {Promise<void>}
 */
async function icons() {
  await initWasm(readFile(join(WEB, "node_modules/@resvg/resvg-wasm/index_bg.wasm")));
  const svg = await readFile(join(WEB, "page/icon.svg"), "utf8");
  const background = /fill="(#\w+)"/.exec(svg)?.[1];
  for (const value of [192, 512]) {
    const image = new Resvg(svg, { background, fitTo: { mode: "width", value } }).render();
    await writeFile(join(PAGE, `icon-${value}.png`), image.asPng());
  }
}

/**
 * Writes the service worker, which lists every other file. Its own name never changes, so that browsers find updates.
 * @param {string | undefined} script The one that index.html names.
 * @returns {Promise<void>}
 */
async function offline(script) {
  /** @type {(bytes: Uint8Array | string) => string} */
  const hash = (bytes) => createHash("sha256").update(bytes).digest("base64");
  const names = (await readdir(PAGE)).sort();
  const hashes = await Promise.all(
    names.map(async (name) => [name, `sha256-${hash(await readFile(join(PAGE, name)))}`]),
  );
  const files = Object.fromEntries(hashes.filter(([name]) => name !== "index.html"));
  const define = constants({ BUILD: hash(hashes.join()), FILES: files, SCRIPT: script });
  await build({ ...COMMON, entryPoints: [join(WEB, "page/offline/offline.ts")], format: "iife", define });
}

await rm(PAGE, { recursive: true, force: true });
await mkdir(PAGE, { recursive: true });
const wasm = await emit("engine", "wasm", await readFile(join(ROOT, "target/glue/lexact_bg.wasm")));
const worker = await bundle("worker", "page/engine/worker.ts", { format: "iife" });
const define = constants({ ENGINE_FILE: wasm, WORKER_FILE: worker.js, BOOK_FILES: await books() });
/** @type {Record<string, string>} */
const names = { wasm, ...(await bundle("page", "page/app/main.tsx", { format: "esm", define })) };
const html = await readFile(join(WEB, "page/index.html"), "utf8");
await writeFile(
  join(PAGE, "index.html"),
  html.replace(/{{(\w+)}}/g, (_, kind) => names[kind] ?? ""),
);
for (const name of ["icon.svg", "manifest.json"]) await copyFile(join(WEB, "page", name), join(PAGE, name));
await icons();

const licences = {
  "lexact, under this licence or Apache-2.0": join(ROOT, "LICENSE-MIT"),
  "The English words, from SCOWL": join(ROOT, "crates/lexact/data/LICENSE-SCOWL"),
  "The daily dictionary, from word-list too": join(ROOT, "crates/lexact/data/LICENSE-word-list"),
  "The daily odds, from CMUdict too": join(ROOT, "crates/lexact/data/LICENSE-cmudict"),
  Preact: join(WEB, "node_modules/preact/LICENSE"),
};
const texts = Object.entries(licences).map(async ([what, path]) => `== ${what}\n\n${await readFile(path, "utf8")}`);
await writeFile(join(PAGE, "licences.txt"), (await Promise.all(texts)).join("\n"));
await offline(names.js);
