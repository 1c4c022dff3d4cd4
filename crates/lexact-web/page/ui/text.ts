// Numbers and messages as the page writes them.

export function grouped(count: number): string {
  return count.toLocaleString("en");
}

export function counted(count: number, noun: string): string {
  const ending = count === 1 ? "" : noun.endsWith("s") ? "es" : "s";
  return `${grouped(count)} ${noun}${ending}`;
}

/** Nothing short of certainty is rounded up to 100%, and nothing possible down to 0%. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  return chance === 1 ? "100%" : `${Math.min(chance * 100, 99.9).toFixed(1)}%`;
}

/** Turns an engine's message, which is a lower-case clause, into a sentence. */
export function sentence(clause: string): string {
  return clause.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/(?<![.!?])$/, ".");
}

/** The word's graphemes, so that an accent stays with its letter. */
export function lettersOf(word: string): string[] {
  if (/^[ -~]*$/.test(word) || typeof Intl.Segmenter !== "function") return Array.from(word.normalize());
  return Array.from(new Intl.Segmenter().segment(word), ({ segment }) => segment);
}
