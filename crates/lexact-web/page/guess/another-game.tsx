// The form that takes a whole game: its guesses, with its secret or its share text.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../engine/queue";
import type { ViewProps } from "../state/props";
import { submitting, TextArea, TextField } from "../ui/fields";
import { Note } from "../ui/note";

const wordsOf = (text: string): string[] => text.split(/[\s,;]+/).filter(Boolean);

export function AnotherGame({ look, model, act, spot: { setup } }: ViewProps): JSX.Element {
  const { draft } = model;
  const [fault, setFault] = useState<string>();
  const bind = (key: "guesses" | "secret" | "shared"): { value: string; onValue: (value: string) => void } => ({
    value: draft[key],
    onValue: (value) => act({ type: "draft", draft: { [key]: value } }),
  });
  const replay = async (): Promise<void> => {
    const [guesses, named] = [wordsOf(draft.guesses), wordsOf(draft.secret)];
    const secrets = named.length > 0 ? named : guesses.slice(-1);
    if (guesses.length === 0 && !draft.shared.trim()) return setFault("enter the guesses first");
    const { value, fault } = await (
      draft.shared.trim()
        ? ask("shared", { setup, text: `${draft.shared}\n${guesses.join(" ")}` })
        : ask("replay", { setup, guesses, secrets })
    ).reply;
    setFault(fault);
    if (value) act({ type: "replay", clues: value });
  };
  return (
    <form class="card" onSubmit={submitting(replay)}>
      <h2>Review a finished game</h2>
      <TextField label="Your guesses, in order" placeholder="with spaces between" {...bind("guesses")} />
      <TextField
        label={look.boards ? "The secrets" : "The secret"}
        placeholder={look.boards ? "one for each board" : "if it is not your last guess"}
        {...bind("secret")}
      />
      {look.pieces === "tiles" && (
        <TextArea label="Or the game’s share text" placeholder="its rows of coloured squares" {...bind("shared")} />
      )}
      <Note kind="fault" text={fault} />
      <div class="actions">
        <button class="primary">Review it</button>
      </div>
    </form>
  );
}
