// The guest's console, as a terminal.

import { FitAddon } from "@xterm/addon-fit";
import { Terminal, type ITheme } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";
import "./console.css";
import { element } from "./dom.ts";

export interface ConsoleOptions {
  parent: HTMLElement;
  onKeys(keys: string): void;
  /** Without it, the console fills its parent's height. */
  rows?: number;
}

export interface Console {
  /** Resolves when the terminal has taken it in. */
  write(output: Uint8Array | string): Promise<void>;
  clear(): void;
  focus(): void;
  destroy(): void;
}

const FULL_RESET = "\x1bc";
const SHOW_CURSOR = "\x1b[?25h";
const USUAL_COLUMNS = 80;
const FONT_SIZES = { least: 12, most: 14 };
const CHARACTER_WIDTH_EM = 0.61;

const ANSI_COLOURS: ITheme = {
  black: "#161b25",
  red: "#e0525f",
  green: "#3fb873",
  yellow: "#e3b341",
  blue: "#5585f0",
  magenta: "#b57ae8",
  cyan: "#39b5c0",
  white: "#d3d9e4",
  brightBlack: "#667085",
};

export function createConsole({ parent, onKeys, rows }: ConsoleOptions): Console {
  const inner = element("div");
  const box = element("div", { class: rows ? "console" : "console console-filling" }, inner);
  parent.append(box);

  const terminal = new Terminal({
    convertEol: true,
    reflowCursorLine: true,
    rows: rows ?? 24,
    scrollback: 5000,
    fontFamily: getComputedStyle(box).fontFamily,
    lineHeight: 1.1,
    minimumContrastRatio: 4.5,
    cursorInactiveStyle: "none",
    theme: themeOf(box),
    // A guest's output is not trusted to offer links.
    linkHandler: { activate() {} },
  });
  const fitter = new FitAddon();
  terminal.loadAddon(fitter);
  terminal.open(inner);
  terminal.textarea?.setAttribute("aria-label", "Console");
  terminal.attachCustomKeyEventHandler((event) => !belongsToPage(event, terminal.hasSelection()));
  terminal.onData(onKeys);

  function fit(): void {
    if (inner.clientWidth === 0) return;
    // Old programs count on 80 columns, so the type shrinks a little before the lines do.
    const fitting = Math.floor(inner.clientWidth / (USUAL_COLUMNS + 2) / CHARACTER_WIDTH_EM);
    terminal.options.fontSize = Math.min(FONT_SIZES.most, Math.max(FONT_SIZES.least, fitting));
    const size = fitter.proposeDimensions();
    if (size && Number.isFinite(size.cols + size.rows)) terminal.resize(size.cols, rows ?? size.rows);
  }
  fit();
  const resizes = new ResizeObserver(() => requestAnimationFrame(fit));
  resizes.observe(box);
  const stopWatchingTheme = watchTheme(() => (terminal.options.theme = themeOf(box)));

  let destroyed = false;
  const unfinishedWrites = new Set<() => void>();
  return {
    write: (output) =>
      new Promise((resolve) => {
        if (output.length === 0 || destroyed) return resolve();
        unfinishedWrites.add(resolve);
        terminal.write(output, () => {
          unfinishedWrites.delete(resolve);
          resolve();
        });
      }),
    // Unlike `reset`, this also clears what is still queued.
    clear: () => terminal.write(FULL_RESET + SHOW_CURSOR),
    focus() {
      fit();
      terminal.focus();
    },
    destroy() {
      destroyed = true;
      for (const finish of unfinishedWrites) finish();
      resizes.disconnect();
      stopWatchingTheme();
      box.remove();
      terminal.dispose();
    },
  };
}

/** Tab moves the focus (Ctrl-I sends one), and the keys for running, copying and pasting keep their meaning. */
function belongsToPage({ key, ctrlKey, metaKey }: KeyboardEvent, hasSelection: boolean): boolean {
  if (key === "Tab" || /^F\d+$/.test(key)) return true;
  return (ctrlKey || metaKey) && (key === "Enter" || key === "v" || (key === "c" && hasSelection));
}

function themeOf(box: HTMLElement): ITheme {
  const { color, backgroundColor, caretColor } = getComputedStyle(box);
  return {
    ...ANSI_COLOURS,
    foreground: color,
    background: backgroundColor,
    cursor: caretColor,
    cursorAccent: backgroundColor,
    selectionBackground: "#7fa5ff55",
  };
}

function watchTheme(onChange: () => void): () => void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const choice = new MutationObserver(onChange);
  system.addEventListener("change", onChange);
  choice.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  return () => {
    system.removeEventListener("change", onChange);
    choice.disconnect();
  };
}
