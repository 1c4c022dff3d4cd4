// The one model of the page. Every view draws it, every control sends it an action, and the address and the browser's
// storage follow it. `next` has no side effects, so tests/model.test.js runs it with no browser.

import { LISTS, type Settings, type Solution } from "../engine/protocol";
import { GAMES, HOME } from "./games";
import * as memories from "./memory";
import type { Memory } from "./memory";
import { moved, PLAY, rewound, withoutClue, type Move, type Play } from "./moves";
import { agree, pick, SETTINGS, type State } from "./state";

const MOST_UNDO_STEPS = 100;

/** What has been entered, but is no move yet. */
export interface Draft {
  /** The next guess or, in a game that has no list yet, the list. */
  typed: string;
  /** The next guess's colours on each board. */
  colours: string[];
  /** The fields of a finished game that is entered for review. */
  guesses: string;
  secret: string;
  shared: string;
}

export const NO_DRAFT: Draft = { typed: "", colours: [], guesses: "", secret: "", shared: "" };

/** One game, on the screen or waiting while another is played. */
export interface Sitting {
  state: State;
  /** The game before each move, the latest last. */
  undo: Play[];
  draft: Draft;
}

/** A strategy that was found or opened. One from a file has no `solution`. */
export interface KeptStrategy {
  question: string;
  file: string;
  solution?: Solution;
}

export interface Model extends Sitting {
  waiting: Partial<Record<string, Sitting>>;
  /** The latest strategies, the newest first. */
  strategies: KeptStrategy[];
  memory: Memory;
  today: string;
  /** What is wrong with the link, or with storing the model. */
  fault?: string;
}

/** What an address asks for. */
export type Arrival =
  | { kind: "home"; fault?: string }
  /** A link that names a game and nothing else. */
  | { kind: "game"; game: string }
  | { kind: "link"; state: State }
  /** An entry that the page itself made in the browser's history. */
  | { kind: "history"; state: State; undo: Play[] };

export interface Configure {
  type: "configure";
  settings: Partial<Settings>;
  /** Whether the secrets are the old ones or an edit of them. If they are not, a new game starts. */
  goesOn: boolean;
  /** The guesses that a Fallout screen's log now has, and did not have before. */
  logged?: string[];
}

export type Action =
  | Move
  | Configure
  | { type: "undo" | "restart" }
  | { type: "arrive"; at: Arrival }
  | { type: "open"; game: string }
  | { type: "draft"; draft: Partial<Draft> }
  /** `quietly` leaves no entry in the browser's history. */
  | { type: "show"; changes: Partial<Pick<State, "view" | "first" | "step">>; quietly?: boolean }
  | { type: "deletion"; changes: Partial<Pick<State, "word" | "move" | "engine" | "hints">>; quietly?: boolean }
  | { type: "strategy"; strategy: KeptStrategy }
  | { type: "answer"; word: string }
  | { type: "remember"; memory: Partial<Memory> }
  | { type: "fault"; fault: string };

const MOST_STRATEGIES = 8;

export function start(memory: Memory, today: string, at: Arrival): Model {
  const sitting = arrival(memory, today, at);
  return { ...sitting, waiting: {}, strategies: [], memory, today, fault: "fault" in at ? at.fault : undefined };
}

function arrival(memory: Memory, today: string, at: Arrival): Sitting {
  // A bookmark of the daily game is as good as the bare address, so it too resumes today's game.
  if (at.kind === "home" || (at.kind === "game" && at.game === HOME)) {
    return sittingOf(memories.currentGame(memory, HOME, today));
  }
  if (at.kind === "game") return sittingOf(memories.newGame(memory, at.game));
  return { ...sittingOf(at.state), undo: at.kind === "history" ? at.undo : [] };
}

function sittingOf(state: State): Sitting {
  return { state, undo: [], draft: NO_DRAFT };
}

/** Puts another game or position on the screen. The game that was there waits for the player's return. */
function switched(model: Model, to: Sitting): Model {
  const { state, undo, draft } = model;
  return { ...model, ...to, waiting: { ...model.waiting, [state.game]: { state, undo, draft } } };
}

function arrived(model: Model, at: Arrival): Model {
  const to = arrival(model.memory, model.today, at);
  const known = to.state.game === model.state.game ? model : model.waiting[to.state.game];
  const isSame = (keys: readonly (keyof State)[]): boolean => known !== undefined && agree(known.state, to.state, keys);
  // Going back over a strike takes it back for later games too.
  const isStrike = at.kind === "history" && known === model && isSame([...SETTINGS, "clue"]);
  return {
    ...switched(model, { ...to, draft: known && isSame([...SETTINGS, ...PLAY]) ? known.draft : NO_DRAFT }),
    memory: isStrike ? memories.withRefusals(model.memory, model.state, to.state) : model.memory,
    fault: "fault" in at ? at.fault : undefined,
  };
}

/** The model with the game changed by a move or by Undo. */
function played(model: Model, play: Play, undo: Play[]): Model {
  const [before, state] = [model.state, { ...model.state, ...play }];
  let memory = memories.withRefusals(model.memory, before, state);
  if (before.clue !== state.clue) {
    memory = memories.withAnswer(memory, before);
    memory = memories.withAnswer(memory, state, memories.winningWord(state) ?? memories.answerOf(memory, state)?.word);
  }
  memory = memories.withUnfinished(memory, state, model.today);
  return { ...model, state, undo: undo.slice(-MOST_UNDO_STEPS), draft: NO_DRAFT, memory };
}

function made(model: Model, move: Move): Model {
  const before = pick(model.state, PLAY);
  const play = moved(before, move);
  if (!play) return model;
  // A game that is entered whole is another game, so the last one's answer stays.
  const from = move.type === "replay" ? { ...model, state: { ...model.state, clue: [] } } : model;
  const after = played(from, play, [...model.undo, before]);
  // These leave the next guess as it was, so what is typed for it stays.
  return ["correct", "restore", "reset"].includes(move.type) ? { ...after, draft: model.draft } : after;
}

/** The game that Undo would bring back. */
export function undone({ state, undo }: Sitting): Play | undefined {
  return undo.at(-1) ?? rewound(pick(state, PLAY));
}

/** The settings that describe one terminal or one case, and that the next does not inherit. */
const OF_ONE_LIST = ["cap", "length", "guesses", "key", "weights"] as const;

export function configured(state: State, { settings, goesOn, logged = [] }: Configure): State {
  const after = { ...state, ...settings, step: [] };
  if (goesOn) {
    const isLogged = (clue: string): boolean => logged.some((guess) => clue.startsWith(`${guess}:`));
    const drop = (play: Play, clue: string, at: number): Play => (isLogged(clue) ? withoutClue(play, at) : play);
    return { ...after, ...state.clue.reduceRight(drop, pick(state, PLAY)) };
  }
  const cleared: State = { ...after, clue: [], dud: [], reset: [], first: "" };
  if (!GAMES.get(state.game)?.paste) return cleared;
  const inherited = state.words === "" ? [] : OF_ONE_LIST.filter((key) => after[key] === state[key]);
  return { ...cleared, ...Object.fromEntries(inherited.map((key) => [key, ""])), without: [] };
}

function reconfigured(model: Model, action: Configure): Model {
  const state = configured(model.state, action);
  const memory = memories.withUnfinished(memories.withSettings(model.memory, model.state, state), state, model.today);
  const isSameGame = action.goesOn && agree(model.state, state, PLAY);
  const draft = isSameGame && agree(model.state, state, LISTS) ? model.draft : NO_DRAFT;
  return { ...model, state, memory, draft, undo: isSameGame ? model.undo : [] };
}

function restarted(model: Model): Model {
  const { game } = model.state;
  if (GAMES.get(game)?.paste) return reconfigured(model, { type: "configure", settings: { words: "" }, goesOn: false });
  const without = [...new Set([...memories.newGame(model.memory, game).without, ...model.state.without])];
  const state = { ...model.state, without, clue: [], dud: [], reset: [] };
  const undo = model.state.clue.length > 0 ? [...model.undo, { ...pick(model.state, PLAY), without }] : model.undo;
  return { ...model, state, undo, draft: NO_DRAFT, memory: memories.withUnfinished(model.memory, state, model.today) };
}

function stepped(model: Model, action: Action): Model {
  const { state, memory, today } = model;
  switch (action.type) {
    case "arrive":
      return arrived(model, action.at);
    case "open":
      if (action.game === state.game) return model;
      return switched(model, model.waiting[action.game] ?? sittingOf(memories.currentGame(memory, action.game, today)));
    case "undo": {
      const play = undone(model);
      return play ? played(model, play, model.undo.slice(0, -1)) : model;
    }
    case "restart":
      return restarted(model);
    case "configure":
      return reconfigured(model, action);
    case "draft":
      return { ...model, draft: { ...model.draft, ...action.draft } };
    case "show":
    case "deletion":
      return { ...model, state: { ...state, ...action.changes } };
    case "strategy": {
      const others = model.strategies.filter(({ question }) => question !== action.strategy.question);
      return { ...model, strategies: [action.strategy, ...others].slice(0, MOST_STRATEGIES) };
    }
    case "answer":
      return { ...model, memory: memories.withAnswer(memory, state, action.word) };
    case "remember":
      return { ...model, memory: { ...memory, ...action.memory } };
    case "fault":
      return { ...model, fault: action.fault };
    default:
      return made(model, action);
  }
}

export function next(model: Model, action: Action): Model {
  const after = stepped(model, action);
  // A fault is about the state that it came with.
  return after.state === model.state || action.type === "arrive" ? after : { ...after, fault: undefined };
}
