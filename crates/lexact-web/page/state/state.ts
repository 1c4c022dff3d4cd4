// A game with its settings and its view: all that a link holds. docs/page.md has the keys.

import { LISTS, OPTIONS, type Clue, type Settings } from "../engine/protocol";

export const SETTINGS = [...OPTIONS, ...LISTS] as const;
export const SINGLE = ["game", "view", "word", "engine", "hints", "first", ...SETTINGS] as const;
export const REPEATED = ["without", "clue", "dud", "reset", "step", "move"] as const;

export type State = Record<(typeof SINGLE)[number], string> & Record<(typeof REPEATED)[number], string[]>;

export function fresh(game: string): State {
  const blanks = [...SINGLE.map((key) => [key, ""]), ...REPEATED.map((key) => [key, []])];
  return { ...(Object.fromEntries(blanks) as State), game };
}

export function pick<K extends keyof State>(state: State, keys: readonly K[]): Pick<State, K> {
  return Object.fromEntries(keys.map((key) => [key, state[key]])) as Pick<State, K>;
}

export function agree(one: State, other: State, keys: readonly (keyof State)[]): boolean {
  return keys.every((key) => JSON.stringify(one[key]) === JSON.stringify(other[key]));
}

export function settingsOf(state: State): Settings {
  return pick(state, SETTINGS);
}

export function clueText({ guess, feedback }: Pick<Clue, "guess" | "feedback">): string {
  return `${guess}:${feedback}`;
}

/** The feedback of a clue's text, for each board. */
export function feedbackOf(clue: string): string[] {
  return clue.slice(clue.indexOf(":") + 1).split("/");
}
