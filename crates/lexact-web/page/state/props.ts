// The props that every game and every view takes.

import type { Board } from "../engine/protocol";
import type { Look } from "./games";
import type { Props } from "./state";

export type GameProps = Props & { look: Look };

/** `isCurrent` is false just after a move, while `board` still shows the position before it. */
export type ViewProps = GameProps & { board: Board; isCurrent: boolean };
