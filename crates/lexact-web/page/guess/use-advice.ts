// Advice in up to three searches: the best guess at once, then the runners-up, then on request a proof.

import { useRef } from "preact/hooks";
import type { Advice, Bounds, Choice, Spot } from "../engine/protocol";
import { useAnswer, type Asked } from "../engine/use-answer";

const RANK = 5;
const AT_ONCE = { milliseconds: 600 };
const A_MOMENT = { milliseconds: 3000 };
/** In effect no limit. But any limit makes the engine find a good guess first, and only then start the proof. */
const UNTIL_STOPPED = { milliseconds: 30 * 24 * 3600 * 1000 };

export interface Advising {
  advice?: Advice;
  /** The search that failed. */
  failed?: Asked<Advice>;
  /** The tightest bounds known, until there is a proof. */
  bounds?: Bounds;
  busy: boolean;
  /** The running search, unless it is the quick first one. */
  job?: Asked<Advice>;
  searchOn: () => void;
}

function byCost(a: Choice, b: Choice): number {
  return a.cost[0] - b.cost[0] || a.cost[1] - b.cost[1];
}

export function isSettled({ proven, ranking }: Advice): boolean {
  return proven && ranking.every((choice) => choice.proven);
}

/** Keeps the better result of two searches for each guess. The top guess changes only if beaten, or by a proof. */
function merged(earlier: Advice | undefined, later: Advice): Advice {
  if (!earlier || (isSettled(later) && later.ranking.length >= earlier.ranking.length)) return later;
  const both = later.proven && !earlier.proven ? [later, earlier] : [earlier, later];
  const choices = both.flatMap(({ ranking }) => ranking).sort(byCost);
  const distinct = choices.filter((choice, at) => choices.findIndex(({ guess }) => guess === choice.guess) === at);
  const ranking = distinct.slice(0, Math.max(earlier.ranking.length, later.ranking.length)).map((choice) => ({
    ...choice,
    proven: choices.some((other) => other.guess === choice.guess && other.proven),
  }));
  // The merged best is no worse than either search's, so either gap holds for it.
  const gaps = [earlier.gap, later.gap].filter((gap) => gap !== null);
  const gap = gaps.length > 0 ? Math.min(...gaps) : null;
  return { ...(earlier.proven ? earlier : later), gap, ranking: ranking as Advice["ranking"] };
}

/** Each search starts afresh, so its own bounds may be looser than those of the one before. */
function tightest(earlier: Bounds | undefined, later: Bounds): Bounds {
  if (earlier?.unit !== later.unit) return later;
  const uppers = [earlier.upper, later.upper].filter((upper) => upper !== null);
  return { ...later, lower: Math.max(earlier.lower, later.lower), upper: uppers.length ? Math.min(...uppers) : null };
}

/** `spot` is undefined when there is nothing to guess. */
export function useAdvice(spot: Spot | undefined, candidates: number): Advising {
  const key = JSON.stringify(spot);
  const known = useRef<{ key?: string; advice?: Advice; bounds?: Bounds; goesOn?: boolean }>({});
  if (known.current.key !== key) known.current = { key };

  const rank = Math.min(RANK, candidates);
  const first = useAnswer("advise", spot && { spot, rank: 0, ...AT_ONCE });
  const isEnough = !first.value || (rank === 1 && first.value.proven);
  const second = useAnswer("advise", spot && !isEnough ? { spot, rank, ...A_MOMENT } : undefined);
  const longer = spot && known.current.goesOn ? { spot, rank, ...UNTIL_STOPPED } : undefined;
  const third = useAnswer("advise", longer);

  const searches = [first, second, third];
  for (const { value, progress } of searches) {
    if (value) known.current.advice = merged(known.current.advice, value);
    if (progress?.bounds) known.current.bounds = tightest(known.current.bounds, progress.bounds);
  }
  const { advice, bounds } = known.current;
  const best = advice?.ranking[0];
  // An answer from the book, or one found after the last report, is an upper bound too.
  const own =
    bounds?.unit === "average" && best?.chance === 1 ? { ...bounds, upper: best.weighted_average } : undefined;
  return {
    advice,
    bounds: advice?.proven ? undefined : own ? tightest(bounds, own) : bounds,
    failed: [first, third].find(({ fault }) => fault),
    busy: searches.some(({ busy }) => busy),
    job: [second, third].find(({ busy }) => busy),
    searchOn: () => {
      known.current.goesOn = true;
      third.retry();
    },
  };
}
