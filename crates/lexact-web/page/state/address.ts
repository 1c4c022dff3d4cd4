// The model in the address bar and the browser's history.

import { fromFragment, namesGameOnly, toFragment } from "./link";
import type { Arrival, Sitting } from "./model";
import type { Play } from "./moves";
import type { State } from "./state";

/** Browsers refuse addresses of a megabyte or two. */
const LONGEST_LINK = 1_000_000;
const VERSION = 1;

/** What the page attaches to each entry of the history. `state` is there only if the address cannot hold it. */
interface Entry {
  v: number;
  undo: Play[];
  state?: State;
}

export async function readAddress(): Promise<Arrival> {
  const [fragment, entry] = [location.hash, history.state as Entry | null];
  if (fragment.length <= 1) return { kind: "home" };
  try {
    const state = await fromFragment(fragment);
    if (entry?.v === VERSION) return { kind: "history", state: { ...state, ...entry.state }, undo: entry.undo };
    return namesGameOnly(fragment) ? { kind: "game", game: state.game } : { kind: "link", state };
  } catch (error) {
    return { kind: "home", fault: (error as Error).message };
  }
}

/** Returns false if the game is too large for a link. */
export async function writeAddress({ state, undo }: Sitting, replaces: boolean): Promise<boolean> {
  const whole = await toFragment(state);
  const fits = whole.length <= LONGEST_LINK;
  const entry: Entry = { v: VERSION, undo, state: fits ? undefined : state };
  const isNew = !replaces && (whole !== location.hash || !fits);
  history[isNew ? "pushState" : "replaceState"](entry, "", fits ? whole : `#v=1&game=${state.game}`);
  return fits;
}
