// Held keys and the mouse, for the guests that read them.

import type { Control } from "../runtime/protocol.ts";

/** In the order of the bits of `PointerEvent.buttons`. */
const BUTTONS = ["click", "rightclick", "middleclick"];
const RENAMED: Record<string, string> = { Escape: "esc", Control: "ctrl" };
const SAME_NAME = /^(Enter|Backspace|Delete|Shift|Alt|Home|End|PageUp|PageDown|Insert|F[1-46-9]|F10)$/;

/** A key's name in a key script. Null for those that stay with the browser, such as Tab and F5. */
function nameOf(event: KeyboardEvent): string | null {
  const { key } = event;
  if (key.startsWith("Arrow")) return event.altKey || event.metaKey ? null : key.slice("Arrow".length);
  const isShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  if (isShortcut && !["Control", "Alt", "Shift"].includes(key)) return null;
  if (Object.hasOwn(RENAMED, key)) return RENAMED[key] ?? null;
  return SAME_NAME.test(key) || [...key].length === 1 ? key : null;
}

export function watchKeys(target: HTMLElement, onControl: (control: Control) => void): void {
  // Shift may change what a key is called while it is down.
  const held = new Map<string, string>();
  target.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    if (key === null) return;
    event.preventDefault();
    held.set(event.code, key);
    onControl({ hold: key });
  });
  target.addEventListener("keyup", ({ code }) => {
    const key = held.get(code);
    if (held.delete(code) && key) onControl({ release: key });
  });
  target.addEventListener("blur", () => {
    for (const key of held.values()) onControl({ release: key });
    held.clear();
  });
}

/** The pixel at `offset` along a side that is shown `whole` long, or the nearest one. */
function within(offset: number, whole: number, pixels: number): number {
  return Math.max(0, Math.min(pixels - 1, Math.floor((offset * pixels) / (whole || 1))));
}

/** `size` gives the screen's width and height in the guest's pixels. */
export function watchPointer(
  target: HTMLElement,
  size: () => [number, number],
  onControl: (control: Control) => void,
): void {
  let buttons = 0;
  const report = (event: PointerEvent) => {
    const [box, [width, height]] = [target.getBoundingClientRect(), size()];
    const x = within(event.clientX - box.left, box.width, width);
    onControl({ point: [x, within(event.clientY - box.top, box.height, height)] });
    // A second button comes as a move, so it is the set of buttons that tells.
    for (const [bit, button] of BUTTONS.entries()) {
      if (event.buttons & ~buttons & (1 << bit)) onControl({ hold: button });
      if (buttons & ~event.buttons & (1 << bit)) onControl({ release: button });
    }
    buttons = event.buttons;
  };
  target.addEventListener("pointerdown", (event) => target.setPointerCapture(event.pointerId));
  for (const kind of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
    target.addEventListener(kind, report);
}
