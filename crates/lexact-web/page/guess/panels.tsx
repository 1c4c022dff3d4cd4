// Each board with its guesses so far. A row's feedback can be corrected, and a row can be removed.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { ClueNote } from "../clues/clue";
import { Score } from "../clues/score";
import { recoloured, Tiles } from "../clues/tiles";
import { Word } from "../clues/word";
import type { Row } from "../engine/protocol";
import type { ViewProps } from "../state/props";
import { clueText, feedbackOf } from "../state/state";
import { Group } from "../ui/keys";
import { grouped } from "../ui/text";

type RowProps = ViewProps & { row: Row; at: number; panel: number };

function RowView({ look, model, act, board, row, at, panel }: RowProps): JSX.Element {
  const { clue, left, warning } = row;
  const [isScoring, setScoring] = useState(false);
  const own = at - board.logged;
  const written = feedbackOf(model.state.clue[own] ?? "");
  const name = `${board.panels.length > 1 ? `Board ${panel + 1}, guess` : "Guess"} ${at + 1}, ${clue.guess}`;
  // The model is ahead of the engine's board after a tap, and the next tap has to build on that one.
  const spellings = [written[panel] ?? "", clue.feedback, "b".repeat(board.length)];
  const colours = spellings.find((text) => text.length === board.length && /^[byg]+$/.test(text)) ?? "";
  const correct = (part: string): void => {
    const feedback = board.panels.map((_, other) => (other === panel ? part : (written[other] ?? ""))).join("/");
    act({ type: "correct", at: own, clue: clueText({ guess: clue.guess, feedback }) });
    setScoring(false);
  };
  const score = clue.feedback ? <Score look={look} feedback={clue.feedback} /> : "?";
  return (
    <li class="row">
      <span class="left">
        {!clue.hit && left !== null && (
          <>
            <b>{grouped(left)}</b> left
          </>
        )}
      </span>
      {clue.tiles.length > 0 ? (
        <Tiles
          label={name}
          letters={clue.tiles}
          colours={colours}
          onTap={(place) => correct(recoloured(colours, place))}
        />
      ) : (
        <span class="clue">
          <Word look={look} word={clue.guess} />{" "}
          {own < 0 || board.scores.length === 0 ? (
            score
          ) : (
            <button class="rescore" aria-expanded={isScoring} onClick={() => setScoring(!isScoring)}>
              <span class="unseen">Correct the score of guess {at + 1}, </span>
              {score}
            </button>
          )}
        </span>
      )}
      {own < 0 ? (
        <span class="left">on screen</span>
      ) : (
        <button
          class="plain remove"
          aria-label={`Remove ${name.toLowerCase()}`}
          onClick={() => act({ type: "remove", at: own })}
        >
          ×
        </button>
      )}
      {isScoring && (
        <Group class="scores" label={`Right score of guess ${at + 1}`}>
          {board.scores.map((feedback) => (
            <button aria-pressed={feedback === clue.feedback} onClick={() => correct(feedback)}>
              <Score look={look} feedback={feedback} />
            </button>
          ))}
        </Group>
      )}
      <ClueNote look={look} kind="notice" text={warning} />
    </li>
  );
}

/** `next` draws the row of the next guess on an open board. */
export function Panels({ next, ...props }: ViewProps & { next?: (panel: number) => ComponentChildren }): JSX.Element {
  const { look, board } = props;
  const isSeveral = board.panels.length > 1;
  return (
    <>
      <div class="panels">
        {board.panels.map(({ rows, solution }, panel) => (
          <div class="panel">
            {isSeveral && (
              <h3>
                Board {panel + 1}
                {solution !== null && ", solved"}
              </h3>
            )}
            {rows.length > 0 && (
              <ol class="rows">
                {rows.map((row, at) => (
                  <RowView key={`${at} ${row.clue.guess}`} {...props} {...{ row, at, panel }} />
                ))}
              </ol>
            )}
            {solution === null && next?.(panel)}
          </div>
        ))}
      </div>
      {board.panels.map(({ fault }, at) => (
        <ClueNote look={look} kind="fault" text={fault && isSeveral ? `board ${at + 1}: ${fault}` : fault} />
      ))}
    </>
  );
}
