// The strategy for the puzzle on the screen: the one that the model keeps, the book's, or that of a search.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Setup, Solution } from "../engine/protocol";
import { useAnswer, type Asked } from "../engine/use-answer";
import type { KeptStrategy } from "../state/model";
import type { ViewProps } from "../state/props";

interface Strategies {
  kept?: KeptStrategy;
  lookup: Asked<Solution | null>;
  search: Asked<Solution>;
  /** Searches with this opener, even if a strategy is at hand. */
  solve: (first: string) => void;
  open: (file: string) => void;
}

/** The names of a code's colours change no strategy. */
function questionOf(setup: Setup, first: string): string {
  return JSON.stringify([{ ...setup, palette: "", names: "" }, first]);
}

/** A search that was stopped early may have less than the one before it. */
function better(earlier: Solution | undefined, later: Solution): Solution {
  if (!earlier || later.proven) return later;
  return (earlier.cost[0] - later.cost[0] || earlier.cost[1] - later.cost[1]) <= 0 ? earlier : later;
}

export function useStrategy({ model, act, spot: { setup } }: ViewProps): Strategies {
  const { first } = model.state;
  const question = questionOf(setup, first);
  const kept = model.strategies.find((strategy) => strategy.question === question);
  const [wanted, setWanted] = useState<string>();
  const keep = (found: Solution): void => {
    const solution = better(kept?.solution, found);
    act({ type: "strategy", strategy: { question, solution, file: solution.file } });
  };
  const lookup = useAnswer("recall", kept ? undefined : { setup, first });
  const isNeeded = wanted === question || lookup.value === null;
  const search = useAnswer("solve", isNeeded ? { setup, first } : undefined, keep);

  useLayoutEffect(() => {
    const found = search.value ?? lookup.value;
    if (search.value) setWanted(undefined);
    if (found) keep(found);
  }, [search.value, lookup.value]);

  return {
    kept,
    lookup,
    search,
    solve: (opener) => {
      const asked = questionOf(setup, opener);
      const known = model.strategies.find((strategy) => strategy.question === asked);
      // A new question starts with the book, and a proven answer cannot be bettered.
      setWanted(known && !known.solution?.proven ? asked : undefined);
      if (search.fault) search.retry();
      act({ type: "show", changes: { first: opener, step: [] } });
    },
    open: (file) => {
      setWanted(undefined);
      act({ type: "strategy", strategy: { question, file } });
      act({ type: "show", changes: { step: [] }, quietly: true });
    },
  };
}
