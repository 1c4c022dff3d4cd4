// A strategy's statistics, its histogram and whether it is proven.

import type { JSX } from "preact";
import type { Costs, Stats } from "../engine/protocol";
import { counted, grouped, percent } from "./text";

export function Proof({ proven, of = "best" }: { proven: boolean; of?: string }): JSX.Element {
  return <span class={proven ? "badge proven" : "badge"}>{proven ? `Proven ${of}`.trim() : "Not proven"}</span>;
}

export function Figures({ figures }: { figures: [name: string, value: string][] }): JSX.Element {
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

export function costs(stats: Costs, decimals: number): [string, string][] {
  return [
    ["guesses on average", stats.weighted_average.toFixed(decimals)],
    ["at most", grouped(stats.worst)],
    ["chance to win", percent(stats.chance)],
  ];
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
