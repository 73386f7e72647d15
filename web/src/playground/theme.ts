// The choice of light or dark.

import { onClick, part } from "./page.ts";

const THEME_KEY = "asmlab.theme";

export function setUpTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const showChoice = () => (part("theme").ariaPressed = String(isDark()));

  withStorage((storage) => {
    const theme = storage.getItem(THEME_KEY);
    if (theme === "light" || theme === "dark") dataset.theme = theme;
  });
  showChoice();
  system.addEventListener("change", showChoice);
  onClick("theme", () => {
    const dark = !isDark();
    const theme = dark ? "dark" : "light";
    // Choosing what the system has goes back to following it.
    if (dark === system.matches) delete dataset.theme;
    else dataset.theme = theme;
    withStorage((storage) =>
      dataset.theme ? storage.setItem(THEME_KEY, theme) : storage.removeItem(THEME_KEY),
    );
    showChoice();
  });
}

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // Without storage, the choice lasts until the page is closed.
  }
}
