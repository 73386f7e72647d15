// The two piles of a machine that reads and punches cards.

import type { Project } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { part } from "./page.ts";
import { counted } from "./status.ts";

/** An endless loop would otherwise fill the page. */
const MOST_SHOWN = 1000;

export class Cards {
  readonly #input = part<HTMLTextAreaElement>("input-cards");
  readonly #output = part("output-cards");
  #read = 0;
  #deckCards = 0;
  #punched = 0;
  #block: string | undefined;

  /** Until Enter ends it, a card may be half typed. */
  constructor(onEnter: (pile: string[]) => void) {
    this.#input.addEventListener("input", (event) => {
      this.showRead(this.#read, this.#deckCards);
      if (event instanceof InputEvent && event.inputType === "insertLineBreak") onEnter(this.pile);
    });
  }

  /** Every input card, read or not. Blank lines at the end are not cards. */
  get pile(): string[] {
    const text = this.#input.value.trimEnd();
    return text === "" ? [] : text.split("\n");
  }

  /** A project that came from a book has its block's input. */
  takeThoseOfBlock({ files }: Project): void {
    const json = files.find(({ name }) => name === "book-block.json")?.text;
    if (json === this.#block) return;
    this.#block = json;
    try {
      this.#input.value = (JSON.parse(json ?? "") as { run: { input: string | null } }).run.input ?? "";
    } catch {
      // The run says what is wrong with that file.
    }
  }

  /** Puts the cards that were read back, and throws the output away. */
  rewind(): void {
    this.showRead(0, 0);
    this.#punched = 0;
    this.#output.replaceChildren();
    part("output-count").textContent = "";
  }

  clear(): void {
    this.#input.value = "";
    this.rewind();
  }

  showRead(read: number, deckCards: number): void {
    [this.#read, this.#deckCards] = [read, deckCards];
    this.#input.style.setProperty("--read", String(read));
    const total = Math.max(read, this.pile.length);
    const progress = total === 0 ? "" : `${read} of ${total} read`;
    part("input-count").textContent = deckCards > 0 ? `after ${deckCards} more of the deck` : progress;
  }

  /** `output` is whole lines, a card on each. */
  punch(output: Uint8Array): void {
    const cards = new TextDecoder().decode(output).split("\n").slice(0, -1);
    if (cards.length === 0) return;
    this.#punched += cards.length;
    this.#output.append(...cards.slice(-MOST_SHOWN).map((card) => element("li", {}, card)));
    while (this.#output.childElementCount > MOST_SHOWN) this.#output.firstElementChild?.remove();
    this.#output.scrollTop = this.#output.scrollHeight;
    const count = counted(this.#punched, "card");
    part("output-count").textContent = this.#punched > MOST_SHOWN ? `the latest of ${count}` : count;
  }

  /** On a narrow page the piles are below the editor. */
  reveal(): void {
    part("piles").scrollIntoView({ block: "nearest" });
  }

  /** Leaves the caret on an empty line under the last card. */
  focusInput(): void {
    const input = this.#input;
    if (input.value !== "" && !input.value.endsWith("\n")) input.value += "\n";
    input.focus();
    input.setSelectionRange(input.value.length, input.value.length);
    input.scrollTop = input.scrollHeight;
  }
}
