// A modal dialog that is gone once it closes.

import { button, element } from "../ui/dom.ts";

export function openDialog(title: string, ...contents: Node[]): HTMLDialogElement {
  const close = button("×", () => dialog.close(), { class: "quiet dialog-close", "aria-label": "Close" });
  // The close button is last, so that the focus starts on the contents.
  const body = element("div", { class: "dialog-body" }, element("h2", {}, title), ...contents, close);
  const dialog = element("dialog", { "aria-label": title }, body);
  dialog.addEventListener("close", () => dialog.remove());
  // Only the backdrop is the dialog and not its body. The second click of a double one may land there.
  dialog.addEventListener(
    "mousedown",
    ({ target, detail }) => target === dialog && detail < 2 && dialog.close(),
  );
  // A double click asks for two.
  document.querySelector("dialog")?.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Closes the dialog that it is in, and then acts. */
export function closingButton(text: string, act: () => void, attributes: Record<string, string> = {}) {
  const made = button(text, () => (made.closest("dialog")?.close(), act()), attributes);
  return made;
}

export function dialogRow(...contents: Node[]): HTMLElement {
  return element("div", { class: "dialog-row" }, ...contents);
}
