// What happens between guesses: words that are struck out, and Fallout's attempts.

import type { JSX } from "preact";
import { Word } from "../clues/word";
import { dudWord } from "../state/moves";
import type { ViewProps } from "../state/props";
import { Group } from "../ui/keys";
import { Note } from "../ui/note";
import { counted } from "../ui/text";

export function Attempts({ act, board, candidates }: ViewProps & { candidates: number }): JSX.Element | null {
  if (board.cap === null) return null;
  const left = board.cap - board.played;
  const warning = "last attempt. A miss locks the terminal, so first try its bracket pairs, or leave and start again";
  return (
    <>
      <Note kind="fault" text={left === 1 && candidates !== 1 ? warning : undefined} />
      <p class="attempts">
        {counted(left, "attempt")} left
        <button class="plain" onClick={() => act({ type: "reset" })}>
          Tries reset
        </button>
      </p>
    </>
  );
}

export function Struck({ look, model, act }: ViewProps): JSX.Element | null {
  const words = [...model.state.without, ...model.state.dud.map(dudWord)];
  if (words.length === 0) return null;
  return (
    <Group class="words struck" label="Struck out">
      <span class="quiet">Struck out:</span>
      {words.map((word) => (
        <button
          class="chip"
          aria-label={`Restore ${word}`}
          title="Restore"
          onClick={() => act({ type: "restore", word })}
        >
          <s>
            <Word look={look} word={word} />
          </s>
        </button>
      ))}
    </Group>
  );
}
