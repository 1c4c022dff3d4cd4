// The view for a game under way.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ClueNote } from "../clues/clue";
import type { ViewProps } from "../state/props";
import { NO_PLAY, spotOf } from "../state/state";
import { useStrayFocus } from "../ui/keys";
import { counted } from "../ui/text";
import { AdviceCard } from "./advice";
import { Draft } from "./draft";
import { ReviewCard } from "./review";
import { Rows } from "./rows";
import { useAdvice } from "./use-advice";
import { WordsLeft } from "./words-left";

function Ending({
  guesses,
  isWon,
  onRestart,
}: {
  guesses: number;
  isWon: boolean;
  onRestart: () => void;
}): JSX.Element {
  const button = useStrayFocus<HTMLButtonElement>();
  return (
    <div class="ending">
      <p role="status">{isWon ? `Solved in ${counted(guesses, "guess")}.` : "Not solved, and no guesses are left."}</p>
      <button ref={button} class="primary" onClick={onRestart}>
        Play again
      </button>
    </div>
  );
}

export function PlayView(props: ViewProps): JSX.Element {
  const { look, state, change, board, isCurrent } = props;
  const { standing } = board;
  const [typed, setTyped] = useState("");
  // Picking a word resets the input row, including its colours.
  const [picks, setPicks] = useState(0);
  const card = useRef<HTMLElement>(null);
  const undoButton = useStrayFocus<HTMLButtonElement>(board.fault);
  const isOpen = standing !== undefined && standing.solution === null && standing.guessesLeft !== 0;
  const advising = useAdvice(isOpen && isCurrent ? spotOf(state) : undefined, standing?.count ?? 0);
  // Do not prefill the input row while the search may still change its suggestion.
  const suggestion = advising.advice?.proven || !advising.busy ? advising.advice?.ranking[0].guess : undefined;

  useEffect(() => {
    if (picks > 0) card.current?.querySelector<HTMLElement>(".draft")?.focus();
  }, [picks]);

  const pick = (word: string): void => {
    setTyped(word);
    setPicks(picks + 1);
  };
  const restart = (): void => {
    setTyped("");
    change({ ...NO_PLAY, words: look.paste ? "" : state.words });
  };
  const hasMoves = state.clue.length + state.without.length > 0;
  const undo = (): void =>
    change(state.clue.length ? { clue: state.clue.slice(0, -1) } : { without: state.without.slice(0, -1) });

  return (
    <div class="columns">
      <section
        ref={card}
        class={board.length > 6 ? "card board long" : "card board"}
        aria-labelledby="board-title"
        style={{ "--length": board.length }}
      >
        <div class="card-top">
          <h2 id="board-title">
            {isOpen ? `Guess ${board.rows.length + 1}${board.cap === null ? "" : ` of ${board.cap}`}` : "Your game"}
          </h2>
          <button ref={board.fault ? undoButton : undefined} class="plain" aria-disabled={!hasMoves} onClick={undo}>
            Undo
          </button>
          <button class="plain" onClick={restart}>
            {look.paste ? "New list" : "New game"}
          </button>
        </div>
        <Rows {...props} />
        <ClueNote look={look} kind="fault" text={board.fault} />
        {isOpen && <Draft key={picks} {...props} typed={typed} onTyped={setTyped} suggestion={suggestion} />}
        {standing && !isOpen && (
          <Ending guesses={board.rows.length} isWon={standing.solution !== null} onRestart={restart} />
        )}
      </section>
      <div class="stack">
        {isOpen && <AdviceCard look={look} advising={advising} onPick={pick} />}
        {standing?.solution === null && <WordsLeft {...props} standing={standing} onPick={isOpen ? pick : undefined} />}
        {standing && !isOpen && <ReviewCard {...props} />}
      </div>
    </div>
  );
}
