// A request's answer, as state that follows the request.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask, type Job } from "./lane";
import type { Answer, Ask, Fields, Progress } from "./protocol";

interface News<T> {
  value?: T;
  fault?: string;
  progress?: Progress;
  stopping?: boolean;
}

export interface Asked<T> extends News<T> {
  busy: boolean;
  /** The value or, while busy, that of the request before. */
  latest?: T;
  stop: () => void;
}

/** With no fields, nothing is asked. Another `attempt` asks again. */
export function useAnswer<A extends Ask>(what: A, fields: Fields<A> | undefined, attempt = 0): Asked<Answer<A>> {
  const key = fields && JSON.stringify([fields, attempt]);
  const [heard, setHeard] = useState<News<Answer<A>> & { key?: string }>({});
  const job = useRef<Job<Answer<A>>>(undefined);
  const latest = useRef<Answer<A>>(undefined);

  useLayoutEffect(() => {
    setHeard({ key });
    if (!fields) return;
    job.current = ask(what, fields, (progress) => setHeard((old) => ({ ...old, progress })));
    void job.current.reply.then((reply) => setHeard((old) => ({ key, progress: old.progress, ...reply })));
    return job.current.cancel;
  }, [key]);

  const news = key !== undefined && heard.key === key ? heard : {};
  const busy = key !== undefined && news.value === undefined && news.fault === undefined;
  if (!busy) latest.current = news.value;
  const stop = (): void => {
    job.current?.stop();
    setHeard((old) => ({ ...old, stopping: true }));
  };
  return { ...news, busy, latest: latest.current, stop };
}
