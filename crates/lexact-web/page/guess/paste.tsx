// The form that asks for a word list, in games that have no built-in one.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import screen from "../../../../examples/screen.txt";
import { ask } from "../engine/queue";
import type { GameProps } from "../state/props";
import { NO_PLAY, spotOf } from "../state/state";
import { submitting, VERBATIM } from "../ui/fields";
import { OpenFile } from "../ui/files";
import { useStrayFocus } from "../ui/keys";
import { Note } from "../ui/note";

export function Paste({ look, state, change }: GameProps): JSX.Element {
  const [text, setText] = useState("");
  const [fault, setFault] = useState<string>();
  const area = useStrayFocus<HTMLTextAreaElement>();
  const isFallout = look.name === "fallout";

  const start = async (words: string): Promise<void> => {
    setText(words);
    const { fault } = await ask("board", { spot: spotOf({ ...state, ...NO_PLAY, words }) }).reply;
    setFault(fault);
    if (!fault) change({ ...NO_PLAY, words });
  };
  const fillExample = async (): Promise<void> => {
    if (isFallout) return setText(screen);
    const { value, fault } = await ask("random", { seed: Date.now() }).reply;
    setText(value?.join(" ") ?? "");
    setFault(fault);
  };

  return (
    <form class="card paste" onSubmit={submitting(() => start(text))}>
      <label class="field">
        {look.paste}
        <textarea
          {...VERBATIM}
          ref={area}
          rows={13}
          wrap={text.includes("\n") ? "off" : "soft"}
          value={text}
          placeholder={
            isFallout ? "pardon burned barren market harbor" : 'words = ["acckzz","ccbazz","eiowzz","abcczz"]'
          }
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <Note kind="fault" text={fault} />
      <div class="actions">
        <button class="primary">Start</button>
        <button type="button" onClick={() => void fillExample()}>
          Fill in an example
        </button>
        <OpenFile label="Open a file" onText={(words) => void start(words)} onFault={setFault} />
      </div>
    </form>
  );
}
