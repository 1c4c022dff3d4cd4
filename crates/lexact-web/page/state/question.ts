// The model as the engine is asked about it.

import type { Setup, Spot } from "../engine/protocol";
import { colourNames } from "./colours";
import { GAMES } from "./games";
import { answerOf, type Memory } from "./memory";
import { settingsOf, type State } from "./state";

/** With more colours, codes have letters that could be taken for initials. */
const MOST_TYPED_NAMES = 9;

function typedNames({ game, words, colors, palette }: State): string {
  const count = Number(colors || 6);
  const isNamed = game === "mastermind" && !words && Number.isInteger(count) && count > 1 && count <= MOST_TYPED_NAMES;
  return isNamed ? colourNames(palette).slice(0, count).join() : "";
}

export function setupOf(state: State, memory: Memory): Setup {
  const { rules = state.game, boards = 1 } = GAMES.get(state.game) ?? {};
  // The remembered answers are the daily game's own, and mean nothing to another list.
  const own = answerOf(memory, state);
  const answers = state.game === "daily" && !state.words ? memory.answers.filter((answer) => answer !== own) : [];
  return {
    ...settingsOf(state),
    game: rules,
    boards,
    names: typedNames(state),
    past: state.game === "daily" ? memory.past : "",
    answers: answers.map(({ word }) => word),
  };
}

export function spotOf(state: State, memory: Memory): Spot {
  const clues = state.clue.map((clue) => clue.replace(":", "="));
  return { setup: setupOf(state, memory), clues, without: state.without, duds: state.dud, resets: state.reset };
}
