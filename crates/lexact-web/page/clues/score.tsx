// Feedback as numbers or key pegs, and as text for screen readers.

import type { JSX } from "preact";
import { isCode, type Look } from "../state/games";
import { MEANINGS } from "./tiles";

export function feedbackText(look: Look, feedback: string): string {
  if (look.pieces === "tiles") return Array.from(feedback, (colour) => MEANINGS[colour]).join(", ");
  if (feedback === "hit") return "the secret";
  return feedback
    .split(",")
    .map((count, at) => `${look.score[at] ?? ""} ${count}`)
    .join(", ");
}

/** Feedback that is one number or two. */
export function Score({ look, feedback }: { look: Look; feedback: string }): JSX.Element {
  const [black = 0, white = 0] = feedback.split(",").map(Number);
  const pins = (count: number, kind: string): JSX.Element[] => Array.from({ length: count }, () => <i class={kind} />);
  return (
    <span class={look.pieces === "pegs" ? "score pins" : "score"} role="img" aria-label={feedbackText(look, feedback)}>
      {look.pieces === "pegs" && (black + white ? [pins(black, "black"), pins(white, "white")] : "none")}
      {look.pieces === "digits" && `${black}B ${white}C`}
      {!isCode(look) && feedback}
    </span>
  );
}
