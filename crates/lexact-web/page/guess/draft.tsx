// The boards with the input row for the next guess and its feedback. It shows the suggested guess until the user types.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ClueNote } from "../clues/clue";
import { Legend, recoloured, Tiles } from "../clues/tiles";
import { Peg } from "../clues/word";
import type { Outcomes } from "../engine/protocol";
import { ask } from "../engine/queue";
import { useAnswer } from "../engine/use-answer";
import { isCode, type Look } from "../state/games";
import type { Draft as Entered } from "../state/model";
import type { ViewProps } from "../state/props";
import { submitting, VERBATIM } from "../ui/fields";
import { useKeys, useStrayFocus } from "../ui/keys";
import { Note } from "../ui/note";
import { counted, lettersOf } from "../ui/text";
import { Palette, Scores } from "./pads";
import { Panels } from "./panels";

/** Whether the text goes on after the guess, as in `crane ..y.g` or `1122=1,0`. An equation has one `=` of its own. */
function isWholeClue(look: Look, text: string): boolean {
  return look.name === "nerdle" ? /=[^=\s]+[=\s]+\S/.test(text) : /[=\s]/.test(text);
}

function preview(look: Look, { outcomes }: Outcomes, colours: string | undefined): string {
  const outcome = outcomes.find(({ feedback }) => feedback === colours);
  if (!colours?.match(/[by]/)) return "That solves it.";
  if (!outcome) return `No ${look.noun} that is left gives these colours.`;
  return `These colours leave ${counted(outcome.left, look.noun)}.`;
}

export function Draft({ suggestion, ...props }: ViewProps & { suggestion: string | undefined }): JSX.Element {
  const { look, model, act, spot, board, isCurrent } = props;
  const { state, draft } = model;
  const { typed } = draft;
  const input = useStrayFocus<HTMLInputElement>(board);
  // A refusal is about one draft, and goes with it.
  const [refused, setRefused] = useState<{ draft: Entered; clues: string[]; fault: string }>();
  const hasTiles = look.pieces === "tiles";
  const guess = typed.trim() || (suggestion ?? "");
  // Only the engine knows a language's tiles and the colours' names, so it sees all that is long enough.
  const signs = lettersOf(guess);
  const hasOwnTiles = [state.language, state.letters, state.tiles].some(Boolean);
  const isWorthAsking = signs.length >= board.length || (hasOwnTiles && guess !== "");
  const asked = useAnswer("outcomes", isWorthAsking && isCurrent ? { spot, guess } : undefined);
  const known = asked.value;
  const letters = known && known.tiles.length > 0 ? known.tiles : signs;
  const isWhole = known !== undefined || (signs.length === board.length && !hasOwnTiles);
  const colours = board.panels.map((_, panel) => (typed && draft.colours[panel]) || "b".repeat(board.length));
  // Digits are a shortcut for feedback only where they cannot be part of a guess.
  const hasDigitKeys = board.panels.length === 1 && !isCode(look) && look.name !== "nerdle" && !/\d/.test(guess);

  const type = (text: string): void =>
    act({ type: "draft", draft: { typed: text, colours: text && typed ? draft.colours : [] } });
  const tap = (panel: number, at: number): void => {
    if (at >= letters.length) return;
    act({ type: "draft", draft: { typed: guess, colours: colours.with(panel, recoloured(colours[panel] ?? "", at)) } });
  };
  const add = async (text: string): Promise<void> => {
    const { value, fault } = await ask("clue", { setup: spot.setup, text }).reply;
    if (fault !== undefined) setRefused({ draft, clues: state.clue, fault });
    else act({ type: "add", clue: value, after: state.clue });
  };
  const submit = (): void => {
    if (!isCurrent) return;
    const feedback = board.panels.map(({ solution }, panel) => (solution === null ? colours[panel] : "")).join("/");
    const fault = `a guess has ${counted(board.length, isCode(look) ? "place" : "letter")}`;
    if (!isWhole && isWholeClue(look, guess)) void add(guess);
    else if (!isWhole && !hasOwnTiles) setRefused({ draft, clues: state.clue, fault });
    else if (hasTiles) void add(`${guess}=${feedback}`);
    else input.current?.form?.querySelector<HTMLElement>(".scores button")?.focus();
  };
  const paste = async (event: ClipboardEvent): Promise<void> => {
    const text = event.clipboardData?.getData("text").trim() ?? "";
    if (!hasTiles || !text.includes("\n")) return;
    event.preventDefault();
    const { value } = await ask("shared", { setup: spot.setup, text }).reply;
    if (value) return act({ type: "replay", clues: value });
    // A game's share text has no words. The Review view has the form that asks for them.
    act({ type: "draft", draft: { shared: text } });
    act({ type: "show", changes: { view: "review" } });
  };
  useKeys((event) => {
    const { key, target } = event;
    const field = input.current;
    const isSelecting = target === field && field?.selectionStart !== field?.selectionEnd;
    if (/^\d$/.test(key) && hasDigitKeys && isWhole && !isSelecting && (hasTiles || board.length < 10)) {
      event.preventDefault();
      if (hasTiles) tap(0, (Number(key) + 9) % 10);
      else if (!event.repeat) void add(`${guess}=${key}`);
    } else if (key === "Enter" && target instanceof Element && target.matches(".draft, .next-row .tile")) {
      event.preventDefault();
      submit();
    } else if (/^(\S|Backspace)$/u.test(key)) {
      field?.focus();
    }
  });

  const nextRow = (panel: number): JSX.Element => (
    <div class={typed ? "row next-row" : "row next-row suggested"}>
      <Tiles
        label={`Colours of the new guess${board.panels.length > 1 ? ` on board ${panel + 1}` : ""}`}
        letters={letters}
        colours={colours[panel] ?? ""}
        onTap={(at) => tap(panel, at)}
      />
    </div>
  );
  const refusal = refused?.draft === draft && refused.clues === state.clue ? refused.fault : undefined;
  const hasPreview = known && typed && board.panels.length === 1 && board.panels[0].standing;
  return (
    <>
      <Panels {...props} next={hasTiles ? nextRow : undefined} />
      <form class="draft" tabIndex={-1} aria-label="The next guess" onSubmit={submitting(submit)}>
        {isCode(look) && (
          <>
            <div class="pegs big" aria-hidden="true">
              {Array.from({ length: board.length }, (_, at) => (
                <Peg look={look} symbol={(known?.guess ?? signs)[at]} />
              ))}
            </div>
            <Palette look={look} board={board} typed={typed} onTyped={type} />
          </>
        )}
        {hasTiles && (
          <p class="hint" role="status">
            {hasPreview ? preview(look, known, colours[0]) : "Tap the tiles to match the game’s colours."}
          </p>
        )}
        <div class="entry">
          <input
            {...VERBATIM}
            ref={input}
            aria-label="Your guess"
            enterkeyhint="done"
            value={typed}
            placeholder={suggestion ?? "Your guess"}
            onInput={(event) => type(event.currentTarget.value)}
            onPaste={(event) => void paste(event)}
          />
          {hasTiles && <button class="primary">Add guess</button>}
        </div>
        <Note kind="fault" text={refusal ?? (isWhole ? asked.fault : undefined)} />
        <ClueNote look={look} kind="notice" text={known?.warning} />
        {!hasTiles && (
          <Scores look={look} asked={asked} onScore={(feedback) => void add(`${known?.guess ?? guess}=${feedback}`)} />
        )}
        {hasTiles && <Legend />}
        {hasTiles && hasDigitKeys && (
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
            onClick={() => known && act({ type: look.name === "fallout" ? "dud" : "strike", word: known.guess })}
          >
            {look.name === "fallout" ? "Removed as a dud? Strike it out" : "Not accepted by the game? Strike it out"}
          </button>
        )}
      </form>
    </>
  );
}
