// The choice of light or dark.

import { readItem, writeItem } from "../ui/web-storage.ts";
import { onClick, part } from "./page.ts";

const THEME_KEY = "asmlab.theme";

export function setUpTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const showChoice = () => (part("theme").ariaPressed = String(isDark()));

  const kept = readItem("localStorage", THEME_KEY);
  if (kept === "light" || kept === "dark") dataset.theme = kept;
  showChoice();
  system.addEventListener("change", showChoice);
  onClick("theme", () => {
    const dark = !isDark();
    // Choosing what the system has goes back to following it.
    if (dark === system.matches) delete dataset.theme;
    else dataset.theme = dark ? "dark" : "light";
    // Without storage, the choice lasts until the page is closed.
    writeItem("localStorage", THEME_KEY, dataset.theme ?? null);
    showChoice();
  });
}
