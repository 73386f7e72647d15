// The cells of a decimal machine, with the bug on the one that runs next, and its accumulator.

import type { CardMachine } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { cellName, isWord } from "../ui/cardiac.ts";
import { Changes } from "./changes.ts";
import { part } from "./page.ts";

const ROW_CELLS = 10;

type Place = number | "accumulator";

export class Cells {
  readonly #bugField = part<HTMLInputElement>("bug");
  #changes = new Changes<Place, string | null>();
  #machine: CardMachine | null = null;

  constructor(onMoveBug: (cell: number) => void, onWrite: (cell: number, word: number) => void) {
    part("cells").addEventListener("click", ({ target }) => {
      const cell = (target as Element).closest<HTMLElement>("[data-cell]");
      if (cell && !cell.querySelector("input")) edit(cell, onWrite);
    });
    part("bug-form").addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = this.#bugField.value.trim();
      const isCell = /^\d+$/.test(typed) && Number(typed) < (this.#machine?.cells.length ?? 0);
      this.#bugField.ariaInvalid = String(!isCell);
      if (isCell) onMoveBug(Number(typed));
    });
    this.#bugField.addEventListener("blur", () => this.#showBugField());
  }

  /** Shows a machine that has no past, so nothing in it has changed. */
  startFrom(machine: CardMachine): void {
    this.#changes = new Changes();
    this.#draw(machine, () => false);
  }

  /** Marks changes only if the guest is `stopped`. */
  show(machine: CardMachine, steps: number, stopped: boolean): void {
    if (stopped)
      this.#changes.record(steps, [...machine.cells.entries(), ["accumulator", machine.accumulator]]);
    this.#draw(machine, (place) => stopped && this.#changes.has(place));
  }

  #draw(machine: CardMachine, changed: (place: Place) => boolean): void {
    const hasBugMoved = machine.bug !== this.#machine?.bug;
    this.#machine = machine;
    const value = (place: Place, text: string) => element(changed(place) ? "mark" : "span", {}, text);
    const cells = machine.cells.map((word, address) => {
      const cell = element("td", { "data-cell": cellName(address) }, value(address, word ?? ""));
      if (address === machine.bug) cell.ariaCurrent = "step";
      return cell;
    });
    const units = Array.from({ length: ROW_CELLS }, (_, unit) => element("th", { scope: "col" }, `${unit}`));
    const rows = [element("tr", {}, element("td"), ...units)];
    for (let first = 0; first < cells.length; first += ROW_CELLS) {
      const heading = element("th", { scope: "row" }, cellName(first));
      rows.push(element("tr", {}, heading, ...cells.slice(first, first + ROW_CELLS)));
    }
    part("cells").replaceChildren(...rows);
    part("accumulator").replaceChildren(value("accumulator", machine.accumulator));
    if (hasBugMoved) this.#showBugField();
  }

  #showBugField(): void {
    this.#bugField.value = cellName(this.#machine?.bug ?? 0);
    this.#bugField.ariaInvalid = "false";
  }
}

/** Enter or leaving the field writes the word, and Escape does not. */
function edit(cell: HTMLElement, onWrite: (cell: number, word: number) => void): void {
  const [shown, old, name] = [[...cell.childNodes], cell.textContent, cell.dataset["cell"]];
  const field = element("input", { value: old, "aria-label": `Cell ${name}`, inputmode: "numeric" });
  field.addEventListener("input", () => (field.ariaInvalid = String(!isWord(field.value.trim()))));
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") field.value = old;
    if (key === "Escape" || (key === "Enter" && isWord(field.value.trim()))) field.blur();
  });
  field.addEventListener("blur", () => {
    const word = field.value.trim();
    // The browser may be removing the field already.
    queueMicrotask(() => cell.replaceChildren(...shown));
    if (word !== old && isWord(word)) onWrite(Number(name), Number(word));
  });
  cell.replaceChildren(field);
  field.select();
}
