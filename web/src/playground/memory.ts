// The dump of memory.

import type { MemoryView, Snapshot } from "../runtime/protocol.ts";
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

export function showNote(note: string): void {
  part("memory").replaceChildren(element("p", { class: "note" }, note));
}

export function showNoMemory(reason: string): void {
  part("memory").replaceChildren(element("p", { class: "hint" }, reason));
}
