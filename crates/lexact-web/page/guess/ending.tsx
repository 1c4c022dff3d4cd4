// The end of a game. The daily game's answer is kept as a past answer.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Word } from "../clues/word";
import { ask } from "../engine/queue";
import { answerOf } from "../state/memory";
import type { ViewProps } from "../state/props";
import { submitting, TextField } from "../ui/fields";
import { useStrayFocus } from "../ui/keys";
import { Note } from "../ui/note";
import { counted } from "../ui/text";

function MissedAnswer({ act, spot }: ViewProps): JSX.Element {
  const [guess, setGuess] = useState("");
  const [fault, setFault] = useState<string>();
  const remember = async (): Promise<void> => {
    const { value, fault } = await ask("outcomes", { spot, guess }).reply;
    setFault(fault);
    if (value) act({ type: "answer", word: value.guess });
  };
  return (
    <>
      <form class="entry" onSubmit={submitting(remember)}>
        <TextField label="What was the answer?" value={guess} onValue={setGuess} />
        <button>Remember it</button>
      </form>
      <Note kind="fault" text={fault} />
    </>
  );
}

export function Ending(props: ViewProps & { isWon: boolean }): JSX.Element {
  const { look, model, act, board, isWon } = props;
  const button = useStrayFocus<HTMLButtonElement>();
  const answer = look.name === "daily" ? answerOf(model.memory, model.state) : undefined;
  return (
    <div class="ending">
      <p role="status">
        {isWon ? `Solved in ${counted(board.played, "guess")}.` : "Not solved, and no guesses are left."}
      </p>
      {answer && (
        <p class="hint">
          <Word look={look} word={answer.word} /> now counts as a past answer.
        </p>
      )}
      {look.name === "daily" && !isWon && !answer && <MissedAnswer {...props} />}
      <button ref={button} class="primary" onClick={() => act({ type: "restart" })}>
        Play again
      </button>
    </div>
  );
}
