// The review: each guess of a game compared with perfect play.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ClueNote, ClueView } from "../clues/clue";
import { Word } from "../clues/word";
import type { Board, Review, Turn } from "../engine/protocol";
import { ask } from "../engine/queue";
import { useAnswer } from "../engine/use-answer";
import type { Look } from "../state/games";
import type { GameProps, ViewProps } from "../state/props";
import { clueText, NO_PLAY, setupOf, spotOf } from "../state/state";
import { submitting, TextField } from "../ui/fields";
import { Figures, Proof } from "../ui/figures";
import { Note } from "../ui/note";
import { Searching } from "../ui/searching";
import { counted, grouped, percent } from "../ui/text";

/** The time limit of each search. A review runs up to two for each guess. */
const SHORT = { milliseconds: 3000 };
const LONG = { milliseconds: 120_000 };

function signed(guesses: number): string {
  // Show a third decimal where two would round a small cost to zero.
  const size = Math.abs(guesses).toFixed(Math.abs(guesses) > 0.0005 && Math.abs(guesses) < 0.005 ? 3 : 2);
  return Number(size) === 0 ? size : `${guesses < 0 ? "−" : "+"}${size}`;
}

function TurnView({ look, turn }: { look: Look; turn: Turn }): JSX.Element {
  const { clue, before, after, best, lost, luck, chance, best_chance: bestChance, proven } = turn;
  return (
    <li>
      <ClueView look={look} clue={clue} />
      <p class="verdict">
        {best === clue.guess ? (
          <b class="good">{proven ? "A best guess" : "As good as any found"}</b>
        ) : (
          <>
            <Word look={look} word={best} /> was better
          </>
        )}
        <small>
          {counted(before, look.noun)}, {clue.hit ? "solved" : `then ${grouped(after)}`}
          {chance < bestChance && `. The chance to win fell from ${percent(bestChance)} to ${percent(chance)}`}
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
  const { turns, par, lost, luck, proven } = review;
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
    </>
  );
}

function AnotherGame({ state, change }: GameProps): JSX.Element {
  const [guesses, setGuesses] = useState("");
  const [secret, setSecret] = useState("");
  const [fault, setFault] = useState<string>();
  const replay = async (): Promise<void> => {
    const words = guesses.split(/[\s,;]+/).filter(Boolean);
    const last = words.at(-1);
    if (!last) return setFault("enter the guesses first");
    const reply = await ask("replay", { setup: setupOf(state), guesses: words, secret: secret.trim() || last }).reply;
    setFault(reply.fault);
    if (reply.value) change({ ...NO_PLAY, clue: reply.value.map(clueText) });
  };
  return (
    <form class="card" onSubmit={submitting(replay)}>
      <h2>Review a finished game</h2>
      <TextField
        label="Your guesses, in order"
        placeholder="with spaces between"
        value={guesses}
        onValue={setGuesses}
      />
      <TextField label="The secret" placeholder="if it is not your last guess" value={secret} onValue={setSecret} />
      <Note kind="fault" text={fault} />
      <div class="actions">
        <button class="primary">Review it</button>
      </div>
    </form>
  );
}

export function ReviewCard({ look, state, board, isCurrent }: ViewProps): JSX.Element {
  const [patientWith, setPatientWith] = useState<Board>();
  const effort = patientWith === board ? LONG : SHORT;
  const job = useAnswer("review", board.rows.length && isCurrent ? { spot: spotOf(state), ...effort } : undefined);
  return (
    <section class="card review" aria-label="Review">
      {board.rows.length === 0 && (
        <p class="hint">There is nothing to review yet. Play a game, or enter a finished one.</p>
      )}
      {job.value && <Report look={look} review={job.value} />}
      {job.value?.proven === false && effort === SHORT && (
        <div class="actions">
          <button onClick={() => setPatientWith(board)}>Search for longer</button>
        </div>
      )}
      {job.busy && <Searching job={job} label="Comparing each guess with perfect play…" />}
      <ClueNote look={look} kind="fault" text={job.fault} />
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
