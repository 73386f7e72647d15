// Keys that work anywhere on the page.

/** A key is named as `KeyboardEvent.key` has it, after `Mod-` for Ctrl or Command, or `Shift-`. */
export function bindShortcuts(shortcuts: Record<string, () => void>): void {
  const actions = new Map(Object.entries(shortcuts));
  // The editor and the console have had their turn by now, and keep the keys that they use.
  addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.altKey || document.querySelector("dialog")) return;
    const modifiers = `${event.ctrlKey || event.metaKey ? "Mod-" : ""}${event.shiftKey ? "Shift-" : ""}`;
    const act = actions.get(modifiers + event.key);
    if (!act) return;
    event.preventDefault();
    act();
  });
}
