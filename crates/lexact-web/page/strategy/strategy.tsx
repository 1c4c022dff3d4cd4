// The view of a whole strategy: searched for, or opened from a file.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Word } from "../clues/word";
import type { Solution } from "../engine/protocol";
import { ask } from "../engine/queue";
import { useAnswer } from "../engine/use-answer";
import type { ViewProps } from "../state/props";
import { submitting, TextField } from "../ui/fields";
import { claimText, costs, Figures, Histogram, Proof } from "../ui/figures";
import { OpenFile } from "../ui/files";
import { Note } from "../ui/note";
import { boundsText, Searching } from "../ui/searching";
import { Failure, Loading } from "../ui/status";
import { counted, grouped } from "../ui/text";
import { Downloads } from "./downloads";
import { Explorer } from "./explorer";
import { useStrategy } from "./use-strategy";

function origin(solution: Solution | undefined): string {
  if (!solution) return "From your file. It is valid, but nothing shows that it is the best.";
  const book = solution.book ? "From the opening book." : "";
  if (!solution.meetsCap) return "The search was stopped before any strategy found them all. This is its best attempt.";
  if (!solution.proven) return `${book} ${boundsText(solution.bounds)}`;
  return book || `Searched ${counted(solution.nodes, "position")} in ${solution.seconds.toFixed(2)} s.`;
}

export function StrategyView(props: ViewProps): JSX.Element {
  const { look, model, spot, board } = props;
  const { setup } = spot;
  const { first, step } = model.state;
  const { kept, lookup, search, solve, open } = useStrategy(props);
  const [opener, setOpener] = useState<string>();
  const [fileFault, setFileFault] = useState<string>();
  const explored = useAnswer("explore", kept && { setup, file: kept.file, path: step });
  // The last place stays while the next one loads, but never beside another strategy's proof.
  const shownFile = useRef<string>(undefined);
  if (explored.value) shownFile.current = kept?.file;
  const place = shownFile.current === kept?.file ? explored.latest : undefined;
  const solution = kept?.solution;

  const submit = (): void => {
    solve((opener ?? first).trim());
    setOpener(undefined);
    setFileFault(undefined);
  };
  // A file replaces the strategy only once it has passed the check.
  const check = async (file: string, name: string): Promise<void> => {
    const { fault } = await ask("check", { setup, file }).reply;
    if (fault === undefined) open(file);
    else setFileFault(`the file “${name}” was not opened: ${fault}`);
  };
  return (
    <div class="columns narrow-first strategy">
      <section class="card summary" aria-labelledby="strategy-title">
        <div class="card-top">
          <h2 id="strategy-title">Strategy</h2>
          {place && (
            <Proof proven={solution?.proven ?? false} of={solution?.claim.first ? "for this opening" : "best"} />
          )}
        </div>
        {[lookup, search, explored].map((job) => (
          <Failure job={job} />
        ))}
        <Loading job={lookup.busy ? lookup : explored} />
        {place && (
          <>
            <p class="best">
              <Word look={look} word={place.stats.first} />
            </p>
            <Figures figures={costs(place.stats, 4, board.guesses > board.secrets)} />
            <Histogram histogram={place.stats.histogram} />
            <p class="hint">
              It finds {grouped(place.stats.found)} of {counted(place.stats.secrets, "secret")} in{" "}
              {counted(place.stats.total, "guess")} in all. {origin(solution)}
            </p>
            {solution && <p class="hint claim">{claimText(solution.claim, solution.rules)}</p>}
          </>
        )}
        <form class="entry" onSubmit={submitting(submit)}>
          <TextField label="First guess" placeholder="the best one" value={opener ?? first} onValue={setOpener} />
          <button>{solution?.proven === false && opener === undefined ? "Search on" : "Solve"}</button>
        </form>
        <p class="hint">To price a habit, give all the guesses that you always open with.</p>
      </section>
      <div class="stack walk">
        {search.busy && (
          <section class="card" aria-label="Search">
            <Searching job={search} bounds={search.progress?.bounds} label="Searching for the best strategy…" />
            <p class="hint">
              The proof is complete when the lower bound meets the best strategy found. That may take very long for a
              large puzzle. Stop at any time to get the best strategy so far.
            </p>
          </section>
        )}
        {place && kept && <Explorer {...props} file={kept.file} place={place} />}
      </div>
      <section class="card files" aria-labelledby="files-title">
        <h2 id="files-title">Files</h2>
        {place && kept && <Downloads setup={setup} file={kept.file} place={place} />}
        <div class="actions">
          <OpenFile
            label="Open and check a strategy"
            onText={(file, name) => void check(file, name)}
            onFault={setFileFault}
          />
        </div>
        <Note kind="fault" text={fileFault} />
      </section>
    </div>
  );
}
