// A guess with its feedback.

import type { JSX } from "preact";
import type { Clue } from "../engine/protocol";
import type { Look } from "../state/games";
import { Note, type NoteProps } from "../ui/note";
import { lettersOf } from "../ui/text";
import { feedbackText, Score } from "./score";
import { Word } from "./word";

/** A read-only clue. */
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
      {clue.tiles.map((letter, at) => (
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
    const tiles = lettersOf(guess);
    const { length } = tiles;
    if (length === 0 || feedback.length < length) return text;
    const clue = { guess, feedback: feedback.slice(0, length).replaceAll(".", "b"), hit: false, tiles };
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
