// The dump of memory.

import type { MemoryView } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { part } from "./page.ts";

const ROW_BYTES = 8;

const hexadecimal = (value: number, digits: number) => value.toString(16).padStart(digits, "0");
const character = (byte: number | null) =>
  byte !== null && byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "·";

export function showMemory(
  view: MemoryView,
  addressDigits: number,
  changed: (address: number) => boolean,
): void {
  const rows: HTMLElement[] = [];
  for (let offset = 0; offset < view.bytes.length; offset += ROW_BYTES) {
    const start = view.address + offset;
    const bytes = view.bytes.slice(offset, offset + ROW_BYTES);
    const cells = bytes.map((byte, index) =>
      element(
        changed(start + index) ? "mark" : "span",
        byte ? {} : { class: "zero" },
        byte === null ? "--" : hexadecimal(byte, 2),
      ),
    );
    rows.push(
      element(
        "div",
        {},
        element("span", { class: "address" }, hexadecimal(start, addressDigits)),
        ...cells.flatMap((cell) => [" ", cell]),
        " ",
        element("span", { class: "characters" }, bytes.map(character).join("")),
      ),
    );
  }
  part("memory").replaceChildren(...rows);
}

export function showNoMemory(reason: string): void {
  part("memory").replaceChildren(element("p", { class: "hint" }, reason));
}
