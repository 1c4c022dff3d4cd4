// The deletion game: a word's winning letters, and play against the engine.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../engine/use-answer";
import type { GameProps } from "../state/props";
import { Choose, submitting, TextField, Toggle } from "../ui/fields";
import { Note } from "../ui/note";
import { Searching } from "../ui/searching";
import { Failure, Loading } from "../ui/status";
import { History, Letters } from "./letters";
import { isEngine, player, verdictText } from "./players";

const EXAMPLES = ["banana", "mississippi", "pneumonoultramicroscopicsilicovolcanoconiosis", "5, 3, 2, 1, 4"];
/** Long enough to see one's own move before the reply. */
const PAUSE_MILLISECONDS = 600;

function WordEntry({ model: { state }, act }: GameProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const start = (word: string): void => {
    setTyped(undefined);
    act({ type: "deletion", changes: { word: word.trim(), move: [] } });
  };
  return (
    <section class="card" aria-label="The word">
      <form class="entry" onSubmit={submitting(() => start(typed ?? state.word))}>
        <TextField label="A word, or numbers" value={typed ?? state.word} onValue={setTyped} />
        <button class="primary">Start</button>
      </form>
      <div class="words">
        <span class="quiet">Try</span>
        {EXAMPLES.map((word) => (
          <button class="chip" onClick={() => start(word)}>
            {word.length > 20 ? `${word.slice(0, 12)}…` : word}
          </button>
        ))}
      </div>
    </section>
  );
}

function Options({ model: { state }, act }: GameProps): JSX.Element {
  const sides: [string, string][] = [
    ["", "The engine moves second"],
    ["first", "The engine moves first"],
    ["none", "None: I move for both"],
  ];
  return (
    <div class="options">
      <Choose
        label="Opponent"
        options={sides}
        value={state.engine}
        onValue={(engine) => act({ type: "deletion", changes: { engine, move: [] } })}
      />
      <Toggle
        label="Show the winning letters"
        on={state.hints !== "off"}
        onToggle={(on) => act({ type: "deletion", changes: { hints: on ? "" : "off" }, quietly: true })}
      />
    </div>
  );
}

export function Deletion(props: GameProps): JSX.Element {
  const { look, model, act } = props;
  const { state } = model;
  const play = state.word ? { word: state.word, moves: state.move } : undefined;
  const board = useAnswer("letters", play && { play });
  const judged = useAnswer("judge", play && board.value?.over === false ? { play } : undefined);
  const turn = state.move.length;
  const isEnginesTurn = isEngine(state.engine, turn);
  const setMoves = (move: string[], quietly?: boolean): void => act({ type: "deletion", changes: { move }, quietly });
  const move = (place: number, quietly?: boolean): void => setMoves([...state.move, String(place)], quietly);

  useEffect(() => {
    const best = judged.value?.best ?? null;
    if (!isEnginesTurn || best === null) return;
    const timer = setTimeout(() => move(best, true), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [judged.value, isEnginesTurn]);

  // Undo goes back to the last turn that was the player's own.
  const undone = turn - (isEngine(state.engine, turn - 1) ? 2 : 1);
  const verdict = state.hints === "off" ? undefined : judged.value;
  const shown = board.latest;
  return (
    <>
      <div class="heading">
        <h1>{look.title}</h1>
        <p>{look.intro}</p>
      </div>
      <div class="columns narrow-first">
        <WordEntry {...props} />
        <section class="card deletion" aria-labelledby="deletion-title">
          <div class="card-top">
            <h2 id="deletion-title">
              {shown ? (shown.over ? "Game over" : `Move ${shown.history.length + 1}`) : "The game"}
            </h2>
            {shown && (
              <button
                class="plain"
                aria-disabled={undone < 0}
                onClick={() => undone >= 0 && setMoves(state.move.slice(0, undone))}
              >
                Undo
              </button>
            )}
            {shown && (
              <button class="plain" onClick={() => setMoves([])}>
                Restart
              </button>
            )}
          </div>
          <p class="hint rules">
            Delete one letter a turn, and win by leaving letters that rise. From <b>bad</b>, deleting b leaves <b>ad</b>
            , which wins. One letter alone rises, and two equal letters do not.
          </p>
          {!play && <p>Enter a word to see who wins it.</p>}
          <Loading job={board} label="Loading the engine…" />
          <Failure job={board} />
          {shown && (
            <>
              <Letters
                letters={shown.letters}
                winning={verdict?.winning}
                over={shown.over}
                onDelete={board.busy || isEnginesTurn || shown.over ? undefined : move}
              />
              <p class="outlook" role="status">
                {verdictText(state.engine, shown, verdict)}
              </p>
            </>
          )}
          {judged.busy && judged.progress && (
            <Searching job={judged} label="This word is near a tie, and needs a search…" />
          )}
          <Note kind="fault" text={judged.fault}>
            <button onClick={judged.retry}>Try again</button>
          </Note>
          {shown && <History history={shown.history} player={(at) => player(state.engine, at)} />}
          <Options {...props} />
        </section>
      </div>
    </>
  );
}
