// All that a page loads unasked. It shows the buttons, and fetches the runtime when one is first pressed
// or the reader has edited the page before.

import { keptEdits } from "./edits.ts";
import { loadScript, loadStyles } from "./fetched.ts";

let runtime: Promise<unknown> | null = null;

function loadRuntime(): Promise<unknown> {
  return Promise.all([loadStyles("runtime.css"), loadScript("runtime.js")]);
}

async function press(button: HTMLButtonElement, block: HTMLElement): Promise<void> {
  block.setAttribute("aria-busy", "true");
  try {
    await (runtime ??= loadRuntime());
    block.dispatchEvent(new CustomEvent("asmlab-action", { detail: button.dataset["action"] }));
    button.title = "";
  } catch {
    runtime = null;
    button.title = "The runtime could not be loaded.";
    block.querySelector(".result")?.replaceChildren(button.title);
  } finally {
    block.removeAttribute("aria-busy");
  }
}

for (const block of document.querySelectorAll<HTMLElement>("figure.block")) {
  block.querySelector(".tools")?.removeAttribute("hidden");
  for (const button of block.querySelectorAll<HTMLButtonElement>(".tools button")) {
    button.addEventListener("click", () => void press(button, block));
  }
}

if (keptEdits().size > 0) (runtime = loadRuntime()).catch(() => (runtime = null));
