// Drops the second half of a double tap or a double Enter. The first half changes the page, so the second would land on
// whatever has taken that place: the next suggestion, another row's remove button, or "Play again".

const MILLISECONDS = 450;
const PIXELS = 24;

/** A tap at a place on the screen, or Enter if it has no place. */
export interface Press {
  time: number;
  place?: [x: number, y: number];
}

export function isDouble(first: Press | undefined, second: Press): boolean {
  if (!first || second.time - first.time > MILLISECONDS) return false;
  const [one, other] = [first.place, second.place];
  return one && other ? Math.hypot(one[0] - other[0], one[1] - other[1]) <= PIXELS : one === other;
}

export function dropDoubles(): void {
  let last: Press | undefined;
  /** `counts` is false for a control that is meant to be pressed twice. */
  const hear = (event: Event, press: Press, counts: boolean, isHeld = false): void => {
    if (isHeld || isDouble(last, press)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      last = counts ? press : undefined;
    }
  };
  const isOn = ({ target }: Event, selector: string): boolean =>
    target instanceof Element && !!target.closest(selector);
  const onClick = (event: MouseEvent): void => {
    // A click that a key or a script caused has no count.
    if (event.detail === 0) return;
    const press: Press = { time: event.timeStamp, place: [event.clientX, event.clientY] };
    hear(event, press, isOn(event, "button:not(.tile, .palette *)"));
  };
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || isOn(event, "textarea, .rows .tile, .palette")) last = undefined;
    else hear(event, { time: event.timeStamp }, true, event.repeat);
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  addEventListener("input", () => (last = undefined), { capture: true });
}
