// Opening and downloading text files.

import type { JSX } from "preact";

const MOST_BYTES = 16 << 20;

function decode(bytes: Uint8Array): string {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

interface OpenProps {
  label: string;
  /** Distinguishes this button, for screen readers, from others with the same label. */
  purpose?: string;
  onText: (text: string) => void;
  onFault: (fault: string) => void;
}

export function OpenFile({ label, purpose, onText, onFault }: OpenProps): JSX.Element {
  const open = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (!file) return;
    try {
      if (file.size > MOST_BYTES) onFault(`the file “${file.name}” is over 16 MiB, which is the page’s limit`);
      else onText(decode(new Uint8Array(await file.arrayBuffer())));
    } catch {
      onFault(`the file “${file.name}” could not be read`);
    }
    input.value = "";
  };
  return (
    <label class="button">
      {label}
      {purpose && <span class="unseen"> {purpose}</span>}
      <input type="file" class="unseen" onChange={(event) => void open(event.currentTarget)} />
    </label>
  );
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
