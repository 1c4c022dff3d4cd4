// Form controls with their labels.

import type { ComponentChildren, JSX } from "preact";

/** Turns off autocomplete, capitalisation and spelling checks, which would alter guesses. */
export const VERBATIM = { autocomplete: "off", autocapitalize: "none", spellcheck: false } as const;

interface FieldProps {
  label: string;
  value: string;
  onValue: (value: string) => void;
}

export function TextField(props: FieldProps & { placeholder?: string; numeric?: boolean }): JSX.Element {
  const { label, value, onValue, placeholder, numeric } = props;
  return (
    <label class="field">
      {label}
      <input
        {...VERBATIM}
        value={value}
        placeholder={placeholder}
        inputMode={numeric ? "numeric" : "text"}
        onInput={(event) => onValue(event.currentTarget.value)}
      />
    </label>
  );
}

export function TextArea(props: FieldProps & { placeholder: string }): JSX.Element {
  const { label, value, onValue, placeholder } = props;
  return (
    <label class="field">
      {label}
      <textarea
        {...VERBATIM}
        rows={3}
        {...{ value, placeholder }}
        onInput={(event) => onValue(event.currentTarget.value)}
      />
    </label>
  );
}

export function Choose(props: FieldProps & { options: [value: string, text: string][] }): JSX.Element {
  const { label, value, onValue, options } = props;
  return (
    <label class="field">
      {label}
      <select value={value} onChange={(event) => onValue(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option value={option}>{text}</option>
        ))}
      </select>
    </label>
  );
}

export function Toggle(props: { label: ComponentChildren; on: boolean; onToggle: (on: boolean) => void }): JSX.Element {
  return (
    <label class="toggle">
      <input type="checkbox" checked={props.on} onChange={(event) => props.onToggle(event.currentTarget.checked)} />
      {props.label}
    </label>
  );
}

/** A form's submit handler that keeps the browser on the page. */
export function submitting(work: () => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    void work();
  };
}
