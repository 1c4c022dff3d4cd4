// Keyboard support: button groups that are one Tab stop, recovery of lost focus, and page-wide key handlers.

import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface GroupProps {
  label: string;
  class: string;
  children: ComponentChildren;
}

function buttonsOf(group: HTMLElement | null): HTMLButtonElement[] {
  return [...(group?.querySelectorAll<HTMLButtonElement>("button:enabled") ?? [])];
}

/** Arrow keys, Home and End move among its buttons. */
export function Group({ label, children, ...rest }: GroupProps): JSX.Element {
  const group = useRef<HTMLDivElement>(null);
  const setStop = (): void => {
    const buttons = buttonsOf(group.current);
    const stop = buttons.find((button) => button === document.activeElement) ?? buttons[0];
    for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  };
  useLayoutEffect(setStop);
  const move = (event: KeyboardEvent): void => {
    const buttons = buttonsOf(group.current);
    const at = buttons.findIndex((button) => button === event.target);
    const targets: Partial<Record<string, number>> = {
      ArrowLeft: at - 1,
      ArrowUp: at - 1,
      ArrowRight: at + 1,
      ArrowDown: at + 1,
      Home: 0,
      End: buttons.length - 1,
    };
    const to = targets[event.key];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    buttons[to]?.focus();
  };
  return (
    <div ref={group} role="toolbar" aria-label={label} class={rest.class} onKeyDown={move} onFocusIn={setStop}>
      {children}
    </div>
  );
}

let lastFocused: Node | undefined;
addEventListener("focusin", ({ target }) => (lastFocused = target as Node));

/**
 * Focuses the element when `when` changes and nothing has the focus. A text field always takes it, except on a phone,
 * where that would open the keyboard. Any other control takes it only if the focused element was removed.
 */
export function useStrayFocus<T extends HTMLElement>(when?: unknown): RefObject<T | null> {
  const element = useRef<T>(null);
  useLayoutEffect(() => {
    const isWelcome = element.current?.matches("input, textarea")
      ? !matchMedia("(pointer: coarse)").matches
      : lastFocused?.isConnected === false;
    if (document.activeElement === document.body && isWelcome) element.current?.focus({ preventScroll: true });
  }, [when]);
  return element;
}

/** Listens for keys that are pressed without a modifier, anywhere but in a dialog. */
export function useKeys(listener: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    const hear = (event: KeyboardEvent): void => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && !document.querySelector("dialog[open]")) listener(event);
    };
    addEventListener("keydown", hear);
    return () => removeEventListener("keydown", hear);
  });
}
