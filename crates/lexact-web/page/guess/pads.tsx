// Buttons for a code's pegs, and for feedback that is a score.

import type { JSX } from "preact";
import { Score } from "../clues/score";
import { colourOf, Peg, Word } from "../clues/word";
import type { Board, Outcomes } from "../engine/protocol";
import type { Asked } from "../engine/use-answer";
import type { Look } from "../state/games";
import { Group } from "../ui/keys";
import { grouped } from "../ui/text";

interface PaletteProps {
  look: Look;
  board: Board;
  typed: string;
  onTyped: (typed: string) => void;
}

export function Palette({ look, board, typed, onTyped }: PaletteProps): JSX.Element {
  return (
    <Group class="palette" label="Pegs">
      {board.symbols.map((symbol) => (
        <button type="button" onClick={() => onTyped((typed.length < board.length ? typed : "") + symbol)}>
          <Peg look={look} symbol={symbol} />
          {colourOf(look, symbol) && <small>{colourOf(look, symbol)}</small>}
        </button>
      ))}
      <button type="button" class="erase" aria-label="Remove the last peg" onClick={() => onTyped(typed.slice(0, -1))}>
        ←
      </button>
    </Group>
  );
}

interface ScoresProps {
  look: Look;
  asked: Asked<Outcomes>;
  onScore: (feedback: string) => void;
}

/** Scores that no candidate gives stay enabled, so that the engine can point out which earlier clue is wrong. */
export function Scores({ look, asked, onScore }: ScoresProps): JSX.Element {
  const known = asked.latest;
  if (!known) return <p class="hint">Enter a guess, and then click its score.</p>;
  return (
    <>
      <p class="hint">
        What did <Word look={look} word={known.guess} /> score{look.pieces === "word" && ` (${look.score.join()})`}?
      </p>
      <Group class="scores" label="Score">
        {known.outcomes.map(({ feedback, hit, left }) => (
          <button type="button" class={left ? undefined : "unlikely"} onClick={() => asked.busy || onScore(feedback)}>
            <Score look={look} feedback={feedback} />
            <small>{hit && left ? "solved" : `${left ? grouped(left) : "none"} left`}</small>
          </button>
        ))}
      </Group>
    </>
  );
}
