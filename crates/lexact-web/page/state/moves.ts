// What the player does in a guessing game, and what each move makes of the game so far.

import type { State } from "./state";

/** The part of the state that moves change, and that Undo restores. */
export const PLAY = ["clue", "without", "dud", "reset"] as const;
export type Play = Pick<State, (typeof PLAY)[number]>;

export type Move =
  /** `after` is the list of clues that the player saw. The engine reads a clue first, and by then it may be stale. */
  | { type: "add"; clue: string; after: string[] }
  | { type: "correct"; at: number; clue: string }
  | { type: "remove"; at: number }
  | { type: "replay"; clues: string[] }
  | { type: "strike" | "dud" | "restore"; word: string }
  | { type: "reset" };

/** A dud is `N:WORD` and a reset is `N`, where N counts the clues that came before it. */
const timeOf = (bonus: string): number => parseInt(bonus);

export function dudWord(dud: string): string {
  return dud.slice(dud.indexOf(":") + 1);
}

export function withoutClue({ clue, without, dud, reset }: Play, at: number): Play {
  const shift = (bonus: string): string => (timeOf(bonus) > at ? bonus.replace(/^\d+/, `${timeOf(bonus) - 1}`) : bonus);
  return { clue: clue.filter((_, other) => other !== at), without, dud: dud.map(shift), reset: reset.map(shift) };
}

/** Returns nothing for a move that would change nothing. */
export function moved(play: Play, move: Move): Play | undefined {
  const { clue, without, dud, reset } = play;
  const isStruck = "word" in move && [...without, ...dud.map(dudWord)].includes(move.word);
  switch (move.type) {
    case "add":
      return move.after === clue ? { ...play, clue: [...clue, move.clue] } : undefined;
    case "correct":
      return (clue[move.at] ?? move.clue) === move.clue ? undefined : { ...play, clue: clue.with(move.at, move.clue) };
    case "remove":
      return move.at in clue ? withoutClue(play, move.at) : undefined;
    case "replay":
      return { clue: move.clues, without, dud: [], reset: [] };
    case "strike":
      return isStruck ? undefined : { ...play, without: [...without, move.word] };
    case "dud":
      return isStruck ? undefined : { ...play, dud: [...dud, `${clue.length}:${move.word}`] };
    case "restore": {
      const isOther = (word: string): boolean => word !== move.word;
      const duds = dud.filter((text) => isOther(dudWord(text)));
      return isStruck ? { ...play, without: without.filter(isOther), dud: duds } : undefined;
    }
    case "reset":
      return reset.includes(`${clue.length}`) ? undefined : { ...play, reset: [...reset, `${clue.length}`] };
  }
}

/** The game before its last move, for one that came from a link and so has no record of its moves. */
export function rewound(play: Play): Play | undefined {
  const isLatest = (bonuses: string[]): boolean => timeOf(bonuses.at(-1) ?? "") >= play.clue.length;
  if (isLatest(play.reset)) return { ...play, reset: play.reset.slice(0, -1) };
  if (isLatest(play.dud)) return { ...play, dud: play.dud.slice(0, -1) };
  return play.clue.length > 0 ? withoutClue(play, play.clue.length - 1) : undefined;
}
