import type { ComponentChildren, JSX } from "preact";
import { sentence } from "./text";

export interface NoteProps {
  kind: "fault" | "notice";
  text: string | null | undefined;
  /** Renders the text as elements. By default it is shown as plain text. */
  draw?: (text: string) => ComponentChildren;
  children?: ComponentChildren;
}

/** A message, if there is one. */
export function Note({ kind, text, draw = String, children }: NoteProps): JSX.Element | null {
  if (!text) return null;
  return (
    <div class={`note ${kind}`} role={kind === "fault" ? "alert" : "status"}>
      <p>{draw(sentence(text))}</p>
      {children}
    </div>
  );
}
