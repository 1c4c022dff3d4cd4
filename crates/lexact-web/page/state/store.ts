// Holds the model, and keeps the address and the browser's storage in step with it.

import { readAddress, writeAddress } from "./address";
import { next, start, type Action, type Model } from "./model";
import { load, store } from "./storage";

const storage = (): Storage => localStorage;

/** The player's own date, since that is when the daily word changes. */
function today(): string {
  const now = new Date();
  return `${now.getFullYear()}-${now.getMonth() + 1}-${now.getDate()}`;
}

export type Act = (action: Action) => void;

/** Calls `draw` with the first model, and with each one after it. */
export async function run(draw: (model: Model, act: Act) => void): Promise<void> {
  let model = start(await load(storage), today(), await readAddress());

  // Packing a list is asynchronous, so reads and writes queue up.
  let queue = Promise.resolve();
  const enqueue = (work: () => Promise<void>, fault?: string): void => {
    queue = queue.then(work).catch(() => void (fault && act({ type: "fault", fault })));
  };
  const showInAddress = (sitting: Model, replaces: boolean): void =>
    enqueue(async () => {
      if (await writeAddress(sitting, replaces)) return;
      act({ type: "fault", fault: "the lists are too long for a link, so this game cannot be shared" });
    });

  function act(action: Action): void {
    const before = model;
    const after = (model = next({ ...before, today: today() }, action));
    if (after.memory !== before.memory) {
      const fault = "the browser’s storage is full or turned off, so nothing is kept for your next visit";
      enqueue(() => store(storage(), before.memory, after.memory), fault);
    }
    // A bad link stays in the address bar, where it can be mended.
    if (action.type === "arrive" ? !after.fault : after.state !== before.state) {
      showInAddress(after, action.type === "arrive" || ("quietly" in action && action.quietly === true));
    }
    draw(after, act);
  }

  addEventListener("popstate", () => {
    // The address is read now, since a queued write could change it.
    const arrival = readAddress();
    enqueue(async () => act({ type: "arrive", at: await arrival }));
  });
  // Another tab has stored something.
  addEventListener("storage", () =>
    enqueue(async () => {
      const memory = await load(storage);
      draw((model = next(model, { type: "remember", memory })), act);
    }),
  );
  if (!model.fault) showInAddress(model, true);
  draw(model, act);
}
