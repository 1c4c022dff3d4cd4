// How each game is presented. Its rules are the engine's.

export interface Look {
  name: string;
  title: string;
  intro: string;
  /** How a guess is drawn, and how its feedback is entered. */
  pieces: "tiles" | "word" | "pegs" | "digits";
  /** What a secret is called. */
  noun: string;
  /** What the feedback's number is called, or its two numbers. */
  score: string[];
  /** For a game with no words of its own: what to paste. */
  paste?: string;
  /** For a game on several boards: how many, and the engine's game on each. */
  boards?: number;
  rules?: string;
  /** The name of each peg's colour, which the app adds from the settings. */
  colours?: string[];
}

/** The game of the bare address. */
export const HOME = "daily";

const WORDLE = { pieces: "tiles", noun: "word", score: [] } satisfies Partial<Look>;

const LOOKS: Look[] = [
  {
    ...WORDLE,
    name: "daily",
    title: "Daily Wordle",
    intro: "Enter today’s guesses for the best next one.",
  },
  {
    ...WORDLE,
    name: "wordle",
    title: "Wordle",
    intro: "Perfect play for a fixed list of secrets: ours, or your own.",
  },
  {
    ...WORDLE,
    name: "dordle",
    title: "Dordle",
    boards: 2,
    rules: "daily",
    intro: "Two secrets at once. Each guess is played on both boards.",
  },
  {
    ...WORDLE,
    name: "quordle",
    title: "Quordle",
    boards: 4,
    rules: "daily",
    intro: "Four secrets at once. Each guess is played on every board.",
  },
  {
    name: "fallout",
    title: "Fallout",
    pieces: "word",
    noun: "word",
    score: ["likeness"],
    intro: "Hack a terminal with the best chance that four attempts can give.",
    paste: "The terminal’s screen, or just its words",
  },
  {
    name: "match",
    title: "LeetCode 843",
    pieces: "word",
    noun: "word",
    score: ["matches"],
    intro: "Guess the Word: each guess is told how many of its letters are in the right place.",
    paste: "The words, in any layout",
  },
  {
    name: "mastermind",
    title: "Mastermind",
    pieces: "pegs",
    noun: "code",
    score: ["black", "white"],
    intro: "Black is a colour in its place. White is a colour that belongs elsewhere.",
  },
  {
    name: "delete",
    title: "Deletion game",
    pieces: "word",
    noun: "word",
    score: [],
    intro: "Take turns to delete a letter. Whoever leaves letters that rise strictly from a to z wins.",
  },
  {
    name: "nerdle",
    title: "Nerdle",
    pieces: "tiles",
    noun: "equation",
    score: [],
    intro: "Enter your equations, and get the best next one.",
  },
  {
    name: "bulls",
    title: "Bulls and Cows",
    pieces: "digits",
    noun: "code",
    score: ["bulls", "cows"],
    intro: "A bull is a digit in its place. A cow is a digit that belongs elsewhere.",
  },
  {
    name: "jotto",
    title: "Jotto",
    pieces: "word",
    noun: "word",
    score: ["in common"],
    intro: "Each guess is told how many letters it has in common with the secret.",
  },
];

export const GAMES: ReadonlyMap<string, Look> = new Map(LOOKS.map((look) => [look.name, look]));

export function isCode(look: Look): boolean {
  return look.pieces === "pegs" || look.pieces === "digits";
}
