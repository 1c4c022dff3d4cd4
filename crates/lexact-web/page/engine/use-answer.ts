// A hook that sends a request whenever its fields change, and returns the answer as state.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer, Ask, Fields, Progress } from "./protocol";
import { ask, type Job } from "./queue";

interface Status<T> {
  value?: T;
  fault?: string;
  progress?: Progress;
  stopping?: boolean;
}

export interface Asked<T> extends Status<T> {
  busy: boolean;
  /** The value or, while busy, the previous request's value. */
  latest?: T;
  stop: () => void;
}

/** Sends nothing while `fields` is undefined. Changing `attempt` sends the same request again. */
export function useAnswer<A extends Ask>(what: A, fields: Fields<A> | undefined, attempt = 0): Asked<Answer<A>> {
  const key = fields && JSON.stringify([fields, attempt]);
  const [received, setReceived] = useState<Status<Answer<A>> & { key?: string }>({});
  const job = useRef<Job<Answer<A>>>(undefined);
  const latest = useRef<Answer<A>>(undefined);

  useLayoutEffect(() => {
    setReceived({ key });
    if (!fields) return;
    job.current = ask(what, fields, (progress) => setReceived((old) => ({ ...old, progress })));
    void job.current.reply.then((reply) => setReceived((old) => ({ key, progress: old.progress, ...reply })));
    return job.current.cancel;
  }, [key]);

  const status = key !== undefined && received.key === key ? received : {};
  const busy = key !== undefined && status.value === undefined && status.fault === undefined;
  if (!busy) latest.current = status.value;
  const stop = (): void => {
    job.current?.stop();
    setReceived((old) => ({ ...old, stopping: true }));
  };
  return { ...status, busy, latest: latest.current, stop };
}
