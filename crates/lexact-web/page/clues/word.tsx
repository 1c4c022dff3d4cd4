// A guess or a secret, as text or as pegs.

import type { JSX } from "preact";
import type { Look } from "../state/games";
import { lettersOf } from "../ui/text";

/** The name of a Mastermind peg's colour. The pegs are numbered from 1, and go on with letters. */
export function colourOf(look: Look, symbol: string | undefined): string | undefined {
  return look.colours?.[parseInt(symbol ?? "", 36) - 1];
}

export function Peg({ look, symbol }: { look: Look; symbol: string | undefined }): JSX.Element {
  return (
    <i class={look.pieces === "pegs" ? "peg" : "peg digit"} data-symbol={symbol} data-peg={colourOf(look, symbol)}>
      {symbol}
    </i>
  );
}

export function Word({ look, word }: { look: Look; word: string }): JSX.Element {
  if (look.pieces !== "pegs") return <bdi class="word">{word}</bdi>;
  const names = Array.from(word, (symbol) => colourOf(look, symbol) ?? symbol).join(", ");
  return (
    <span class="pegs" role="img" aria-label={names} title={names}>
      {lettersOf(word).map((symbol) => (
        <Peg look={look} symbol={symbol} />
      ))}
    </span>
  );
}
