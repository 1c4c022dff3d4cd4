// The input row for the next guess and its feedback. It shows the suggested guess until the user types.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ClueNote } from "../clues/clue";
import { Legend, recoloured, Tiles } from "../clues/tiles";
import { Peg } from "../clues/word";
import { ask } from "../engine/queue";
import { useAnswer } from "../engine/use-answer";
import { isCode } from "../state/games";
import type { ViewProps } from "../state/props";
import { clueText, setupOf, spotOf } from "../state/state";
import { submitting, VERBATIM } from "../ui/fields";
import { useKeys, useStrayFocus } from "../ui/keys";
import { Note } from "../ui/note";
import { counted, lettersOf } from "../ui/text";
import { Palette, Scores } from "./pads";

type DraftProps = ViewProps & { typed: string; onTyped: (typed: string) => void; suggestion: string | undefined };

export function Draft({ look, state, change, board, isCurrent, typed, onTyped, suggestion }: DraftProps): JSX.Element {
  const [painted, setPainted] = useState("");
  const [fault, setFault] = useState<string>();
  const input = useStrayFocus<HTMLInputElement>(board);
  const hasTiles = look.pieces === "tiles";
  const guess = typed.trim() || (suggestion ?? "");
  const letters = lettersOf(guess);
  const isWhole = letters.length === board.length;
  const colours = typed && painted.length === board.length ? painted : "b".repeat(board.length);
  const asked = useAnswer("outcomes", isWhole && isCurrent ? { spot: spotOf(state), guess } : undefined);

  const type = (text: string): void => {
    onTyped(text);
    setFault(undefined);
    if (!text || !typed) setPainted("");
  };
  const tap = (at: number): void => {
    if (at >= letters.length) return;
    onTyped(guess);
    setPainted(recoloured(colours, at));
  };
  const add = async (text: string): Promise<void> => {
    const { value, fault } = await ask("clue", { setup: setupOf(state), text }).reply;
    if (!value) return setFault(fault);
    type("");
    change({ clue: [...state.clue, clueText(value)] });
  };
  const submit = (): void => {
    // Text that is longer than a word is read as a whole clue, such as `crane ..y.g`.
    if (letters.length > board.length && /[ =]/.test(guess)) void add(guess);
    else if (!isWhole) setFault(`a guess has ${counted(board.length, isCode(look) ? "place" : "letter")}`);
    else if (hasTiles) void add(`${guess}=${colours}`);
    else input.current?.form?.querySelector<HTMLElement>(".scores button")?.focus();
  };
  useKeys((event) => {
    const { key, target } = event;
    const field = input.current;
    const isSelecting = target === field && field?.selectionStart !== field?.selectionEnd;
    // Once the word is complete, a digit key colours the tile at that place, or enters that score.
    const isDone = typed ? lettersOf(typed).length === board.length : isWhole && !/\d/.test(guess);
    if (/^\d$/.test(key) && isDone && !isSelecting && (hasTiles || (!isCode(look) && board.length < 10))) {
      event.preventDefault();
      if (hasTiles) tap((Number(key) + 9) % 10);
      else void add(`${guess}=${key}`);
    } else if (key === "Enter" && target instanceof Element && target.matches(".draft, .draft .tile")) {
      event.preventDefault();
      submit();
    } else if (/^(\S|Backspace)$/u.test(key)) {
      field?.focus();
    }
  });
  const strike = (word: string): void => {
    type("");
    change({ without: [...state.without, word] });
  };

  const { value: known } = asked;
  const left = known?.outcomes.find(({ feedback }) => feedback === colours);
  const preview = left?.hit
    ? "That solves it."
    : left
      ? `These colours leave ${counted(left.left, look.noun)}.`
      : `No ${look.noun} that is left gives these colours.`;
  return (
    <form
      class={typed ? "draft" : "draft suggested"}
      tabIndex={-1}
      aria-label="The next guess"
      onSubmit={submitting(submit)}
    >
      {hasTiles && (
        <div class="row">
          <Tiles label="Colours of the new guess" letters={letters} colours={colours} onTap={tap} />
        </div>
      )}
      {isCode(look) && (
        <>
          <div class="pegs big" aria-hidden="true">
            {Array.from({ length: board.length }, (_, at) => (
              <Peg look={look} symbol={letters[at]} />
            ))}
          </div>
          <Palette look={look} board={board} typed={typed} onTyped={type} />
        </>
      )}
      {hasTiles && (
        <p class="hint" role="status">
          {known && typed ? preview : "Tap the tiles to match the game’s colours."}
        </p>
      )}
      <div class="entry">
        <input
          {...VERBATIM}
          ref={input}
          aria-label="Your guess"
          enterkeyhint="done"
          value={typed}
          placeholder={suggestion ? `${suggestion}, or your own` : "Type your guess"}
          onInput={(event) => type(event.currentTarget.value)}
        />
        {hasTiles && <button class="primary">Add guess</button>}
      </div>
      <Note kind="fault" text={fault ?? asked.fault} />
      <ClueNote look={look} kind="notice" text={known?.warning} />
      {!hasTiles && <Scores look={look} asked={asked} onScore={(feedback) => void add(`${guess}=${feedback}`)} />}
      {hasTiles && <Legend />}
      {hasTiles && (
        <p class="keys">
          Keys: <kbd>1</kbd> to <kbd>{Math.min(board.length, 9)}</kbd> colour the tiles, and <kbd>Enter</kbd> adds the
          guess.
        </p>
      )}
      {!isCode(look) && (
        <button
          type="button"
          class="plain strike"
          disabled={!known?.listed}
          onClick={() => known && strike(known.guess)}
        >
          {look.name === "fallout" ? "Removed as a dud? Strike it out" : "Not accepted by the game? Strike it out"}
        </button>
      )}
    </form>
  );
}
