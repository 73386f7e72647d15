// Keys, as a terminal sends them.

export const NAMED_KEYS = {
  Enter: "\r",
  Backspace: "\x7f",
  Escape: "\x1b",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
} as const;

/** Null for the keys that stay with the browser, such as Tab and its shortcuts. */
export function terminalKeys(event: KeyboardEvent): string | null {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (modified && !event.getModifierState("AltGraph")) return null;
  if (Object.hasOwn(NAMED_KEYS, event.key)) return NAMED_KEYS[event.key as keyof typeof NAMED_KEYS];
  return [...event.key].length === 1 ? event.key : null;
}
