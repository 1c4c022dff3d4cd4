// A strategy's statistics, its histogram and whether it is proven.

import type { JSX } from "preact";
import type { Advice, Board, Claim, Costs, Stats } from "../engine/protocol";
import { counted, grouped, percent } from "./text";

export function Proof({ proven, of = "best" }: { proven: boolean; of?: string }): JSX.Element {
  return <span class={proven ? "badge proven" : "badge"}>{proven ? `Proven ${of}`.trim() : "Not proven"}</span>;
}

export type Figure = [name: string, value: string];

export function Figures({ figures }: { figures: Figure[] }): JSX.Element {
  return (
    <dl class="figures">
      {figures.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** If `isPartial`, words that the figures do not count could be the secret too, so nothing is said to be certain. */
export function costs({ weighted_average, worst, chance }: Costs, decimals: number, isPartial = false): Figure[] {
  const figures: Figure[] = [["guesses on average", weighted_average.toFixed(decimals)]];
  if (worst !== null) figures.push(["at most", grouped(worst)]);
  if (chance === null) return figures;
  const share: Figure = ["listed secrets found", chance === 1 ? "All" : percent(chance)];
  return [...figures, isPartial ? share : ["chance to win", percent(chance)]];
}

/** What "best" means: the aim, the mode and the odds. */
export function claimText({ minimize, weighted, first }: Claim, { mode, cap }: Pick<Board, "mode" | "cap">): string {
  const within = cap === null ? "" : ` within ${counted(cap, "guess")}`;
  const aims = {
    average: `the fewest guesses on average${within && `, always winning${within}`}`,
    worst: "the fewest guesses in the worst case",
    losses: `the most wins${within}, then the fewest guesses on average`,
  };
  const modes = {
    free: "with any guess allowed",
    hard: "in hard mode",
    consistent: "with guesses that fit every clue",
  };
  const parts = [aims[minimize], modes[mode], weighted && "at each word’s odds", first && `opening with ${first}`];
  return `Best means ${parts.filter(Boolean).join(", ")}.`;
}

/** How far a guess that is not proven may be from the best. */
export function gapText({ claim, gap }: Pick<Advice, "claim" | "gap">): string {
  if (gap === null) return "";
  if (claim.minimize === "worst") return `Perfect play would save at most ${counted(gap, "guess")} in the worst case.`;
  // A gap that was rounded down would claim too much.
  return `Perfect play would save at most ${(Math.ceil(gap * 1000) / 1000).toFixed(3)} guesses on average.`;
}

export function Histogram({ histogram }: Pick<Stats, "histogram">): JSX.Element {
  const most = Math.max(...histogram);
  return (
    <ol class="histogram" aria-label="Secrets found by each guess">
      {histogram.map((count, at) => (
        <li>
          <span class="unseen">{`Guess ${at + 1} finds ${counted(count, "secret")}`}</span>
          <span aria-hidden="true">{at + 1}</span>
          <span aria-hidden="true">
            <i style={{ width: `${(80 * count) / most}%` }} />
            {grouped(count)}
          </span>
        </li>
      ))}
    </ol>
  );
}
