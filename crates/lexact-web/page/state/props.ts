// The props that every game and every view takes.

import type { Board, Spot } from "../engine/protocol";
import type { Look } from "./games";
import type { Model } from "./model";
import type { Act } from "./store";

export interface GameProps {
  look: Look;
  model: Model;
  act: Act;
}

/** `isCurrent` is false just after a move, while `board` still shows the position before it. */
export type ViewProps = GameProps & { spot: Spot; board: Board; isCurrent: boolean };
