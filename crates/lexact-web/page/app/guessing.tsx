// A guessing game: its heading, its settings, and one of its three views.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../engine/use-answer";
import { Paste } from "../guess/paste";
import { PlayView } from "../guess/play";
import { ReviewView } from "../guess/review";
import { SettingsDialog } from "../guess/settings";
import type { GameProps, ViewProps } from "../state/props";
import { save } from "../state/saved";
import { NO_PLAY, spotOf } from "../state/state";
import { StrategyView } from "../strategy/strategy";
import { Toggle } from "../ui/fields";
import { Note } from "../ui/note";
import { counted, grouped } from "../ui/text";

const VIEWS = [
  { name: "", title: "Play", View: PlayView },
  { name: "review", title: "Review", View: ReviewView },
  { name: "strategy", title: "Strategy", View: StrategyView },
] as const;

const HARD_MODE = (
  <span>
    Hard <span class="if-room">mode</span>
  </span>
);

function About({ look, board }: Pick<ViewProps, "look" | "board">): JSX.Element {
  const isStandIn = look.name === "wordle" && board.list !== "your list";
  return (
    <p class="about">
      For {board.list}: {counted(board.secrets, "secret")}
      {board.guesses > board.secrets && ` and ${grouped(board.guesses)} words to guess from`}
      {board.cap !== null && `, with ${counted(board.cap, "guess")} allowed`}.
      {isStandIn && " The daily game’s lists differ a little. To play it perfectly, add them under Settings."}
    </p>
  );
}

export function Guessing(props: GameProps): JSX.Element {
  const { look, state, change } = props;
  const [isSetting, setSetting] = useState(false);
  const needsList = look.paste !== undefined && state.words.trim() === "";
  const { latest: board, fault, busy } = useAnswer("board", needsList ? undefined : { spot: spotOf(state) });
  const view = VIEWS.find(({ name }) => name === state.view) ?? VIEWS[0];
  const setHard = (on: boolean): void => {
    const mode = on ? "hard" : "";
    change({ mode, step: [] });
    void save(look.name, { mode });
  };

  return (
    <>
      <div class="heading">
        <h1>{look.title}</h1>
        <p>{look.intro}</p>
      </div>
      {needsList ? (
        <Paste {...props} />
      ) : (
        <div class="bar">
          <nav class="views" aria-label="Views">
            {VIEWS.map(({ name, title }) => (
              <button aria-current={name === view.name ? "page" : undefined} onClick={() => change({ view: name })}>
                {title}
              </button>
            ))}
          </nav>
          {look.pieces === "tiles" && <Toggle label={HARD_MODE} on={state.mode === "hard"} onToggle={setHard} />}
          <button aria-haspopup="dialog" onClick={() => setSetting(true)}>
            Settings
          </button>
        </div>
      )}
      {isSetting && <SettingsDialog {...props} onClose={() => setSetting(false)} />}
      <Note kind="fault" text={fault}>
        {state.without.length > 0 && (
          <button onClick={() => change({ without: state.without.slice(0, -1) })}>Undo</button>
        )}
        {state.clue.length > 0 && <button onClick={() => change(NO_PLAY)}>New game</button>}
      </Note>
      {busy && !board && (
        <p class="loading" role="status">
          Loading the engine…
        </p>
      )}
      {board && <view.View {...props} board={board} isCurrent={!busy} />}
      {board && <About look={look} board={board} />}
      {board?.notices.map((notice) => (
        <Note kind="notice" text={notice} />
      ))}
    </>
  );
}
