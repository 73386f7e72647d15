// The line on which the debugger's commands are typed, and its answers.

import { element, withCode } from "../../ui/dom.ts";
import { part } from "../page.ts";

const MOST_CHARACTERS = 50_000;

export class CommandLine {
  readonly #field = part<HTMLInputElement>("debug-command");
  readonly #earlier: string[] = [];
  /** How far back among those the field is. */
  #recalled = 0;

  constructor(onCommand: (line: string) => void) {
    part("debug-form").addEventListener("submit", (event) => {
      event.preventDefault();
      // An empty line repeats the last, as in gdb.
      const line = this.#field.value.trim() || this.#earlier.at(-1);
      if (line === undefined) return;
      if (line !== this.#earlier.at(-1)) this.#earlier.push(line);
      this.#recall(0);
      this.say(`› ${line}`);
      onCommand(line);
    });
    this.#field.addEventListener("keydown", (event) => {
      const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (way === undefined) return;
      event.preventDefault();
      this.#recall(this.#recalled + way);
    });
  }

  /** Begins a command for the user to finish. */
  offer(start: string): void {
    this.#field.value = start;
    this.#field.focus();
  }

  say(text: string): void {
    if (text === "") return;
    const log = part("debug-log");
    log.append(element("span", {}, ...withCode(`${text.slice(-MOST_CHARACTERS)}\n`)));
    while (log.textContent.length > MOST_CHARACTERS && log.children.length > 1) log.firstChild?.remove();
    log.scrollTop = log.scrollHeight;
  }

  #recall(distance: number): void {
    this.#recalled = Math.max(0, Math.min(distance, this.#earlier.length));
    this.#field.value = this.#earlier[this.#earlier.length - this.#recalled] ?? "";
  }
}
