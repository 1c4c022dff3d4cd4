// The page's whole state, which is also stored in its link. docs/page.md has the keys.

import { SETTINGS, type Clue, type Settings, type Setup, type Spot } from "../engine/protocol";

export const SINGLE = ["game", "view", "word", "engine", "hints", "first", ...SETTINGS] as const;
export const REPEATED = ["without", "clue", "step", "move"] as const;

export type State = Record<(typeof SINGLE)[number], string> & Record<(typeof REPEATED)[number], string[]>;

/** `replace` leaves no entry in the browser's history. */
export type Change = (changes: Partial<State>, how?: "replace") => void;

export interface Props {
  state: State;
  change: Change;
}

export function fresh(game: string): State {
  const blanks = [...SINGLE.map((key) => [key, ""]), ...REPEATED.map((key) => [key, []])];
  return { ...(Object.fromEntries(blanks) as State), game };
}

/** The changes that clear a game, for a new game or new lists. */
export const NO_PLAY: Partial<State> = { clue: [], without: [], step: [] };

export function settingsOf(state: State): Settings {
  return Object.fromEntries(SETTINGS.map((key) => [key, state[key]])) as Settings;
}

export function setupOf(state: State): Setup {
  return { game: state.game, ...settingsOf(state) };
}

export function spotOf(state: State): Spot {
  return { setup: setupOf(state), clues: state.clue.map((clue) => clue.replace(":", "=")), without: state.without };
}

export function clueText({ guess, feedback }: Omit<Clue, "hit">): string {
  return `${guess}:${feedback}`;
}
