import type { JSX } from "preact";
import { useState } from "preact/hooks";

/** Copies the link. */
export function Share(): JSX.Element {
  const [outcome, setOutcome] = useState("");
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(location.href);
      setOutcome("Copied");
    } catch {
      setOutcome("Copy the address bar");
    }
    setTimeout(() => setOutcome(""), 2500);
  };
  return (
    <button class="share" aria-live="polite" onClick={() => void copy()}>
      {outcome || "Copy link"}
    </button>
  );
}
