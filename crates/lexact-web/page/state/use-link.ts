// Keeps the state and the address bar in step, so that Back undoes a move.

import { useEffect, useRef, useState } from "preact/hooks";
import { fromFragment, toFragment } from "./link";
import { saved } from "./saved";
import type { Change, State } from "./state";

/** Browsers refuse addresses of a megabyte or two. */
const LONGEST_LINK = 1_000_000;

interface Linked {
  state?: State;
  /** What is wrong with the link. */
  fault?: string;
  change: Change;
}

async function read(): Promise<Omit<Linked, "change">> {
  try {
    return { state: await (location.hash.length > 1 ? fromFragment(location.hash) : saved("wordle")) };
  } catch (error) {
    return { state: await saved("wordle"), fault: (error as Error).message };
  }
}

/** Writes the state to the address bar. Returns false if it is too long to fit. */
async function write(state: State, replace: boolean): Promise<boolean> {
  const whole = await toFragment(state);
  const fragment = whole.length > LONGEST_LINK ? `#v=1&game=${state.game}` : whole;
  if (fragment !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", fragment);
  return fragment === whole;
}

export function useLink(): Linked {
  const [shown, setShown] = useState<Omit<Linked, "change">>({});
  const current = useRef<State>(undefined);
  // Packing is asynchronous, so reads and writes queue up.
  const queue = useRef(Promise.resolve());
  const enqueue = (work: () => Promise<void>): void => {
    queue.current = queue.current.then(work).catch(() => undefined);
  };

  useEffect(() => {
    const follow = (): void =>
      enqueue(async () => {
        const found = await read();
        current.current = found.state;
        setShown(found);
        // Write the saved settings into a bare address, so that a copy opens the same puzzle in another browser.
        if (found.state && location.hash.length <= 1) await write(found.state, true);
      });
    follow();
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);

  const change: Change = (changes, how) => {
    if (!current.current) return;
    const state = (current.current = { ...current.current, ...changes });
    setShown({ state });
    enqueue(async () => {
      if (await write(state, how === "replace")) return;
      setShown((old) => ({ ...old, fault: "the lists are too long for a link, so this game cannot be shared" }));
    });
  };
  return { ...shown, change };
}
