// Gives the `lexact` command the same puzzle that the page's engine gets.

import { execFileSync } from "node:child_process";

/**
 * @param {string[]} args
 * @param {string} [input]
 * @returns {string} What it prints.
 */
export function lexact(args, input) {
  if (!process.env.LEXACT) throw new Error("set LEXACT to the path of the lexact command");
  return execFileSync(process.env.LEXACT, args, { input, encoding: "utf8", stdio: "pipe" });
}

/** @typedef {{ game: string, first?: string, words?: string } & Partial<Record<string, string>>} Puzzle */

/**
 * Solves on one thread and with no book.
 * @param {Puzzle} puzzle The page's settings, and an opener.
 * @param {string[]} [more] Further arguments.
 * @returns {{ seconds: number,  total: number, proven: boolean }}
 */
export function solveNatively({ game, words, mode, cap, weights, ...options }, more = []) {
  const args = ["solve", game, "--threads", "1", "--memory", "1GiB", "--no-book", "--json", ...more];
  if (words) args.push("--words", "-");
  if (mode) args.push(`--${mode}`);
  if (cap) args.push("--max-guesses", cap);
  if (weights) args.push("--weighted");
  for (const [name, value] of Object.entries(options)) args.push(`--${name}`, value ?? "");
  return JSON.parse(lexact(args, words));
}

/**
 * @param {Puzzle} puzzle
 * @returns {object} The same job, as a request to the page's engine.
 */
export function solveRequest({ first = "", ...setup }) {
  return { solve: { setup, first } };
}
