// The current word, and the history of moves.

import type { JSX } from "preact";
import type { Letters as Board } from "../engine/protocol";
import { Group, useStrayFocus } from "../ui/keys";

interface LettersProps {
  letters: string[];
  winning: number[] | undefined;
  over: boolean;
  /** Absent while it is not the player's turn. */
  onDelete: ((place: number) => void) | undefined;
}

export function Letters({ letters, winning, over, onDelete }: LettersProps): JSX.Element {
  const last = useStrayFocus<HTMLButtonElement>(letters.length);
  return (
    <Group class={over ? "letters over" : "letters"} label="Letters">
      {letters.map((letter, at) => (
        <button
          ref={at === letters.length - 1 ? last : undefined}
          class={winning?.includes(at) ? "letter winning" : "letter"}
          aria-label={`Delete ${letter}, letter ${at + 1}${winning?.includes(at) ? ", which wins" : ""}`}
          aria-disabled={!onDelete}
          onClick={() => onDelete?.(at)}
        >
          {letter}
        </button>
      ))}
    </Group>
  );
}

export function History({
  history,
  player,
}: Pick<Board, "history"> & { player: (turn: number) => string }): JSX.Element {
  return (
    <ol class="history" aria-label="Moves" aria-live="polite">
      {history.map(({ letters, place }, turn) => (
        <li>
          <span>
            {player(turn)} deleted <b>{letters[place]}</b>
          </span>
          <span class="word" aria-hidden="true">
            {letters.map((letter, at) => (at === place ? <del>{letter}</del> : <span>{letter}</span>))}
          </span>
        </li>
      ))}
    </ol>
  );
}
