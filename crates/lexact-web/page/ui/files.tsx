// Opening and downloading text files.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Reply } from "../engine/protocol";
import { ask } from "../engine/queue";
import { Choose } from "./fields";

const MOST_BYTES = 16 << 20;

const ENCODINGS: [string, string][] = [
  ["", "Unicode (UTF-8, UTF-16)"],
  ["windows-1252", "Western (Latin-1, Windows-1252)"],
  ["macintosh", "Western (Mac Roman)"],
  ["iso-8859-15", "Western (Latin-9)"],
  ["windows-1250", "Central European (Windows-1250)"],
  ["iso-8859-2", "Central European (Latin-2)"],
  ["windows-1257", "Baltic (Windows-1257)"],
  ["iso-8859-13", "Baltic (Latin-7)"],
  ["windows-1254", "Turkish (Windows-1254)"],
  ["windows-1251", "Cyrillic (Windows-1251)"],
  ["koi8-r", "Cyrillic (KOI8-R)"],
  ["koi8-u", "Cyrillic (KOI8-U)"],
  ["iso-8859-5", "Cyrillic (ISO 8859-5)"],
  ["ibm866", "Cyrillic (DOS 866)"],
  ["windows-1253", "Greek (Windows-1253)"],
  ["iso-8859-7", "Greek (ISO 8859-7)"],
  ["windows-1255", "Hebrew (Windows-1255)"],
  ["windows-1256", "Arabic (Windows-1256)"],
  ["windows-874", "Thai (Windows-874, TIS-620)"],
  ["windows-1258", "Vietnamese (Windows-1258)"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["euc-jp", "Japanese (EUC-JP)"],
  ["euc-kr", "Korean (EUC-KR)"],
  ["gbk", "Chinese (GBK)"],
  ["big5", "Chinese (Big5)"],
];

export function EncodingChoice(props: { value: string; onValue: (value: string) => void }): JSX.Element {
  return <Choose label="Encoding of files" options={ENCODINGS} {...props} />;
}

async function textOf(file: File, encoding: string): Promise<Reply<string>> {
  const { name, size } = file;
  if (size > MOST_BYTES) return { fault: `the file “${name}” is over 16 MiB, which is the page’s limit` };
  try {
    return await ask("decode", { name, encoding, bytes: new Uint8Array(await file.arrayBuffer()) }).reply;
  } catch {
    return { fault: `the file “${name}” could not be read` };
  }
}

interface OpenProps {
  label: string;
  /** Distinguishes this button, for screen readers, from others with the same label. */
  purpose?: string;
  /** When this changes, a file that was refused is read again. */
  encoding?: string;
  onText: (text: string, name: string) => void;
  onFault: (fault: string | undefined) => void;
}

export function OpenFile({ label, purpose, encoding = "", onText, onFault }: OpenProps): JSX.Element {
  const [refused, setRefused] = useState<File>();
  const open = async (file: File | undefined): Promise<void> => {
    if (!file) return;
    const { value, fault } = await textOf(file, encoding);
    setRefused(fault ? file : undefined);
    onFault(fault);
    if (value !== undefined) onText(value, file.name);
  };
  useEffect(() => void open(refused), [encoding]);
  const choose = (input: HTMLInputElement): void => {
    void open(input.files?.[0]);
    input.value = "";
  };
  return (
    <label class="button">
      {label}
      {purpose && <span class="unseen"> {purpose}</span>}
      <input type="file" class="unseen" onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
