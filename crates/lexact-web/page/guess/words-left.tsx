// The words that fit the clues.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Word } from "../clues/word";
import type { Standing } from "../engine/protocol";
import type { GameProps } from "../state/props";
import { Group } from "../ui/keys";
import { Note } from "../ui/note";
import { counted, grouped } from "../ui/text";

const AT_FIRST = 36;

type WordsProps = GameProps & { standing: Standing; onPick?: (word: string) => void };

export function WordsLeft({ look, state, change, standing, onPick }: WordsProps): JSX.Element {
  const { count, candidates, outside } = standing;
  const [unfolded, setUnfolded] = useState<Standing>();
  const isUnfolded = unfolded === standing;
  const shown = isUnfolded ? candidates : candidates.slice(0, AT_FIRST);
  const all = count > candidates.length ? "more" : "all";
  const restore = (word: string): void => change({ without: state.without.filter((other) => other !== word) });
  return (
    <section class="card" aria-labelledby="left-title">
      <div class="card-top">
        <h2 id="left-title" aria-live="polite">
          {counted(count, look.noun)} left
        </h2>
        {count > AT_FIRST && (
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
      <Group class="words" label="Candidates">
        {shown.map((word) => (
          <button class="chip" aria-disabled={!onPick} onClick={() => onPick?.(word)}>
            <Word look={look} word={word} />
          </button>
        ))}
        {shown.length < count && <span class="quiet">and {grouped(count - shown.length)} more</span>}
      </Group>
      {state.without.length > 0 && (
        <Group class="words" label="Struck out">
          <span class="quiet">Struck out:</span>
          {state.without.map((word) => (
            <button class="chip" aria-label={`Restore ${word}`} title="Restore" onClick={() => restore(word)}>
              <s>
                <Word look={look} word={word} />
              </s>
            </button>
          ))}
        </Group>
      )}
    </section>
  );
}
