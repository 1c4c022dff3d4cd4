// Runs the engine, one request at a time.

import init, { Engine } from "#glue";
import type { FromWorker, ToWorker } from "./protocol";
import { isRaised } from "./signal";

const MILLISECONDS_BETWEEN_REPORTS = 80;

let engine: Engine | undefined;

function send(message: FromWorker): void {
  postMessage(message);
}

/** The hook that src/host.rs calls during a search. It returns whether to stop. */
function progressHook(signal: string): (progress: string) => boolean {
  let reported = -Infinity;
  let canSignal: boolean | undefined;
  return (progress) => {
    if (performance.now() < reported + MILLISECONDS_BETWEEN_REPORTS) return false;
    reported = performance.now();
    // The page never raises the signal before the first report. If it reads as raised now, the browser is blocking
    // blob requests, so ignore it from here on.
    canSignal ??= !isRaised(signal);
    send({ progress });
    return canSignal && isRaised(signal);
  };
}

async function answer({ module, mebibytes, request, book, bytes, signal }: ToWorker): Promise<string> {
  if (!engine) {
    await init({ module_or_path: module });
    engine = new Engine(mebibytes);
  }
  Object.assign(globalThis, { lexactProgress: progressHook(signal) });
  return engine.ask(request, book, bytes ?? new Uint8Array());
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  answer(data).then(
    (reply) => send({ reply }),
    (error: unknown) => send({ crash: String(error) }),
  );
});
