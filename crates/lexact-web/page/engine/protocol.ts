// The engine's requests and replies. The Rust side is src/lib.rs.

/** A puzzle's settings. An empty string means the game's default. */
export const SETTINGS = [
  "mode",
  "length",
  "colors",
  "cap",
  "minimize",
  "accents",
  "weights",
  "words",
  "guesses",
  "exclude",
] as const;

export type Settings = Record<(typeof SETTINGS)[number], string>;
export type Setup = Settings & { game: string };

/** A position: the puzzle, the clues so far and the words that were struck out. */
export interface Spot {
  setup: Setup;
  /** Each is `GUESS=FEEDBACK`. */
  clues: string[];
  without: string[];
}

export interface Clue {
  guess: string;
  feedback: string;
  hit: boolean;
}

export interface Row {
  clue: Clue;
  left: number | null;
  warning: string | null;
}

/** The candidates and the guesses that are left in a position. */
export interface Standing {
  count: number;
  /** At most the first few thousand. */
  candidates: string[];
  outside: boolean;
  solution: string | null;
  guessesLeft: number | null;
}

export interface Board {
  list: string;
  length: number;
  secrets: number;
  guesses: number;
  cap: number | null;
  symbols: string[];
  notices: string[];
  /** How many of the rows come from a Fallout screen's log. */
  logged: number;
  rows: Row[];
  /** Exactly one of `standing` and `fault` is set. */
  standing?: Standing;
  fault?: string;
}

export interface Outcomes {
  guess: string;
  listed: boolean;
  warning: string | null;
  outcomes: { feedback: string; hit: boolean; left: number }[];
}

// `Costs`, `Stats`, `Choice`, `Advice`, `Turn`, `Review` and `Solution` extend the answers in the command's JSON.

export interface Costs {
  found: number;
  total: number;
  /** Without weights, this is the plain average. */
  weighted_average: number;
  worst: number;
  chance: number;
}

export interface Stats extends Costs {
  secrets: number;
  first: string;
  histogram: number[];
}

export interface Choice extends Costs {
  guess: string;
  proven: boolean;
  /** Whether it may be the secret. */
  possible: boolean;
  /** The chance of losing, then the guesses. Lower is better, in lexicographic order. */
  cost: [number, number];
}

export interface Advice {
  proven: boolean;
  ranking: [Choice, ...Choice[]];
}

export interface Turn {
  clue: Clue;
  before: number;
  after: number;
  best: string;
  lost: number;
  luck: number;
  chance: number;
  best_chance: number;
  proven: boolean;
}

export interface Review {
  turns: Turn[];
  par: number;
  lost: number;
  luck: number;
  proven: boolean;
}

export interface Bounds {
  unit: "average" | "worst" | "lost" | "weight";
  lower: number;
  upper: number | null;
}

export interface Progress {
  nodes: number;
  of?: number | null;
  bounds?: Bounds | null;
}

export interface Solution {
  /** The strategy, in the JSON format. */
  file: string;
  proven: boolean;
  bounds: Bounds;
  nodes: number;
  seconds: number;
  book: boolean;
}

export interface Branch {
  clue: Clue;
  next: string | null;
  count: number;
  examples: string[];
  found: number;
  worst: number | null;
}

export interface Place {
  stats: Stats;
  formats: string[];
  trail: Clue[];
  guess: string;
  count: number;
  branches: Branch[];
}

export interface Letters {
  letters: string[];
  over: boolean;
  history: { letters: string[]; place: number }[];
}

export interface Verdict {
  winning: number[];
  best: number | null;
}

interface Play {
  word: string;
  moves: string[];
}

/** For each request, its fields and its answer. A time limit applies to each search that it makes. */
interface Exchanges {
  board: [{ spot: Spot }, Board];
  clue: [{ setup: Setup; text: string }, Clue];
  outcomes: [{ spot: Spot; guess: string }, Outcomes];
  replay: [{ setup: Setup; guesses: string[]; secret: string }, Clue[]];
  advise: [{ spot: Spot; rank: number; milliseconds?: number }, Advice];
  review: [{ spot: Spot; milliseconds?: number }, Review];
  solve: [{ setup: Setup; first: string; milliseconds?: number }, Solution];
  explore: [{ setup: Setup; file: string; path: string[] }, Place];
  find: [{ setup: Setup; file: string; word: string }, string[]];
  render: [{ setup: Setup; file: string; format: string }, string];
  random: [{ seed: number }, string[]];
  letters: [{ play: Play }, Letters];
  judge: [{ play: Play; milliseconds?: number }, Verdict];
}

export type Ask = keyof Exchanges;
export type Fields<A extends Ask> = Exchanges[A][0];
export type Answer<A extends Ask> = Exchanges[A][1];
export type Reply<T> = { value: T; fault?: undefined } | { value?: undefined; fault: string };

export interface ToWorker {
  module: WebAssembly.Module;
  mebibytes: number;
  request: string;
  book: string;
  /** See signal.ts. */
  signal: string;
}

export type FromWorker = { progress: string } | { reply: string } | { crash: string };
