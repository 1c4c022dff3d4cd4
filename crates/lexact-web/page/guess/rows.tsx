// The guesses so far. Their colours can be corrected, and a row can be removed.

import type { JSX } from "preact";
import { ClueNote, ClueView } from "../clues/clue";
import { recoloured, Tiles } from "../clues/tiles";
import type { Row } from "../engine/protocol";
import type { ViewProps } from "../state/props";
import { clueText } from "../state/state";
import { grouped, lettersOf } from "../ui/text";

export function Rows({ look, state, change, board }: ViewProps): JSX.Element | null {
  if (board.rows.length === 0) return null;
  const draw = ({ clue, left, warning }: Row, at: number): JSX.Element => {
    const own = at - board.logged;
    const tap = (place: number): void => {
      const corrected = clueText({ guess: clue.guess, feedback: recoloured(clue.feedback, place) });
      change({ clue: state.clue.map((text, other) => (other === own ? corrected : text)) }, "replace");
    };
    const remove = (): void => change({ clue: state.clue.filter((_, other) => other !== own) });
    return (
      <li class="row">
        <span class="left">
          {!clue.hit && left !== null && (
            <>
              <b>{grouped(left)}</b> left
            </>
          )}
        </span>
        {look.pieces === "tiles" ? (
          <Tiles
            label={`Guess ${at + 1}, ${clue.guess}`}
            letters={lettersOf(clue.guess)}
            colours={clue.feedback}
            onTap={tap}
          />
        ) : (
          <ClueView look={look} clue={clue} />
        )}
        {own < 0 ? (
          <span class="left">on screen</span>
        ) : (
          <button class="plain remove" aria-label={`Remove guess ${at + 1}, ${clue.guess}`} onClick={remove}>
            ×
          </button>
        )}
        <ClueNote look={look} kind="notice" text={warning} />
      </li>
    );
  };
  return <ol class="rows">{board.rows.map(draw)}</ol>;
}
