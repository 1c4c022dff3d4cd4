// A search under way, and what its bounds say.

import type { JSX } from "preact";
import type { Bounds } from "../engine/protocol";
import type { Asked } from "../engine/use-answer";
import { useStrayFocus } from "./keys";
import { counted, grouped } from "./text";

export function boundsText({ unit, lower, upper }: Bounds): string {
  if (unit === "weight") {
    return upper && lower
      ? `The best so far is within ${(100 * (upper / lower - 1)).toFixed(1)}% of perfect play.`
      : "";
  }
  // A lower bound that was rounded up would claim too much.
  const least = unit === "average" ? (Math.floor(lower * 1000) / 1000).toFixed(3) : grouped(lower);
  const what = { average: "guesses on average", worst: "guesses at most", lost: "secrets lost" }[unit];
  if (upper === null) return lower ? `Lower bound: ${least} ${what}.` : "";
  return `Best so far: ${unit === "average" ? upper.toFixed(3) : grouped(upper)} ${what}. Lower bound: ${least}.`;
}

interface SearchingProps {
  job: Asked<unknown>;
  label: string;
  bounds?: Bounds | null;
}

export function Searching({ job, label, bounds }: SearchingProps): JSX.Element {
  const { progress, stopping, stop } = job;
  const button = useStrayFocus<HTMLButtonElement>();
  const share = progress?.of ? ` (${Math.floor((100 * progress.nodes) / progress.of)}%)` : "";
  return (
    <div class="searching">
      <span class="spinner" aria-hidden="true" />
      <div>
        <p role="status">{stopping ? "Stopping…" : label}</p>
        <p class="bounds">{bounds && boundsText(bounds)}</p>
        <p class="quiet">{progress && `${counted(progress.nodes, "position")} searched${share}`}</p>
      </div>
      <button ref={button} aria-disabled={stopping} onClick={stop}>
        Stop
      </button>
    </div>
  );
}
