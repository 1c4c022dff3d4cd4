import type { ComponentChildren, JSX } from "preact";
import { sentence } from "./text";

interface NoteProps {
  kind: "fault" | "notice";
  text: string | null | undefined;
  children?: ComponentChildren;
}

/** A message, if there is one. */
export function Note({ kind, text, children }: NoteProps): JSX.Element | null {
  if (!text) return null;
  return (
    <div class={`note ${kind}`} role={kind === "fault" ? "alert" : "status"}>
      <p>{sentence(text)}</p>
      {children}
    </div>
  );
}
