// Guesses and feedback, drawn. Each colour comes with a shape or a sign of its own.

import type { JSX } from "preact";
import type { Clue } from "../engine/protocol";
import { isCode, type Look } from "../games";
import { Group } from "../ui/keys";
import { Note, type NoteProps } from "../ui/note";
import { lettersOf } from "../ui/text";

const MEANINGS: Partial<Record<string, string>> = { b: "absent", y: "elsewhere", g: "in place" };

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

export function Peg({ look, symbol }: { look: Look; symbol: string | undefined }): JSX.Element {
  return (
    <i class={look.pieces === "pegs" ? "peg" : "peg digit"} data-symbol={symbol}>
      {symbol}
    </i>
  );
}

export function Word({ look, word }: { look: Look; word: string }): JSX.Element {
  if (look.pieces !== "pegs") return <bdi class="word">{word}</bdi>;
  return (
    <span class="pegs" role="img" aria-label={word}>
      {lettersOf(word).map((symbol) => (
        <Peg look={look} symbol={symbol} />
      ))}
    </span>
  );
}

export function feedbackText(look: Look, feedback: string): string {
  if (look.pieces === "tiles") return Array.from(feedback, (colour) => MEANINGS[colour]).join(", ");
  if (feedback === "hit") return "the secret";
  return feedback
    .split(",")
    .map((count, at) => `${look.score[at] ?? ""} ${count}`)
    .join(", ");
}

/** Feedback that is one number or two. */
export function Score({ look, feedback }: { look: Look; feedback: string }): JSX.Element {
  const [black = 0, white = 0] = feedback.split(",").map(Number);
  const pins = (count: number, kind: string): JSX.Element[] => Array.from({ length: count }, () => <i class={kind} />);
  return (
    <span class={look.pieces === "pegs" ? "score pins" : "score"} role="img" aria-label={feedbackText(look, feedback)}>
      {look.pieces === "pegs" && (black + white ? [pins(black, "black"), pins(white, "white")] : "none")}
      {look.pieces === "digits" && `${black}B ${white}C`}
      {!isCode(look) && feedback}
    </span>
  );
}

/** A clue that is only to be read. */
export function ClueView({ look, clue }: { look: Look; clue: Clue }): JSX.Element {
  if (look.pieces !== "tiles") {
    return (
      <span class="clue">
        <Word look={look} word={clue.guess} /> <Score look={look} feedback={clue.feedback} />
      </span>
    );
  }
  return (
    <span class="clue small-tiles" role="img" aria-label={`${clue.guess}: ${feedbackText(look, clue.feedback)}`}>
      {lettersOf(clue.guess).map((letter, at) => (
        <i class="tile" data-colour={clue.feedback[at]}>
          {letter}
        </i>
      ))}
    </span>
  );
}

/** A message in which the engine's clues, such as `crane=..y.g`, are drawn as tiles. */
export function ClueNote({ look, ...note }: NoteProps & { look: Look }): JSX.Element {
  const piece = (text: string): JSX.Element | string => {
    const [, guess = "", feedback = "", rest] = /^(\S+)=([.yg]+)(\S*)$/.exec(text) ?? [];
    const length = lettersOf(guess).length;
    if (length === 0 || feedback.length < length) return text;
    const clue = { guess, feedback: feedback.slice(0, length).replaceAll(".", "b"), hit: false };
    return (
      <>
        <ClueView look={look} clue={clue} />
        {feedback.slice(length)}
        {rest}
      </>
    );
  };
  return <Note {...note} draw={(text) => text.split(/(\s)/).map(piece)} />;
}
