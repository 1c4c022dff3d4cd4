// A hook that sends a request whenever its fields change, and returns the answer as state.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Answer, Ask, Fields, Progress } from "./protocol";
import { ask, type Job } from "./queue";

interface Status<T> {
  value?: T;
  fault?: string;
  canRetry?: boolean;
  progress?: Progress;
  stopping?: boolean;
}

export interface Asked<T> extends Status<T> {
  busy: boolean;
  /** The value or, while busy, the previous request's value. */
  latest?: T;
  stop: () => void;
  /** Sends the same request again. */
  retry: () => void;
}

/**
 * Sends nothing while `fields` is undefined. A request that is no longer needed is dropped. But if its view has gone and
 * it already has an answer of some kind, it is stopped instead, and that answer goes to `onLeft`.
 */
export function useAnswer<A extends Ask>(
  what: A,
  fields: Fields<A> | undefined,
  onLeft?: (answer: Answer<A>) => void,
): Asked<Answer<A>> {
  const [attempt, setAttempt] = useState(0);
  const key = fields && JSON.stringify([fields, attempt]);
  const [received, setReceived] = useState<Status<Answer<A>> & { key?: string }>({});
  const job = useRef<Job<Answer<A>>>(undefined);
  const latest = useRef<Answer<A>>(undefined);

  const isMounted = useRef(true);
  useLayoutEffect(() => () => void (isMounted.current = false), []);
  useLayoutEffect(() => {
    setReceived({ key });
    if (!fields) return;
    let hasAnswer = false;
    const own = (job.current = ask(what, fields, (progress) => {
      hasAnswer = typeof progress.bounds?.upper === "number";
      setReceived((old) => ({ ...old, progress }));
    }));
    void own.reply.then((reply) => {
      hasAnswer = false;
      if (isMounted.current) setReceived((old) => ({ key, progress: old.progress, ...reply }));
      else if (reply.value !== undefined) onLeft?.(reply.value);
    });
    return () => (onLeft && hasAnswer && !isMounted.current ? own.stop() : own.cancel());
  }, [key]);

  const status = key !== undefined && received.key === key ? received : {};
  const busy = key !== undefined && status.value === undefined && status.fault === undefined;
  if (!busy) latest.current = status.value;
  const stop = (): void => {
    job.current?.stop();
    setReceived((old) => ({ ...old, stopping: true }));
  };
  return { ...status, busy, latest: latest.current, stop, retry: () => setAttempt(attempt + 1) };
}
