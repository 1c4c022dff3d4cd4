// Numbers and messages as the page writes them.

export function grouped(count: number): string {
  return count.toLocaleString("en");
}

export function counted(count: number, noun: string): string {
  const ending = count === 1 ? "" : noun.endsWith("s") ? "es" : "s";
  return `${grouped(count)} ${noun}${ending}`;
}

/** Only certainty is 100%. */
export function percent(chance: number): string {
  return chance === 1 ? "100%" : `${Math.min(chance * 100, 99.9).toFixed(1)}%`;
}

/** The engine's messages are clauses. */
export function sentence(clause: string): string {
  return clause.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/(?<![.!?])$/, ".");
}

/** The letters as a reader counts them, an accent being part of its letter. */
export function lettersOf(word: string): string[] {
  if (/^[ -~]*$/.test(word) || typeof Intl.Segmenter !== "function") return Array.from(word.normalize());
  return Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment);
}
