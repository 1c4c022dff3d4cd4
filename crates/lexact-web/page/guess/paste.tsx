// The form that asks for a word list, in games that have no built-in one.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import screen from "../../../../examples/screen.txt";
import type { Settings } from "../engine/protocol";
import { ask } from "../engine/queue";
import { Reading, type Bind } from "../settings/reading";
import { configured, type Configure } from "../state/model";
import type { GameProps } from "../state/props";
import { spotOf } from "../state/question";
import { submitting, TextField, VERBATIM } from "../ui/fields";
import { OpenFile } from "../ui/files";
import { useStrayFocus } from "../ui/keys";
import { Note } from "../ui/note";

export function Paste({ look, model, act }: GameProps): JSX.Element {
  const text = model.draft.typed;
  const [settings, setSettings] = useState<Partial<Settings>>({});
  const [encoding, setEncoding] = useState("");
  const [fault, setFault] = useState<string>();
  const [isBusy, setBusy] = useState(false);
  const area = useStrayFocus<HTMLTextAreaElement>();
  const isFallout = look.name === "fallout";
  const setText = (typed: string): void => act({ type: "draft", draft: { typed } });
  const bind: Bind = (key) => ({
    value: settings[key] ?? model.state[key],
    onValue: (value) => setSettings((old) => ({ ...old, [key]: value })),
  });

  const start = async (words: string): Promise<void> => {
    setText(words);
    setBusy(true);
    const action: Configure = { type: "configure", settings: { ...settings, words }, goesOn: false };
    const { fault } = await ask("board", { spot: spotOf(configured(model.state, action), model.memory) }).reply;
    setBusy(false);
    setFault(words.trim() ? fault : "paste the words first");
    // The player may have gone on to another game while the engine loaded.
    if (!fault && area.current) act(action);
  };
  const fillExample = async (): Promise<void> => {
    if (isFallout) return setText(screen);
    const { value, fault } = await ask("random", { seed: Date.now() }).reply;
    if (value && area.current) setText(value.join(" "));
    setFault(fault);
  };

  return (
    <form class="card paste" onSubmit={submitting(() => start(text))}>
      <label class="field">
        {look.paste}
        <textarea
          {...VERBATIM}
          ref={area}
          rows={11}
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
        <OpenFile label="Open a file" encoding={encoding} onText={(words) => void start(words)} onFault={setFault} />
        {isBusy && (
          <span class="loading" role="status">
            Loading…
          </span>
        )}
      </div>
      <Reading {...{ bind, encoding }} onEncoding={setEncoding} isOpen={fault !== undefined}>
        <TextField label="Word length" numeric placeholder="the list’s own" {...bind("length")} />
      </Reading>
    </form>
  );
}
