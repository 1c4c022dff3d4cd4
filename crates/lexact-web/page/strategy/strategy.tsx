// The view of a whole strategy: searched for, or opened from a file.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Word } from "../clues/word";
import type { Solution } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import type { ViewProps } from "../state/props";
import { setupOf } from "../state/state";
import { submitting, TextField } from "../ui/fields";
import { costs, Figures, Histogram, Proof } from "../ui/figures";
import { OpenFile } from "../ui/files";
import { Note } from "../ui/note";
import { boundsText, Searching } from "../ui/searching";
import { counted, grouped } from "../ui/text";
import { Downloads } from "./downloads";
import { Explorer } from "./explorer";

function origin(solution: Solution | undefined): string {
  if (!solution) return "From your file. It is valid, but nothing shows that it is the best.";
  if (!solution.proven) return boundsText(solution.bounds);
  if (solution.book) return "From the opening book.";
  return `Searched ${counted(solution.nodes, "position")} in ${solution.seconds.toFixed(2)} s.`;
}

export function StrategyView(props: ViewProps): JSX.Element {
  const { look, state, change } = props;
  const setup = setupOf(state);
  const question = JSON.stringify([setup, state.first]);
  const [opener, setOpener] = useState<string>();
  const [attempt, setAttempt] = useState(0);
  const [opened, setOpened] = useState<{ question: string; file?: string; fault?: string }>();
  const own = opened?.question === question ? opened : undefined;
  const job = useAnswer("solve", own?.file === undefined ? { setup, first: state.first } : undefined, attempt);
  const file = own?.file ?? job.value?.file;
  const explored = useAnswer("explore", file === undefined ? undefined : { setup, file, path: state.step });
  const place = explored.latest;

  const solve = (): void => {
    change({ first: (opener ?? state.first).trim(), step: [] });
    setOpened(undefined);
    setOpener(undefined);
    setAttempt(attempt + 1);
  };
  return (
    <div class="columns narrow-first strategy">
      <section class="card summary" aria-labelledby="strategy-title">
        <div class="card-top">
          <h2 id="strategy-title">Strategy</h2>
          {place && <Proof proven={job.value?.proven ?? false} of={state.first ? "for this opener" : "best"} />}
        </div>

        <Note kind="fault" text={own?.fault ?? job.fault ?? explored.fault} />
        {place && (
          <>
            <p class="best">
              <Word look={look} word={place.stats.first} />
            </p>
            <Figures figures={costs(place.stats, 4)} />
            <Histogram histogram={place.stats.histogram} />
            <p class="hint">
              It finds {grouped(place.stats.found)} of {counted(place.stats.secrets, "secret")} in{" "}
              {counted(place.stats.total, "guess")} in all. {origin(job.value)}
            </p>
          </>
        )}
        <form class="entry" onSubmit={submitting(solve)}>
          <TextField label="First guess" placeholder="the best one" value={opener ?? state.first} onValue={setOpener} />
          <button>Solve</button>
        </form>
      </section>
      {job.busy && (
        <section class="card explorer" aria-label="Search">
          <Searching job={job} bounds={job.progress?.bounds} label="Searching for the best strategy…" />
          <p class="hint">
            The proof is complete when the lower bound meets the best strategy found. That may take very long for a
            large puzzle. Stop at any time to get the best strategy so far.
          </p>
        </section>
      )}
      {place && file !== undefined && <Explorer {...props} file={file} place={place} />}
      <section class="card files" aria-labelledby="files-title">
        <h2 id="files-title">Files</h2>
        {place && file !== undefined && <Downloads setup={setup} file={file} place={place} />}
        <div class="actions">
          <OpenFile
            label="Open and check a strategy"
            onText={(text) => setOpened({ question, file: text })}
            onFault={(fault) => setOpened({ ...own, question, fault })}
          />
        </div>
      </section>
    </div>
  );
}
