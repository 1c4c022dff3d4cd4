import type { JSX } from "preact";
import { useState } from "preact/hooks";

interface CopyProps {
  label: string;
  text: () => string;
  /** What to say if the browser refuses. */
  otherwise: string;
}

/** Puts a text on the clipboard. */
export function Copy({ label, text, otherwise }: CopyProps): JSX.Element {
  const [outcome, setOutcome] = useState("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setOutcome("Copied");
    } catch {
      setOutcome(otherwise);
    }
    setTimeout(() => setOutcome(""), 2500);
  };
  return (
    <button class="share" aria-live="polite" onClick={() => void copy()}>
      {outcome || label}
    </button>
  );
}
