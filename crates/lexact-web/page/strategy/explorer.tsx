// Walks a strategy, one guess at a time.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ClueView } from "../clues/clue";
import { Word } from "../clues/word";
import type { Branch, Place } from "../engine/protocol";
import { ask } from "../engine/queue";
import type { Look } from "../state/games";
import type { ViewProps } from "../state/props";
import { submitting, TextField } from "../ui/fields";
import { Group } from "../ui/keys";
import { Note } from "../ui/note";
import { counted, grouped } from "../ui/text";

function BranchView({ look, branch, onOpen }: { look: Look; branch: Branch; onOpen: () => void }): JSX.Element {
  const { clue, next, count, examples, found, worst } = branch;
  const more = count > examples.length ? " …" : "";
  const parts = (
    <>
      <ClueView look={look} clue={clue} />
      <span class="next">
        {next === null ? <b>{clue.hit ? "Solved" : "Given up"}</b> : <Word look={look} word={next} />}
      </span>
      <span class="size">
        {counted(count, look.noun)}
        <small>{found < count ? `${grouped(count - found)} lost` : `by guess ${worst ?? ""}`}</small>
      </span>
      <small class="examples">{count > 1 || next === null ? examples.join(" ") + more : ""}</small>
    </>
  );
  return next === null ? (
    <div class="branch">{parts}</div>
  ) : (
    <button class="branch" onClick={onOpen}>
      {parts}
    </button>
  );
}

export function Explorer({ look, act, spot, file, place }: ViewProps & { file: string; place: Place }): JSX.Element {
  const [word, setWord] = useState("");
  const [fault, setFault] = useState<string>();
  const path = place.trail.map(({ feedback }) => feedback);
  const find = async (): Promise<void> => {
    const reply = await ask("find", { setup: spot.setup, file, word: word.trim() }).reply;
    setFault(reply.fault);
    if (reply.value) act({ type: "show", changes: { step: reply.value } });
  };
  /** The button that was pressed is about to be removed, so the focus moves to the heading. */
  const go = (step: string[]): void => {
    act({ type: "show", changes: { step } });
    document.getElementById("explorer-title")?.focus();
  };
  return (
    <section class="card explorer" aria-labelledby="explorer-title">
      <form class="entry" onSubmit={submitting(find)}>
        <TextField label="Show the way to a secret" value={word} onValue={setWord} />
        <button>Find</button>
      </form>
      <Note kind="fault" text={fault} />
      {path.length > 0 && (
        <Group class="trail" label="The way here">
          {place.trail.map((clue, at) => (
            <button class="plain" onClick={() => go(path.slice(0, at))}>
              <span class="unseen">Back to </span>
              <ClueView look={look} clue={clue} />
            </button>
          ))}
          <button class="plain" onClick={() => go(path.slice(0, -1))}>
            Back
          </button>
        </Group>
      )}
      <h2 id="explorer-title" tabIndex={-1} aria-live="polite">
        Guess {path.length + 1} is <Word look={look} word={place.guess} />, with {counted(place.count, look.noun)} left
      </h2>
      <p class="hint">Each row is a feedback that it may get, and the guess to make then.</p>
      <Group class="branches" label="Branches">
        {place.branches.map((branch) => (
          <BranchView look={look} branch={branch} onOpen={() => go([...path, branch.clue.feedback])} />
        ))}
      </Group>
    </section>
  );
}
