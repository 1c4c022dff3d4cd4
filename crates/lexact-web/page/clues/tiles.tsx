// Wordle-style tiles. Each colour also has its own shape, for those who cannot tell the colours apart.

import type { JSX } from "preact";
import { Group } from "../ui/keys";

export const MEANINGS: Partial<Record<string, string>> = { b: "absent", y: "elsewhere", g: "in place" };

/** The colours after a tap on one tile. */
export function recoloured(colours: string, at: number): string {
  return Array.from(colours, (colour, place) => (place === at ? ({ b: "y", y: "g" }[colour] ?? "b") : colour)).join("");
}

interface TilesProps {
  label: string;
  letters: string[];
  colours: string;
  onTap: (at: number) => void;
}

/** A row of tiles that can be coloured. */
export function Tiles({ label, letters, colours, onTap }: TilesProps): JSX.Element {
  return (
    <Group class="tiles" label={label}>
      {Array.from(colours, (colour, at) => (
        <button
          type="button"
          class="tile"
          data-colour={letters[at] ? colour : undefined}
          disabled={!letters[at]}
          aria-label={`Letter ${at + 1}, ${letters[at] ? `${letters[at]}, ${MEANINGS[colour] ?? ""}` : "empty"}`}
          onClick={() => onTap(at)}
        >
          {letters[at]}
        </button>
      ))}
    </Group>
  );
}

export function Legend(): JSX.Element {
  return (
    <p class="legend">
      {Object.entries(MEANINGS).map(([colour, meaning]) => (
        <span>
          <i class="tile" data-colour={colour} /> {meaning}
        </span>
      ))}
    </p>
  );
}
