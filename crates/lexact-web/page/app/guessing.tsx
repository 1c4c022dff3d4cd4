// A guessing game: its heading, its settings, and one of its views.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../engine/use-answer";
import { Paste } from "../guess/paste";
import { PlayView } from "../guess/play";
import { ReviewView } from "../guess/review";
import { SettingsDialog } from "../settings/dialog";
import { undone } from "../state/model";
import type { GameProps, ViewProps } from "../state/props";
import { spotOf } from "../state/question";
import { StrategyView } from "../strategy/strategy";
import { Toggle } from "../ui/fields";
import { Note } from "../ui/note";
import { Failure, Loading } from "../ui/status";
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
      {isStandIn && " The real game has answers that this list lacks, so for today’s word use Daily Wordle."}
    </p>
  );
}

export function Guessing(props: GameProps): JSX.Element {
  const { look, model, act } = props;
  const { state } = model;
  const [isSetting, setSetting] = useState(false);
  const needsList = look.paste !== undefined && state.words.trim() === "";
  const spot = spotOf(state, model.memory);
  const job = useAnswer("board", needsList ? undefined : { spot });
  const board = job.latest;
  const views = look.boards ? VIEWS.slice(0, 2) : VIEWS;
  const view = views.find(({ name }) => name === state.view) ?? VIEWS[0];
  const setHard = (on: boolean): void => act({ type: "configure", settings: { mode: on ? "hard" : "" }, goesOn: true });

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
            {views.map(({ name, title }) => (
              <button
                aria-current={name === view.name ? "page" : undefined}
                onClick={() => act({ type: "show", changes: { view: name } })}
              >
                {title}
              </button>
            ))}
          </nav>
          {look.pieces === "tiles" && !look.boards && (
            <Toggle label={HARD_MODE} on={state.mode === "hard"} onToggle={setHard} />
          )}
          <button aria-haspopup="dialog" onClick={() => setSetting(true)}>
            {look.paste ? "Edit list" : "Settings"}
          </button>
        </div>
      )}
      {isSetting && <SettingsDialog {...props} onClose={() => setSetting(false)} />}
      <Failure job={job}>
        {undone(model) && <button onClick={() => act({ type: "undo" })}>Undo</button>}
        {(look.paste ?? state.clue.length > 0) && (
          <button onClick={() => act({ type: "restart" })}>{look.paste ? "New list" : "New game"}</button>
        )}
      </Failure>
      <Loading job={job} label="Loading the engine…" />
      {board && <view.View {...props} spot={spot} board={board} isCurrent={!job.busy} />}
      {board && <About look={look} board={board} />}
      {board?.notices.map((notice) => (
        <Note kind="notice" text={notice} />
      ))}
    </>
  );
}
