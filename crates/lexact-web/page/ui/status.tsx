// What a view shows while it waits for the engine, and if no answer comes.

import type { ComponentChildren, JSX } from "preact";
import type { Asked } from "../engine/use-answer";
import { Note } from "./note";

/** Shows only while there is no earlier answer to look at. */
export function Loading({ job, label = "Loading…" }: { job: Asked<unknown>; label?: string }): JSX.Element | null {
  if (!job.busy || job.latest !== undefined) return null;
  return (
    <p class="loading" role="status">
      <span class="spinner" aria-hidden="true" /> {label}
    </p>
  );
}

export function Failure({ job, children }: { job: Asked<unknown>; children?: ComponentChildren }): JSX.Element {
  return (
    <Note kind="fault" text={job.fault}>
      {job.canRetry ? <button onClick={job.retry}>Try again</button> : children}
    </Note>
  );
}
