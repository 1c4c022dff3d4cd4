// The state as a link's fragment. Old links must keep working: add keys, but never change what one means.

import { GAMES } from "./games";
import { pack, unpack } from "./packing";
import { fresh, REPEATED, SINGLE, type State } from "./state";

const VERSION = "1";
const PACKED: readonly string[] = ["words", "guesses", "exclude"];
/** A list with more characters than this is compressed. */
const LONGEST_PLAIN = 200;

export async function toFragment(state: State): Promise<string> {
  const fields = new URLSearchParams({ v: VERSION });
  for (const key of SINGLE) {
    const text = state[key];
    if (PACKED.includes(key) && text.length > LONGEST_PLAIN) fields.set(`${key}.z`, await pack(text));
    else if (text) fields.set(key, text);
  }
  for (const key of REPEATED) state[key].forEach((text) => fields.append(key, text));
  return `#${fields.toString().replaceAll("%3A", ":").replaceAll("%2C", ",").replaceAll("%2F", "/")}`;
}

/** Throws an error whose message is fit to show. */
export async function fromFragment(fragment: string): Promise<State> {
  const fields = new URLSearchParams(fragment.replace(/^#/, ""));
  if ((fields.get("v") ?? VERSION) !== VERSION) throw new Error("this link is for a later version of the page");
  const state = fresh("");
  for (const key of SINGLE) {
    const packed = PACKED.includes(key) ? fields.get(`${key}.z`) : null;
    try {
      state[key] = packed === null ? (fields.get(key) ?? "") : await unpack(packed);
    } catch {
      throw new Error("the word list in this link is cut short, damaged or too large");
    }
  }
  for (const key of REPEATED) state[key] = fields.getAll(key);
  state.game ||= "wordle";
  if (!GAMES.has(state.game)) throw new Error(`this link is for “${state.game}”, which is no game of this page`);
  return state;
}

/** Such a link is a bookmark, and opens the game with the saved settings. */
export function namesGameOnly(fragment: string): boolean {
  return [...new URLSearchParams(fragment.replace(/^#/, "")).keys()].every((key) => key === "v" || key === "game");
}
