// A guess or a secret, as text or as pegs.

import type { JSX } from "preact";
import type { Look } from "../state/games";
import { lettersOf } from "../ui/text";

export function Peg({ look, symbol }: { look: Look; symbol: string | undefined }): JSX.Element {
  return (
    <i class={look.pieces === "pegs" ? "peg" : "peg digit"} data-symbol={symbol}>
      {symbol}
    </i>
  );
}

export function Word({ look, word }: { look: Look; word: string }): JSX.Element {
  if (look.pieces !== "pegs") return <bdi class="word">{word}</bdi>;
  return (
    <span class="pegs" role="img" aria-label={word}>
      {lettersOf(word).map((symbol) => (
        <Peg look={look} symbol={symbol} />
      ))}
    </span>
  );
}
