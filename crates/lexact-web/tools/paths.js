// The folders and programs that the tools and tests use.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(WEB, "../..");
export const PAGE = join(ROOT, "target/page");
/** Other people's lists, which may be absent. */
export const DATA = process.env.LEXACT_DATA ?? join(ROOT, "../shared/data");

/**
 * @param {string} variable The environment variable that may hold the program's path.
 * @param {string[]} names What to look for on PATH otherwise.
 * @returns {string}
 */
export function findProgram(variable, names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? paths.find((path) => existsSync(path));
  if (!path) throw new Error(`install ${names[0]}, or set ${variable} to its path`);
  return path;
}
