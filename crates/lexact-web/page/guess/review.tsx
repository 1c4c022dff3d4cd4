// The review: each guess of a game compared with perfect play.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ClueNote, ClueView } from "../clues/clue";
import { Word } from "../clues/word";
import type { Board, Review, Turn } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import type { Look } from "../state/games";
import type { ViewProps } from "../state/props";
import { Copy } from "../ui/copy";
import { Figures, Proof } from "../ui/figures";
import { Searching } from "../ui/searching";
import { counted, grouped, percent } from "../ui/text";
import { AnotherGame } from "./another-game";

/** The time limit of each search. A review runs up to two for each guess. */
const SHORT = { milliseconds: 3000 };
const LONG = { milliseconds: 120_000 };

function signed(guesses: number): string {
  // Show a third decimal where two would round a small cost to zero.
  const size = Math.abs(guesses).toFixed(Math.abs(guesses) > 0.0005 && Math.abs(guesses) < 0.005 ? 3 : 2);
  return Number(size) === 0 ? size : `${guesses < 0 ? "−" : "+"}${size}`;
}

function TurnView({ look, turn }: { look: Look; turn: Turn }): JSX.Element {
  const { guess, clues, before, after, best, lost, luck, chance, best_chance: bestChance, proven } = turn;
  const sizes = (counts: number | number[]): string => [counts].flat().filter(Boolean).map(grouped).join(" + ");
  return (
    <li>
      <span class="clues">
        {clues.map((clue) => (
          <ClueView look={look} clue={clue} />
        ))}
      </span>
      <p class="verdict">
        {best === guess ? (
          <b class="good">{proven ? "A best guess" : "As good as any found"}</b>
        ) : (
          <>
            <Word look={look} word={best} /> was better
          </>
        )}
        <small>
          {typeof before === "number" ? counted(before, look.noun) : `${sizes(before)} ${look.noun}s`},{" "}
          {sizes(after) ? `then ${sizes(after)}` : "solved"}
          {chance !== null &&
            bestChance !== null &&
            chance < bestChance &&
            percent(chance) !== percent(bestChance) &&
            `. The chance to win fell from ${percent(bestChance)} to ${percent(chance)}`}
          {!proven && ". Not proven"}
        </small>
      </p>
      <Figures
        figures={[
          ["choice", signed(lost)],
          ["luck", signed(-luck)],
        ]}
      />
    </li>
  );
}

function Report({ look, review }: { look: Look; review: Review }): JSX.Element {
  const { turns, par, lost, luck, proven, share } = review;
  const figures: [string, string][] = [
    [proven ? "perfect play’s average" : "best play found", par.toFixed(2)],
    ["your choices", signed(lost)],
    [luck < 0 ? "bad luck" : "good luck", signed(-luck)],
  ];
  return (
    <>
      <div class="card-top">
        <h2>Your {counted(turns.length, "guess")} against perfect play</h2>
        <Proof proven={proven} of="" />
      </div>
      <Figures figures={figures} />
      <ol class="turns">
        {turns.map((turn) => (
          <TurnView look={look} turn={turn} />
        ))}
      </ol>
      <p class="hint">
        Figures are guesses added or saved, so lower is better. “Choice” is what your guess costs on average beyond the
        best one. “Luck” is how the feedback turned out against what that guess could expect.
      </p>
      {share && (
        <div class="share-text">
          <pre>{share}</pre>
          <Copy label="Copy share text" text={() => share} otherwise="Select it, and copy" />
        </div>
      )}
    </>
  );
}

export function ReviewCard({ look, spot, board, isCurrent }: ViewProps): JSX.Element {
  const [patientWith, setPatientWith] = useState<Board>();
  const effort = patientWith === board ? LONG : SHORT;
  const job = useAnswer("review", board.played && isCurrent ? { spot, ...effort } : undefined);
  return (
    <section class="card review" aria-label="Review">
      {board.played === 0 && <p class="hint">There is nothing to review yet. Play a game, or enter a finished one.</p>}
      {job.value && <Report look={look} review={job.value} />}
      {job.value?.proven === false && effort === SHORT && (
        <div class="actions">
          <button onClick={() => setPatientWith(board)}>Search for longer</button>
        </div>
      )}
      {job.busy && <Searching job={job} label="Comparing each guess with perfect play…" />}
      <ClueNote look={look} kind="fault" text={job.fault}>
        {job.canRetry && <button onClick={job.retry}>Try again</button>}
      </ClueNote>
    </section>
  );
}

export function ReviewView(props: ViewProps): JSX.Element {
  return (
    <div class="columns wide-first">
      <ReviewCard {...props} />
      {/* A screen's log already has guesses of its own. */}
      {props.board.logged === 0 && <AnotherGame {...props} />}
    </div>
  );
}
