// Where the keys go and what is in view while a program runs.

import type { Slice } from "../runtime/protocol.ts";
import type { Cards } from "./cards.ts";
import type { Output } from "./output.ts";
import { part } from "./page.ts";

export class Attention {
  /** A program may take the focus once for each command, and not after the user has gone back to editing. */
  mayTakeFocus = false;
  readonly #output: Output;
  readonly #cards: Cards;

  constructor(output: Output, cards: Cards) {
    this.#output = output;
    this.#cards = cards;
  }

  get #hasCards(): boolean {
    return document.body.classList.contains("has-cards");
  }

  /** The program has been set running. */
  follow(): void {
    this.mayTakeFocus = true;
    if (this.#output.hasScreen) this.#take(() => this.#output.focusScreen());
    else if (this.#hasCards) this.#cards.reveal();
    else this.#output.reveal();
  }

  note({ frame, stop, readsKeys }: Slice): void {
    if (stop || !(frame || readsKeys)) return;
    this.#take(() => (this.#output.hasScreen ? this.#output.focusScreen() : this.#output.focusConsole()));
  }

  awaitInput(): void {
    this.#take(() => (this.#hasCards ? this.#cards.focusInput() : this.#output.focusConsole()));
  }

  /** On a narrow page the output may have pushed it out of view. */
  showSource(): void {
    part("source").scrollIntoView({ block: "nearest" });
  }

  #take(focus: () => void): void {
    if (this.mayTakeFocus) focus();
    this.mayTakeFocus = false;
  }
}
