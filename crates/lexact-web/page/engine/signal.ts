// Tells a busy worker to stop. A searching worker cannot receive messages, and static hosts do not allow shared
// memory. But a worker can read a blob URL synchronously, and the page can revoke that URL.

export function newSignal(): string {
  return URL.createObjectURL(new Blob(["go on"]));
}

export function raise(signal: string): void {
  URL.revokeObjectURL(signal);
}

/** For workers only: it blocks for a few milliseconds. */
export function isRaised(signal: string): boolean {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", signal, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
