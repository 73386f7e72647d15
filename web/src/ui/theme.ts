// The choice of light or dark.

import { readItem, writeItem } from "./web-storage.ts";

const THEME_KEY = "asmlab.theme";

export function restoreTheme(): void {
  const kept = readItem("localStorage", THEME_KEY);
  if (kept === "light" || kept === "dark") document.documentElement.dataset.theme = kept;
}

export function switchThemeWith(button: HTMLElement): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const showChoice = () => (button.ariaPressed = String(isDark()));

  showChoice();
  system.addEventListener("change", showChoice);
  button.addEventListener("click", () => {
    const dark = !isDark();
    // Choosing what the system has goes back to following it.
    if (dark === system.matches) delete dataset.theme;
    else dataset.theme = dark ? "dark" : "light";
    // Without storage, the choice lasts until the page is closed.
    writeItem("localStorage", THEME_KEY, dataset.theme ?? null);
    showChoice();
  });
}
