// The view for a game under way.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { undone } from "../state/model";
import type { ViewProps } from "../state/props";
import { useStrayFocus } from "../ui/keys";
import { AdviceCard } from "./advice";
import { Attempts, Struck } from "./bonuses";
import { Draft } from "./draft";
import { Ending } from "./ending";
import { Panels } from "./panels";
import { ReviewCard } from "./review";
import { useAdvice } from "./use-advice";
import { WordsLeft } from "./words-left";

export function PlayView(props: ViewProps): JSX.Element {
  const { look, model, act, spot, board, isCurrent } = props;
  const { panels, played, cap } = board;
  const card = useRef<HTMLElement>(null);
  const fault = panels.find((panel) => panel.fault)?.fault;
  const undoButton = useStrayFocus<HTMLButtonElement>(fault);
  const isWon = panels.every(({ solution }) => solution !== null);
  const isOpen = !isWon && (cap === null || played < cap);
  const isAdvised = isOpen && !fault;
  const candidates = panels.reduce((sum, panel) => sum + (panel.solution ? 0 : (panel.standing?.count ?? 0)), 0);
  const advising = useAdvice(isAdvised && isCurrent ? spot : undefined, candidates);
  // Do not prefill the input row while the search may still change its suggestion.
  const suggestion = advising.advice?.proven || !advising.busy ? advising.advice?.ranking[0].guess : undefined;

  const pick = (word: string): void => {
    act({ type: "draft", draft: { typed: word, colours: [] } });
    card.current?.querySelector<HTMLElement>(".draft")?.focus();
  };
  return (
    <div class="columns">
      <section
        ref={card}
        class={`card board ${panels.length > 1 ? "several" : board.length > 6 ? "long" : ""}`}
        aria-labelledby="board-title"
        style={{ "--length": board.length }}
      >
        <div class="card-top">
          <h2 id="board-title">{isOpen ? `Guess ${played + 1}${cap === null ? "" : ` of ${cap}`}` : "Your game"}</h2>
          <button
            ref={fault ? undoButton : undefined}
            class="plain"
            aria-disabled={!undone(model)}
            onClick={() => act({ type: "undo" })}
          >
            Undo
          </button>
          <button class="plain" onClick={() => act({ type: "restart" })}>
            {look.paste ? "New list" : "New game"}
          </button>
        </div>
        {isOpen && look.name === "fallout" && <Attempts {...props} candidates={candidates} />}
        {isOpen ? <Draft {...props} suggestion={suggestion} /> : <Panels {...props} />}
        {!isOpen && <Ending {...props} isWon={isWon} />}
        <Struck {...props} />
      </section>
      <div class="stack">
        {isAdvised && <AdviceCard look={look} board={board} advising={advising} onPick={pick} />}
        {panels.map(
          ({ solution, standing }, at) =>
            solution === null &&
            standing && (
              <WordsLeft
                key={at}
                {...{ look, standing }}
                number={panels.length > 1 ? at + 1 : undefined}
                onPick={isOpen ? pick : undefined}
              />
            ),
        )}
        {!isOpen && !fault && <ReviewCard {...props} />}
      </div>
    </div>
  );
}
