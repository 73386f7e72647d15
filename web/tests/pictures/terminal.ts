// A real run of asmlab in tmux, whose screen xterm.js draws.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type * as xterm from "@xterm/xterm";
import { ASMLAB, test as base, expect, WEB } from "../support.ts";
import { folder, savePicture } from "./manual.ts";

const XTERM = join(WEB, "node_modules/@xterm/xterm");
const THEME = {
  background: "#20242e",
  foreground: "#dfe4ee",
  red: "#f07178",
  green: "#7fd88f",
  yellow: "#ffcb6b",
  magenta: "#c792ea",
  cyan: "#6cd4e0",
};

declare const Terminal: typeof xterm.Terminal;

/** The server is our own, and does not read the user's settings. */
function tmux(...args: string[]): string {
  const server = ["-u", "-L", `asmlab-pictures-${process.pid}`, "-f", "/dev/null"];
  return execFileSync("tmux", [...server, ...args], { encoding: "utf8" });
}

class Session {
  readonly #page: Page;
  #size = { cols: 80, rows: 24 };

  constructor(page: Page) {
    this.#page = page;
  }

  start(cols: number, rows: number, ...args: string[]): void {
    this.#size = { cols, rows };
    const command = ["env", "-u", "NO_COLOR", "COLORTERM=truecolor", ASMLAB, ...args];
    tmux("new-session", "-d", "-x", String(cols), "-y", String(rows), "-c", folder(), ...command);
  }

  async shows(text: string): Promise<void> {
    await expect.poll(() => tmux("capture-pane", "-p"), { intervals: [50] }).toContain(text);
  }

  /** Types a line, and waits for the answer to it. */
  async enter(line: string, answer: string): Promise<void> {
    tmux("send-keys", "-l", line);
    tmux("send-keys", "Enter");
    await this.shows(answer);
  }

  async savePicture(name: string): Promise<void> {
    const screen = tmux("capture-pane", "-p", "-e", "-N").replace(/\n$/, "");
    const style = `width: fit-content; padding: 14px; background: ${THEME.background}`;
    await this.#page.setContent(`<main style="${style}"></main>`);
    await this.#page.addStyleTag({ path: join(XTERM, "css/xterm.css") });
    await this.#page.addScriptTag({ path: join(XTERM, "lib/xterm.js") });
    const frame = this.#page.locator("main");
    const options = { ...this.#size, theme: THEME, fontFamily: "DejaVu Sans Mono, monospace", fontSize: 15 };
    await frame.evaluate(
      (element: HTMLElement, given) =>
        new Promise((drawn) => {
          const terminal = new Terminal({ ...given.options, convertEol: true });
          terminal.open(element);
          terminal.write(given.screen, () => terminal.onRender(drawn));
        }),
      { options, screen },
    );
    await savePicture(name, frame);
  }
}

export const test = base.extend<{ terminal: Session }>({
  async terminal({ page }, use) {
    // The server must outlive a program that ends.
    tmux("start-server", ";", "set-option", "-g", "exit-empty", "off");
    await use(new Session(page));
    tmux("kill-server");
  },
});
