// The engine's requests and replies. The Rust side is src/lib.rs.

// A puzzle's settings, in which an empty string means the game's default.

export const OPTIONS = ["mode", "cap", "minimize", "palette"] as const;
/** The settings that decide which words there are. */
export const LISTS = [
  "length",
  "colors",
  "accents",
  "weights",
  "language",
  "letters",
  "tiles",
  "key",
  "guesses-key",
  "words",
  "guesses",
  "exclude",
] as const;

export type Settings = Record<(typeof OPTIONS | typeof LISTS)[number], string>;

export interface Setup extends Settings {
  game: string;
  boards: number;
  /** The names that colours may be typed by. */
  names: string;
  /** The past answers: a list's text, and single words. */
  past: string;
  answers: string[];
}

/** A position: the puzzle, and all that has happened in it. */
export interface Spot {
  setup: Setup;
  /** Each is `GUESS=FEEDBACK`, with `/` between the boards. */
  clues: string[];
  without: string[];
  /** Fallout's bonuses, as the link has them. */
  duds: string[];
  resets: string[];
}

export interface Clue {
  guess: string;
  feedback: string;
  hit: boolean;
  /** The guess's letters, in a game with colours. */
  tiles: string[];
}

export interface Row {
  /** Its feedback is empty if it could not be read. */
  clue: Clue;
  left: number | null;
  warning: string | null;
}

/** The words that fit one board's clues. */
export interface Standing {
  count: number;
  /** At most the first few thousand, the likeliest first, each with its chance. */
  candidates: [word: string, chance: number][];
  outside: boolean;
  /** The further guesses that fit too, but that no figure counts: their number, and the first few. */
  others: number;
  otherWords: string[];
}

/** One of a game's boards. Most games have only one. */
export interface Panel {
  rows: Row[];
  solution: string | null;
  /** Exactly one of `standing` and `fault` is set. */
  standing?: Standing;
  fault?: string;
}

export interface Board {
  list: string;
  length: number;
  secrets: number;
  guesses: number;
  cap: number | null;
  mode: "free" | "hard" | "consistent";
  symbols: string[];
  /** Every feedback, in a game without colours. */
  scores: string[];
  /** How the lists were read. */
  notices: string[];
  /** The guesses made, and how many of them come from a Fallout screen's log. */
  played: number;
  logged: number;
  panels: [Panel, ...Panel[]];
}

export interface Outcomes {
  guess: string;
  tiles: string[];
  listed: boolean;
  warning: string | null;
  /** With colours, only those that some candidate gives. */
  outcomes: { feedback: string; hit: boolean; left: number }[];
}

/** What a proof is a proof of, or would be. It has the keys of the command's `guarantee`. */
export interface Claim {
  minimize: "average" | "worst" | "losses";
  weighted: boolean;
  /** The opener, if only strategies with that opener were compared. */
  first: string | null;
}

// `Costs`, `Stats`, `Choice`, `Advice`, `Turn`, `Review` and `Solution` extend the answers in the command's JSON.

export interface Costs {
  /** Without weights, this is the plain average. */
  weighted_average: number;
  /** These two are not always known on several boards. */
  worst: number | null;
  chance: number | null;
}

export interface Stats extends Costs {
  found: number;
  total: number;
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
  claim: Claim;
  /** The most guesses that better play could save. It is unknown if better play might lose fewer games. */
  gap: number | null;
  ranking: [Choice, ...Choice[]];
}

export interface Turn {
  guess: string;
  /** One for each open board. */
  clues: Clue[];
  /** The candidates, on one board or on each of several. */
  before: number | number[];
  after: number | number[];
  best: string;
  lost: number;
  luck: number;
  chance: number | null;
  best_chance: number | null;
  proven: boolean;
}

export interface Review {
  turns: Turn[];
  /** The game as text that gives no word away. */
  share?: string | null;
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
  claim: Claim;
  /** False for the best attempt of a stopped search, if that loses secrets and the aim allows no loss. */
  meetsCap: boolean;
  rules: Pick<Board, "mode" | "cap">;
  /** As a `Choice`'s. */
  cost: [number, number];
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
  /** These three give clues as the link has them. */
  clue: [{ setup: Setup; text: string }, string];
  shared: [{ setup: Setup; text: string }, string[]];
  replay: [{ setup: Setup; guesses: string[]; secrets: string[] }, string[]];
  compare: [{ before: Setup; after: Setup }, { goesOn: boolean; logged: string[] }];
  decode: [{ name: string; encoding: string; bytes: Uint8Array }, string];
  languages: [object, [code: string, name: string][]];
  outcomes: [{ spot: Spot; guess: string }, Outcomes];
  advise: [{ spot: Spot; rank: number; milliseconds?: number }, Advice];
  review: [{ spot: Spot; milliseconds?: number }, Review];
  solve: [{ setup: Setup; first: string; milliseconds?: number }, Solution];
  recall: [{ setup: Setup; first: string }, Solution | null];
  check: [{ setup: Setup; file: string }, true];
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
/** `canRetry` is set if the fault lies with the download or the browser, and not with the request. */
export type Reply<T> = { value: T; fault?: undefined } | { value?: undefined; fault: string; canRetry?: boolean };

export interface ToWorker {
  module: WebAssembly.Module;
  mebibytes: number;
  request: string;
  book: string;
  /** The file that the request is about, which is too large for JSON. */
  bytes?: Uint8Array;
  /** See signal.ts. */
  signal: string;
}

export type FromWorker = { progress: string } | { reply: string } | { crash: string };
