// The dialog for a game's lists and options. Nothing changes until the engine accepts them.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Settings } from "../engine/protocol";
import { ask } from "../engine/queue";
import { isCode, type Look } from "../state/games";
import type { GameProps } from "../state/props";
import { save } from "../state/saved";
import { fresh, NO_PLAY, settingsOf, spotOf } from "../state/state";
import { Choose, submitting, TextField, Toggle, VERBATIM } from "../ui/fields";
import { OpenFile } from "../ui/files";
import { Note } from "../ui/note";

type Bind = (key: keyof Settings) => { value: string; onValue: (value: string) => void };

function Options({ look, bind }: { look: Look; bind: Bind }): JSX.Element {
  const aims: [string, string][] = [
    ["average", "Fewest guesses on average"],
    ["worst", "Fewest in the worst case"],
    ["losses", "Fewest games lost"],
  ];
  const hard: [string, string][] = look.pieces === "tiles" ? [["hard", "Hard mode"]] : [];
  const modes: [string, string][] = [["", "Any may be played"], ...hard, ["consistent", "Must fit every clue"]];
  return (
    <div class="fields">
      <TextField label={isCode(look) ? "Pegs" : "Word length"} numeric placeholder="the usual" {...bind("length")} />
      {isCode(look) && <TextField label="Colours" numeric placeholder="the usual" {...bind("colors")} />}
      <TextField label="Guesses allowed" numeric placeholder="0 for no limit" {...bind("cap")} />
      <Choose label="Guesses" options={modes} {...bind("mode")} />
      <Choose label="Aim" options={[["", "The usual"], ...aims]} {...bind("minimize")} />
    </div>
  );
}

function Lists({ look, bind, onFault }: { look: Look; bind: Bind; onFault: (fault: string) => void }): JSX.Element {
  const list = (key: keyof Settings, label: string, placeholder: string): JSX.Element => {
    const { value, onValue } = bind(key);
    return (
      <div class="list-field">
        <label class="field">
          {label}
          <textarea
            {...VERBATIM}
            rows={3}
            {...{ value, placeholder }}
            onInput={(event) => onValue(event.currentTarget.value)}
          />
        </label>
        <OpenFile label="Open a file" purpose={`of ${label.toLowerCase()}`} onText={onValue} onFault={onFault} />
      </div>
    );
  };
  const flag = (key: keyof Settings, on: string, label: string): JSX.Element => (
    <Toggle label={label} on={bind(key).value === on} onToggle={(isOn) => bind(key).onValue(isOn ? on : "")} />
  );
  return (
    <>
      {list(
        "words",
        "Possible secrets",
        look.paste ?? "Plain text, CSV or JSON. Leave it empty for the built-in list.",
      )}
      {list("guesses", "Further guesses", "Words that may be guessed, but are never the secret.")}
      {!look.paste && list("exclude", "Past answers", "Words that will not be the secret again.")}
      {flag("accents", "fold", "Ignore accents, so that é is e")}
      {flag("weights", "read", "Each secret has a weight beside it")}
    </>
  );
}

export function SettingsDialog({ look, state, change, onClose }: GameProps & { onClose: () => void }): JSX.Element {
  const [settings, setSettings] = useState(settingsOf(state));
  const [fault, setFault] = useState<string>();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const bind: Bind = (key) => ({
    value: settings[key],
    onValue: (value) => setSettings((old) => ({ ...old, [key]: value })),
  });

  const apply = async (): Promise<void> => {
    const { fault } = await ask("board", { spot: spotOf({ ...state, ...settings, ...NO_PLAY }) }).reply;
    setFault(fault);
    if (fault) return;
    // Keep the clues so far, unless they are invalid under the new settings.
    const { value } = await ask("board", { spot: spotOf({ ...state, ...settings }) }).reply;
    const goesOn = value !== undefined && value.rows.length - value.logged === state.clue.length;
    change({ ...settings, ...(goesOn ? { step: [] } : { ...NO_PLAY, first: "" }) });
    if (!look.paste) void save(look.name, settings);
    dialog.current?.close();
  };
  const reset = (): void => setSettings({ ...settingsOf(fresh(look.name)), words: look.paste ? settings.words : "" });

  return (
    <dialog ref={dialog} aria-labelledby="settings-title" onClose={onClose}>
      <form onSubmit={submitting(apply)}>
        <h2 id="settings-title" tabIndex={-1} autofocus>
          {look.title} settings
        </h2>
        <Options look={look} bind={bind} />
        {!isCode(look) && <Lists look={look} bind={bind} onFault={setFault} />}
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
