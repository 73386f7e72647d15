// The dump of memory.

import type { MemoryRow, MemoryView, Snapshot } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { part } from "./page.ts";

const ROW_BYTES = 8;

const character = (byte: number | null) =>
  byte !== null && byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "·";

const heading = (text: string) => element("div", { class: "tok-label" }, `${text}:`);

function row(address: number, { addressDigits, radix }: Snapshot, ...contents: (Node | string)[]): Node {
  const digits = address.toString(radix).padStart(addressDigits, "0");
  return element("div", {}, element("span", { class: "address" }, digits), ...contents);
}

export function showMemory(view: MemoryView, snapshot: Snapshot, changed: (at: number) => boolean): void {
  const isHex = snapshot.radix === 16;
  const written = (byte: number | null) =>
    isHex ? (byte?.toString(16).padStart(2, "0") ?? "--") : String(byte ?? "--").padStart(3);
  const rows: Node[] = [];
  for (let offset = 0; offset < view.bytes.length; offset += ROW_BYTES) {
    const start = view.address + offset;
    const bytes = view.bytes.slice(offset, offset + ROW_BYTES);
    const cells = bytes.map((byte, index) =>
      element(changed(start + index) ? "mark" : "span", byte ? {} : { class: "zero" }, written(byte)),
    );
    // Decimal bytes leave no room for characters.
    const characters = isHex ? element("span", { class: "characters" }, " ", ...bytes.map(character)) : "";
    rows.push(row(start, snapshot, ...cells.flatMap((cell) => [" ", cell]), characters));
  }
  part("memory").replaceChildren(...rows);
}

/** Memory in another format than bytes, with its labels. */
export function showRows(rows: MemoryRow[], snapshot: Snapshot, changed: (at: number) => boolean): void {
  const lines = rows.flatMap(({ address, size, label, items }) => {
    const width = size / items.length;
    const isChanged = (index: number) =>
      Array.from({ length: width }, (_, at) => address + index * width + at).some(changed);
    const cells = items.flatMap((item, index) => [
      " ",
      element(isChanged(index) ? "mark" : "span", {}, item),
    ]);
    return [...(label === null ? [] : [heading(label)]), row(address, snapshot, ...cells)];
  });
  part("memory").replaceChildren(...lines);
}

/** What a machine with no addressable memory has in its place. */
export function showPanes(panes: Snapshot["panes"]): void {
  const lines = panes.flatMap(({ title, lines: own }) => [
    heading(title),
    ...own.map((line) => element("div", {}, `  ${line}`)),
  ]);
  part("memory").replaceChildren(...lines);
}

export function showNoMemory(reason: string): void {
  part("memory").replaceChildren(element("p", { class: "hint" }, reason));
}
