// Bundles the page, and the module that scripts/page-build.sh has put in target/glue, into target/page.

import { createHash } from "node:crypto";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "esbuild";
import { PAGE, ROOT, WEB } from "./paths.js";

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
  const target = ["chrome113", "firefox121", "safari16.4"];
  const common = { entryPoints: [join(WEB, entry)], outdir: PAGE, bundle: true, minify: true, target };
  const { outputFiles } = await build({ ...common, ...options, write: false });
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
  const lines = (await readFile(join(ROOT, "crates/lexact/data/book.txt"), "utf8")).trim().split("\n");
  const gameOf = (/** @type {string} */ line) => /"about":"(\w+),/.exec(line)?.[1] ?? "";
  /** @type {Record<string, string>} */
  const names = {};
  for (const game of new Set(lines.map(gameOf))) {
    const own = lines.filter((line) => gameOf(line) === game);
    names[game] = await emit(`book-${game}`, "txt", Buffer.from(own.join("\n")));
  }
  return names;
}

await rm(PAGE, { recursive: true, force: true });
await mkdir(PAGE, { recursive: true });
const wasm = await emit("engine", "wasm", await readFile(join(ROOT, "target/glue/lexact_bg.wasm")));
const worker = await bundle("worker", "page/engine/worker.ts", { format: "iife" });
const files = { ENGINE_FILE: wasm, WORKER_FILE: worker.js, BOOK_FILES: await books() };
const define = Object.fromEntries(Object.entries(files).map(([name, value]) => [name, JSON.stringify(value)]));
/** @type {Record<string, string>} */
const names = { wasm, ...(await bundle("page", "page/app/main.tsx", { format: "esm", define })) };
const html = await readFile(join(WEB, "page/index.html"), "utf8");
await writeFile(
  join(PAGE, "index.html"),
  html.replace(/{{(\w+)}}/g, (_, kind) => names[kind] ?? ""),
);
await copyFile(join(WEB, "page/icon.svg"), join(PAGE, "icon.svg"));

const licences = {
  "lexact, under this licence or Apache-2.0": join(ROOT, "LICENSE-MIT"),
  "The English words, from SCOWL": join(ROOT, "crates/lexact/data/LICENSE-SCOWL"),
  "The daily dictionary, from word-list too": join(ROOT, "crates/lexact/data/LICENSE-word-list"),
  Preact: join(WEB, "node_modules/preact/LICENSE"),
};
const texts = Object.entries(licences).map(async ([what, path]) => `== ${what}\n\n${await readFile(path, "utf8")}`);
await writeFile(join(PAGE, "licences.txt"), (await Promise.all(texts)).join("\n"));
