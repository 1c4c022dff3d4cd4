// The dialog for a game's lists and options. Nothing changes until the engine accepts them.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ask } from "../engine/queue";
import { isCode } from "../state/games";
import { configured, type Configure } from "../state/model";
import type { GameProps } from "../state/props";
import { setupOf, spotOf } from "../state/question";
import { fresh, settingsOf } from "../state/state";
import { submitting, TextField } from "../ui/fields";
import { Note } from "../ui/note";
import { ListField, Options, PegColours, RememberedAnswers } from "./fields";
import { Reading, type Bind } from "./reading";

export function SettingsDialog({ look, model, act, onClose }: GameProps & { onClose: () => void }): JSX.Element {
  const { state } = model;
  const [settings, setSettings] = useState(settingsOf(state));
  const [past, setPast] = useState(model.memory.past);
  const [answers, setAnswers] = useState(model.memory.answers);
  const [encoding, setEncoding] = useState("");
  const [fault, setFault] = useState<string>();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const bind: Bind = (key) => ({
    value: settings[key],
    onValue: (value) => setSettings((old) => ({ ...old, [key]: value })),
  });

  const apply = async (): Promise<void> => {
    const memory = { ...model.memory, past, answers };
    const [before, after] = [setupOf(state, model.memory), setupOf({ ...state, ...settings }, memory)];
    const { value = { goesOn: true }, fault: failure } = await ask("compare", { before, after }).reply;
    const action: Configure = { type: "configure", settings, ...value };
    const fault = failure ?? (await ask("board", { spot: spotOf(configured(state, action), memory) }).reply).fault;
    setFault(fault);
    if (fault !== undefined || !dialog.current?.open) return;
    if (look.name === "daily") act({ type: "remember", memory: { past, answers } });
    act(action);
    dialog.current.close();
  };
  const reset = (): void => setSettings({ ...settingsOf(fresh(look.name)), words: look.paste ? settings.words : "" });
  const list = (label: string, placeholder: string, field: ReturnType<Bind>): JSX.Element => (
    <ListField {...{ label, placeholder, encoding }} {...field} onFault={setFault} />
  );
  const secrets = list(
    "Possible secrets",
    look.paste ?? "Plain text, CSV or JSON. Leave it empty for the built-in list.",
    bind("words"),
  );

  return (
    <dialog ref={dialog} aria-labelledby="settings-title" onClose={onClose}>
      <form onSubmit={submitting(apply)}>
        <h2 id="settings-title" tabIndex={-1} autofocus>
          {look.title} settings
        </h2>
        {look.paste && secrets}
        {look.name === "daily" && (
          <>
            {list("Past answers", "A list or a dated table. They become unlikely, not impossible.", {
              value: past,
              onValue: setPast,
            })}
            <RememberedAnswers look={look} answers={answers} onAnswers={setAnswers} />
          </>
        )}
        <Options look={look} bind={bind} />
        {look.pieces === "pegs" && <PegColours bind={bind} />}
        {!isCode(look) && (
          <>
            {!look.paste && secrets}
            {list("Further guesses", "Words that may be guessed, but are never the secret.", bind("guesses"))}
            {!look.paste && list("Excluded words", "Words that cannot be the secret.", bind("exclude"))}
            <Reading {...{ bind, encoding }} onEncoding={setEncoding} isOpen={fault !== undefined}>
              <TextField label="The same, for further guesses" {...bind("guesses-key")} />
            </Reading>
          </>
        )}
        <div class="dialog-end">
          <Note kind="fault" text={fault} />
          <div class="actions">
            <button class="primary">Apply</button>
            <button type="button" onClick={() => dialog.current?.close()}>
              Cancel
            </button>
            <button type="button" class="plain" onClick={reset}>
              Defaults
            </button>
          </div>
        </div>
      </form>
    </dialog>
  );
}
