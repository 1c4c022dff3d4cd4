// Each game's settings and lists, kept in the browser for the next visit, in the form of a link.

import type { Settings } from "../engine/protocol";
import { fromFragment, toFragment } from "./link";
import { fresh, type State } from "./state";

/** A new game with the saved settings. */
export async function saved(game: string): Promise<State> {
  try {
    const fragment = localStorage.getItem(`lexact:${game}`);
    return fragment ? await fromFragment(fragment) : fresh(game);
  } catch {
    return fresh(game);
  }
}

export async function save(game: string, settings: Partial<Settings>): Promise<void> {
  try {
    localStorage.setItem(`lexact:${game}`, await toFragment({ ...(await saved(game)), ...settings }));
  } catch {
    // Storage is off or full. The link still holds the settings.
  }
}
