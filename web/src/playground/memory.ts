// The dump of memory.

import type { MemoryRow, MemoryView, Snapshot } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { part } from "./page.ts";

const ROW_BYTES = 8;

const character = (byte: number | null) =>
  byte !== null && byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "·";

export function showMemory(
  view: MemoryView,
  { addressDigits, radix }: Snapshot,
  changed: (address: number) => boolean,
): void {
  const written = (byte: number | null) =>
    radix === 16 ? (byte?.toString(16).padStart(2, "0") ?? "--") : String(byte ?? "--").padStart(3);
  const rows: HTMLElement[] = [];
  for (let offset = 0; offset < view.bytes.length; offset += ROW_BYTES) {
    const start = view.address + offset;
    const bytes = view.bytes.slice(offset, offset + ROW_BYTES);
    const cells = bytes.map((byte, index) =>
      element(changed(start + index) ? "mark" : "span", byte ? {} : { class: "zero" }, written(byte)),
    );
    rows.push(
      element(
        "div",
        {},
        element("span", { class: "address" }, start.toString(radix).padStart(addressDigits, "0")),
        ...cells.flatMap((cell) => [" ", cell]),
        // Decimal bytes leave no room for characters.
        radix === 16 ? element("span", { class: "characters" }, " ", ...bytes.map(character)) : "",
      ),
    );
  }
  part("memory").replaceChildren(...rows);
}

/** Memory in another format than bytes, with its labels. */
export function showRows(rows: MemoryRow[], { addressDigits, radix }: Snapshot): void {
  const lines = rows.flatMap(({ address, label, items }) => [
    ...(label === null ? [] : [element("div", { class: "tok-label" }, `${label}:`)]),
    element(
      "div",
      {},
      element("span", { class: "address" }, address.toString(radix).padStart(addressDigits, "0")),
      ` ${items.join(" ")}`,
    ),
  ]);
  part("memory").replaceChildren(...lines);
}

/** What a machine with no addressable memory has in its place. */
export function showPanes(panes: Snapshot["panes"]): void {
  const lines = panes.flatMap(({ title, lines: own }) => [
    element("div", { class: "tok-label" }, `${title}:`),
    ...own.map((line) => element("div", {}, `  ${line}`)),
  ]);
  part("memory").replaceChildren(...lines);
}

export function showNoMemory(reason: string): void {
  part("memory").replaceChildren(element("p", { class: "hint" }, reason));
}
