// Who is to move, and how the game stands, in words. `engine` is the link's key of that name.

import type { Letters, Verdict } from "../engine/protocol";

/** Turns count from 0. */
export function isEngine(engine: string, turn: number): boolean {
  return engine !== "none" && (turn % 2 === 0) === (engine === "first");
}

export function player(engine: string, turn: number): string {
  if (engine === "none") return turn % 2 === 0 ? "The first player" : "The second player";
  return isEngine(engine, turn) ? "The engine" : "You";
}

export function verdictText(engine: string, { over, history }: Letters, verdict: Verdict | undefined): string {
  const turn = history.length;
  const mover = player(engine, turn);
  if (over) return `The letters rise. ${player(engine, turn - 1)} won.`;
  if (isEngine(engine, turn)) return "The engine is to move.";
  const prompt = mover === "You" ? "Your move." : `${mover} is to move.`;
  if (!verdict) return `${prompt} Choose a letter to delete.`;
  return verdict.winning.length > 0
    ? `${prompt} Deleting a starred letter wins, and any other loses.`
    : `${prompt} No letter wins against best play.`;
}
