// The options for how a list is read.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Settings } from "../engine/protocol";
import { useAnswer } from "../engine/use-answer";
import { Choose, TextField, Toggle } from "../ui/fields";
import { EncodingChoice } from "../ui/files";

export type Bind = (key: keyof Settings) => { value: string; onValue: (value: string) => void };

const TILES: [string, string][] = [
  ["", "As the language has them"],
  ["letters", "Letters or syllables"],
  ["codepoints", "Codepoints: a vowel sign has its own"],
  ["jamo", "Jamo of Korean"],
];

interface ReadingProps {
  bind: Bind;
  encoding: string;
  onEncoding: (encoding: string) => void;
  /** Unfolds the options, as after an error that may name one. */
  isOpen: boolean;
  children?: ComponentChildren;
}

export function Reading({ bind, encoding, onEncoding, isOpen, children }: ReadingProps): JSX.Element {
  const languages = useAnswer("languages", {}).value ?? [];
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (isOpen && details.current) details.current.open = true;
  }, [isOpen]);
  const flag = (key: keyof Settings, on: string, label: string): JSX.Element => (
    <Toggle label={label} on={bind(key).value === on} onToggle={(isOn) => bind(key).onValue(isOn ? on : "")} />
  );
  return (
    <details ref={details} class="reading">
      <summary>Language, encoding and layout</summary>
      <div class="fields">
        <Choose label="Language" options={[["", "Any: letters as written"], ...languages]} {...bind("language")} />
        <TextField label="Own letters" placeholder="such as ll,ñ,ß=ss" {...bind("letters")} />
        <Choose label="Tiles" options={TILES} {...bind("tiles")} />
        <EncodingChoice value={encoding} onValue={onEncoding} />
        <TextField label="Column or key" placeholder="if there are several" {...bind("key")} />
        {children}
      </div>
      {flag("accents", "fold", "Ignore accents, so that é is e. A chosen language keeps its own letters, such as ñ")}
      {flag("weights", "read", "Each secret has a weight beside it")}
    </details>
  );
}
