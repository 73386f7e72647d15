// Keys that work anywhere on the page, even in the console and on the screen.

/**
 * A key is named as `KeyboardEvent.key` has it, after `Mod-` for Ctrl or Command, or `Shift-`.
 * Those in `shared` go to a guest that is running and has the focus.
 */
export function bindShortcuts(
  shortcuts: Record<string, () => void>,
  shared: string[],
  isRunning: () => boolean,
): void {
  const actions = new Map(Object.entries(shortcuts));
  const listener = (event: KeyboardEvent) => {
    if (event.altKey || document.querySelector("dialog")) return;
    const modifiers = `${event.ctrlKey || event.metaKey ? "Mod-" : ""}${event.shiftKey ? "Shift-" : ""}`;
    const name = modifiers + (event.key?.length === 1 ? event.key.toLowerCase() : event.key);
    const takesIt = name.startsWith("Mod-") ? ".console" : ".screen";
    const isGuests =
      shared.includes(name) &&
      isRunning() &&
      event.target instanceof Element &&
      event.target.closest(takesIt);
    const act = isGuests ? undefined : actions.get(name);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    act();
  };
  addEventListener("keydown", listener, { capture: true });
}
