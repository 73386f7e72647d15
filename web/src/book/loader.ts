// All that a page loads unasked. It shows the tools and the buttons, and fetches the rest when a button is first
// pressed or the reader has worked in the book before.

import { restoreTheme, switchThemeWith } from "../ui/theme.ts";
import { loadScript, loadStyles } from "./fetched.ts";
import { forgetAll, hasKeptWork, KEPT_EVENT } from "./kept.ts";
import { searchWith } from "./search.ts";

let runtime: Promise<unknown> | null = null;

function loadRuntime(): Promise<unknown> {
  return Promise.all([
    loadStyles("runtime.css"),
    loadScript("workbook.js").then(() => loadScript("runtime.js")),
  ]);
}

async function press(button: HTMLButtonElement, block: HTMLElement): Promise<void> {
  block.setAttribute("aria-busy", "true");
  try {
    await (runtime ??= loadRuntime());
    block.dispatchEvent(new CustomEvent("asmlab-action", { detail: button.dataset["action"] }));
  } catch {
    runtime = null;
    button.title = "The runtime could not be loaded.";
    block.querySelector(".result")?.replaceChildren(button.title);
  } finally {
    block.removeAttribute("aria-busy");
  }
}

/** The author's template may leave them out. */
function setUpTools(): void {
  const [field, found, theme, reset] = ["search", "found", "theme", "reset"].map((name) =>
    document.querySelector<HTMLElement>(`.book-tools > #asmlab-${name}`),
  );
  if (!(field instanceof HTMLInputElement) || !found || !theme || !reset) return;
  field.parentElement?.removeAttribute("hidden");
  searchWith(field, found);
  switchThemeWith(theme);
  const offerReset = () => (reset.hidden = !hasKeptWork());
  for (const type of [KEPT_EVENT, "storage", "pageshow"]) addEventListener(type, offerReset);
  reset.addEventListener("click", () => {
    if (!confirm("Discard your edits, cards and solved exercises on every page of this book?")) return;
    forgetAll();
    location.reload();
  });
}

// The script is in the head, so that a page is never drawn in the wrong theme.
restoreTheme();
addEventListener("DOMContentLoaded", () => {
  setUpTools();
  for (const block of document.querySelectorAll<HTMLElement>("figure[data-block]")) {
    block.querySelector(".tools")?.removeAttribute("hidden");
    for (const button of block.querySelectorAll<HTMLButtonElement>(".tools button")) {
      button.addEventListener("click", () => void press(button, block));
    }
  }
});
for (const type of ["DOMContentLoaded", "pageshow", "storage"]) {
  addEventListener(type, () => hasKeptWork() && (runtime ??= loadRuntime()).catch(() => (runtime = null)));
}
