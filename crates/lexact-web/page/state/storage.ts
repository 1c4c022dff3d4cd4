// The memory in the browser's storage. docs/page.md has the formats.

import { GAMES } from "./games";
import { fromFragment, toFragment } from "./link";
import { NO_MEMORY, type Memory, type PastAnswer } from "./memory";

const VERSION = 1;
const PAST = "lexact:past";
const savedKey = (game: string): string => `lexact:${game}`;
const unfinishedKey = (game: string): string => `lexact:${game}:unfinished`;

type Storage = Pick<globalThis.Storage, "getItem" | "setItem" | "removeItem">;

function record(text: string): Partial<Record<string, unknown>> {
  const fields = JSON.parse(text) as Partial<Record<string, unknown>>;
  if (fields.v !== VERSION) throw new Error("another version");
  return fields;
}

function isAnswer(answer: Partial<PastAnswer> | null): answer is PastAnswer {
  return typeof answer?.word === "string" && typeof answer.clues === "string";
}

/** An entry that is damaged, or from a later version, is passed over. */
export async function load(storage: () => Storage): Promise<Memory> {
  const memory: Memory = { ...NO_MEMORY, saved: {}, unfinished: {} };
  const read = async (key: string, use: (text: string) => unknown): Promise<void> => {
    try {
      const text = storage().getItem(key);
      if (text) await use(text);
    } catch {
      // The other entries may still be good.
    }
  };
  await read(PAST, (text) => {
    const { list, answers } = record(text);
    memory.past = typeof list === "string" ? list : "";
    memory.answers = (answers as PastAnswer[]).filter(isAnswer);
  });
  for (const game of GAMES.keys()) {
    await read(savedKey(game), async (text) => (memory.saved[game] = { ...(await fromFragment(text)), game }));
    await read(unfinishedKey(game), async (text) => {
      const { day, link } = record(text);
      memory.unfinished[game] = { day: day as string, state: { ...(await fromFragment(link as string)), game } };
    });
  }
  return memory;
}

/** Writes only the entries that changed, so that the others keep what another tab wrote. Throws if storage is full. */
export async function store(storage: Storage, before: Memory, after: Memory): Promise<void> {
  if (before.past !== after.past || before.answers !== after.answers) {
    storage.setItem(PAST, JSON.stringify({ v: VERSION, list: after.past, answers: after.answers }));
  }
  for (const game of GAMES.keys()) {
    const [saved, unfinished] = [after.saved[game], after.unfinished[game]];
    if (saved && saved !== before.saved[game]) storage.setItem(savedKey(game), await toFragment(saved));
    if (unfinished === before.unfinished[game]) continue;
    const entry = unfinished && { v: VERSION, day: unfinished.day, link: await toFragment(unfinished.state) };
    if (entry) storage.setItem(unfinishedKey(game), JSON.stringify(entry));
    else storage.removeItem(unfinishedKey(game));
  }
}
