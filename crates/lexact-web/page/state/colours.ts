// The colours of Mastermind's pegs. style/clues.css paints each of these names.

export const COLOURS = "red blue green yellow purple orange cyan pink brown lime white black grey".split(" ");

/** Every colour, in the order of the pegs' numbers: those that the link's `palette` names, and then the rest. */
export function colourNames(palette: string): string[] {
  return [...new Set([...palette.split(",").filter((name) => COLOURS.includes(name)), ...COLOURS])];
}

/** The palette with this colour for one of `count` pegs. The peg that had it gets the other's. */
export function repainted(palette: string, count: number, at: number, name: string): string {
  const names = colourNames(palette);
  const swapped = names.with(names.indexOf(name), names[at] ?? name).with(at, name);
  return swapped.slice(0, count).join() === COLOURS.slice(0, count).join() ? "" : swapped.slice(0, count).join();
}
