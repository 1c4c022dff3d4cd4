// Fetches the engine and its opening books, once for all workers.

/** The files' names, which the bundler fills in. */
declare const ENGINE_FILE: string;
declare const WORKER_FILE: string;
declare const BOOK_FILES: Partial<Record<string, string>>;

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(ENGINE_FILE, import.meta.url));
  if (!response.ok) throw new Error(`the server said ${response.status}`);
  // Streaming compilation needs this content type, which not every server sends.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

/** After a failure, the next call tries again. */
export function engineModule(): Promise<WebAssembly.Module> {
  compiled ??= compile().catch((error: unknown) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

const books = new Map<string, Promise<string>>();

/** A game's part of the opening book. If the download fails, the engine searches instead. */
export function bookFor(game: string): Promise<string> {
  const file = BOOK_FILES[game];
  if (!file) return Promise.resolve("");
  const book =
    books.get(game) ??
    fetch(new URL(file, import.meta.url))
      .then((response) => (response.ok ? response.text() : Promise.reject(new Error(response.statusText))))
      .catch(() => {
        books.delete(game);
        return "";
      });
  books.set(game, book);
  return book;
}

export function newWorker(): Worker {
  return new Worker(new URL(WORKER_FILE, import.meta.url));
}

/** A search's memory limit. It is lower on phones, which kill a page that uses too much. */
export function mebibytes(): number {
  return matchMedia("(pointer: coarse)").matches ? 256 : 1024;
}
