// What the page keeps between visits, and how a game adds to it.

import { LISTS, OPTIONS } from "../engine/protocol";
import { GAMES } from "./games";
import { agree, fresh, pick, type State } from "./state";

/** The answer of a daily game that was finished here. */
export interface PastAnswer {
  word: string;
  /** That game's clues. While the game is on the board, its own answer does not count as a past one. */
  clues: string;
}

export interface Memory {
  /** Each game's settings and refused words, as the state of a new game. */
  saved: Partial<Record<string, State>>;
  /** Each game as its last move left it, and the day of that move. */
  unfinished: Partial<Record<string, { day: string; state: State }>>;
  /** The list of past answers, as it was pasted. */
  past: string;
  answers: PastAnswer[];
}

export const NO_MEMORY: Memory = { saved: {}, unfinished: {}, past: "", answers: [] };

export function newGame(memory: Memory, game: string): State {
  return memory.saved[game] ?? fresh(game);
}

/** Today's unfinished game, or else a new one. */
export function currentGame(memory: Memory, game: string, today: string): State {
  const unfinished = memory.unfinished[game];
  return unfinished?.day === today ? unfinished.state : newGame(memory, game);
}

function save(memory: Memory, game: string, changes: Partial<State>): Memory {
  // A pasted list, and all that was set for it, is for one game only.
  if (GAMES.get(game)?.paste) return memory;
  return { ...memory, saved: { ...memory.saved, [game]: { ...newGame(memory, game), ...changes } } };
}

/**
 * Saves what the player changed, and nothing that only came with a link. The lists and the ways to read them belong
 * together, so a change to someone else's lists replaces the player's own only if it brings new secrets.
 */
export function withSettings(memory: Memory, before: State, after: State): Memory {
  const saved = newGame(memory, after.game);
  const isOwn = agree(saved, before, LISTS) || agree(saved, fresh(after.game), LISTS);
  const hasNewSecrets = after.words !== before.words && after.words !== "";
  const savesLists = !agree(before, after, LISTS) && (isOwn || hasNewSecrets);
  const keys = [...OPTIONS.filter((key) => before[key] !== after[key]), ...(savesLists ? LISTS : [])];
  return keys.length > 0 ? save(memory, after.game, pick(after, keys)) : memory;
}

/** Remembers the words that were struck out between two states, and forgets those that were restored. */
export function withRefusals(memory: Memory, before: State, after: State): Memory {
  if (agree(before, after, ["without"])) return memory;
  const isRestored = (word: string): boolean => before.without.includes(word) && !after.without.includes(word);
  const added = after.without.filter((word) => !before.without.includes(word));
  const without = new Set([...newGame(memory, after.game).without, ...added]);
  return save(memory, after.game, { without: [...without].filter((word) => !isRestored(word)) });
}

export function withUnfinished(memory: Memory, state: State, day: string): Memory {
  const isBegun = state.clue.length > 0 || (state.words !== "" && GAMES.get(state.game)?.paste !== undefined);
  const entry = isBegun && !winningWord(state) ? { day, state: { ...state, view: "" } } : undefined;
  if (!entry && !memory.unfinished[state.game]) return memory;
  return { ...memory, unfinished: { ...memory.unfinished, [state.game]: entry } };
}

/** The daily game's answer, if its last clue is a hit. */
export function winningWord({ game, clue }: State): string | undefined {
  return game === "daily" ? /^(.+):g+$/.exec(clue.at(-1) ?? "")?.[1] : undefined;
}

export function answerOf({ answers }: Memory, { clue }: State): PastAnswer | undefined {
  return answers.find(({ clues }) => clues === clue.join(" "));
}

/** Sets the answer of this game, or with no word forgets it. */
export function withAnswer(memory: Memory, state: State, word?: string): Memory {
  const known = answerOf(memory, state);
  if (state.game !== "daily" || known?.word === word) return memory;
  const others = memory.answers.filter((answer) => answer !== known);
  return { ...memory, answers: word ? [...others, { word, clues: state.clue.join(" ") }] : others };
}
