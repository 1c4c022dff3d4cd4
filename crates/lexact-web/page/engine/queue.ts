// A worker with its queue of requests.

import { bookFor, engineModule, mebibytes, newWorker } from "./module";
import type { Answer, Ask, Fields, FromWorker, Progress, Reply, Setup, Spot, ToWorker } from "./protocol";
import { newSignal, raise } from "./signal";

/** How long a stopped search may take to return its best answer before its worker is terminated. */
const STOP_TIMEOUT_MILLISECONDS = 8000;

const SEARCHES: readonly Ask[] = ["advise", "review", "recall", "solve", "judge"];

export interface Job<T> {
  /** Never settles once the job is cancelled. */
  reply: Promise<Reply<T>>;
  /** Ends the search with the best answer so far. */
  stop: () => void;
  /** Drops the job without an answer. */
  cancel: () => void;
}

interface Task {
  request: string;
  book: Promise<string> | undefined;
  bytes: Uint8Array | undefined;
  signal: string;
  settle: (reply: Reply<never>) => void;
  onProgress?: (progress: Progress) => void;
  hasReported: boolean;
  isStopped: boolean;
}

function gameOf(fields: Fields<Ask>): string {
  const { spot, setup = spot?.setup } = fields as { spot?: Spot; setup?: Setup };
  return setup?.game ?? "";
}

class RequestQueue {
  private worker: Worker | undefined;
  /** The first task is running, and the others wait. */
  private tasks: Task[] = [];

  /** If `takesLong`, cancelling the running request terminates its worker. Otherwise the request is left to finish. */
  constructor(private readonly takesLong: boolean) {}

  ask<A extends Ask>(ask: A, fields: Fields<A>, onProgress?: (progress: Progress) => void): Job<Answer<A>> {
    const { bytes, ...others } = fields as { bytes?: Uint8Array };
    const request = JSON.stringify({ [ask]: others });
    const signal = this.takesLong ? newSignal() : "";
    const book = SEARCHES.includes(ask) ? bookFor(gameOf(fields)) : undefined;
    const task: Task = {
      request,
      book,
      bytes,
      signal,
      onProgress,
      settle: () => undefined,
      hasReported: false,
      isStopped: false,
    };
    const reply = new Promise<Reply<Answer<A>>>((settle) => (task.settle = settle));
    if (this.tasks.push(task) === 1) void this.start(task);
    return { reply, stop: () => this.stop(task), cancel: () => this.cancel(task) };
  }

  private async start(task: Task): Promise<void> {
    try {
      const worker = (this.worker ??= this.startWorker());
      const module = await engineModule();
      const { request, bytes, signal } = task;
      const message: ToWorker = {
        module,
        mebibytes: mebibytes(),
        book: (await task.book) ?? "",
        request,
        bytes,
        signal,
      };
      if (this.tasks[0] === task) worker.postMessage(message);
    } catch (error) {
      const need = error instanceof WebAssembly.CompileError ? "; it needs a browser with WebAssembly SIMD" : "";
      this.abandon(task, `the engine could not be loaded${need} (${String(error)})`);
    }
  }

  private startWorker(): Worker {
    const worker = newWorker();
    const running = (): Task | undefined => (this.worker === worker ? this.tasks[0] : undefined);
    worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => {
      const task = running();
      if (task) this.receive(task, data);
    });
    worker.addEventListener("error", () => {
      const task = running();
      if (task) this.abandon(task, "the engine could not be loaded; check the connection");
    });
    return worker;
  }

  private receive(task: Task, message: FromWorker): void {
    if ("reply" in message) {
      this.finish(task, JSON.parse(message.reply) as Reply<never>);
    } else if ("crash" in message) {
      this.abandon(task, `the engine failed, most likely for want of memory; try a shorter list (${message.crash})`);
    } else {
      task.hasReported = true;
      if (task.isStopped) raise(task.signal);
      task.onProgress?.(JSON.parse(message.progress) as Progress);
    }
  }

  private finish(task: Task, reply: Reply<never>): void {
    raise(task.signal);
    this.tasks.shift();
    task.settle(reply);
    if (this.tasks[0]) void this.start(this.tasks[0]);
  }

  /** Fails this task and terminates its worker, if it is still running. The next task gets a new one. */
  private abandon(task: Task, fault: string): void {
    if (this.tasks[0] !== task) return;
    this.worker?.terminate();
    this.worker = undefined;
    this.finish(task, { fault, canRetry: true });
  }

  private stop(task: Task): void {
    task.isStopped = true;
    if (task.hasReported) raise(task.signal);
    setTimeout(() => this.abandon(task, "the search was stopped before it had an answer"), STOP_TIMEOUT_MILLISECONDS);
  }

  private cancel(task: Task): void {
    task.settle = task.onProgress = () => undefined;
    if (this.tasks[0] !== task) {
      raise(task.signal);
      this.tasks = this.tasks.filter((other) => other !== task);
    } else if (this.takesLong) {
      this.abandon(task, "cancelled");
    }
  }
}

// Two workers, so that the board answers at once while a search runs.
const quick = new RequestQueue(false);
const searching = new RequestQueue(true);

export function ask<A extends Ask>(
  what: A,
  fields: Fields<A>,
  onProgress?: (progress: Progress) => void,
): Job<Answer<A>> {
  return (SEARCHES.includes(what) ? searching : quick).ask(what, fields, onProgress);
}
