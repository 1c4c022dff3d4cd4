// The words that fit one board's clues, each with its chance.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Word } from "../clues/word";
import type { Standing } from "../engine/protocol";
import type { Look } from "../state/games";
import { Group } from "../ui/keys";
import { Note } from "../ui/note";
import { counted, grouped, percent } from "../ui/text";

interface WordsProps {
  look: Look;
  standing: Standing;
  /** The board's number, if there are several. */
  number?: number;
  onPick?: (word: string) => void;
}

export function WordsLeft({ look, standing, number, onPick }: WordsProps): JSX.Element {
  const { count, candidates, outside, others, otherWords } = standing;
  const [unfolded, setUnfolded] = useState<Standing>();
  const isUnfolded = unfolded === standing;
  const atFirst = number ? 9 : 24;
  const shown = isUnfolded ? candidates : candidates.slice(0, atFirst);
  const all = count > candidates.length ? "more" : "all";
  const [likeliest = 0, rarest = 0] = [candidates[0]?.[1], candidates.at(-1)?.[1]];
  const isEven = likeliest === rarest;
  const id = `left-title${number ?? ""}`;
  const chip = (word: string, chance?: number): JSX.Element => (
    <button class="chip" aria-disabled={!onPick} onClick={() => onPick?.(word)}>
      <Word look={look} word={word} /> {chance !== undefined && <small>{percent(chance)}</small>}
    </button>
  );
  return (
    <section class="card" aria-labelledby={id}>
      <div class="card-top">
        <h2 id={id} aria-live="polite">
          {number && `Board ${number}: `}
          {counted(count, look.noun)} left
          {isEven && count > 1 && <small> {percent(likeliest)} each</small>}
        </h2>
        {count > atFirst && (
          <button
            class="plain"
            aria-expanded={isUnfolded}
            onClick={() => setUnfolded(isUnfolded ? undefined : standing)}
          >
            {isUnfolded ? "Show fewer" : `Show ${all}`}
          </button>
        )}
      </div>
      <Note
        kind="notice"
        text={outside ? "no likely secret fits the clues, so these come from the further guesses" : null}
      />
      <Group class="words candidates" label="Candidates">
        {shown.map(([word, chance]) => chip(word, isEven ? undefined : chance))}
        {shown.length < count && <span class="quiet">and {grouped(count - shown.length)} more</span>}
      </Group>
      {others > 0 && (
        <Group class="words others" label="Rarer words">
          <span class="quiet">
            {counted(others, `rarer ${look.noun}`)} also {others === 1 ? "fits" : "fit"}. The figures leave{" "}
            {others === 1 ? "it" : "them"} out.
          </span>
          {otherWords.map((word) => chip(word))}
        </Group>
      )}
    </section>
  );
}
