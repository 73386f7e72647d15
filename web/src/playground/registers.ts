// The table of registers.

import type { Snapshot } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { part } from "./page.ts";

export function showRegisters(
  { registers, radix }: Pick<Snapshot, "registers" | "radix">,
  changed: (name: string) => boolean,
): void {
  const cells = registers.map(({ name, value, hexadecimal }) => {
    const title = radix === 16 ? inDecimal(hexadecimal) : `0x${hexadecimal}`;
    const digits = element(changed(name) ? "mark" : "span", { title }, value);
    if (/^0+$/.test(value)) digits.className = "zero";
    const cell = element(
      "div",
      { "data-register": name },
      element("dt", {}, name),
      element("dd", {}, digits),
    );
    cell.classList.toggle("wide", hexadecimal.length > Math.max(8, registers[0]?.hexadecimal.length ?? 0));
    return cell;
  });
  const usual = registers.filter((_, index) => !cells[index]?.classList.contains("wide"));
  // The columns have room for any value, so that they stand still.
  const digits = Math.max(
    0,
    ...usual.map(({ hexadecimal }) => hexadecimal.length * (radix === 16 ? 1 : 1.5)),
  );
  part("registers").style.setProperty("--digits", String(digits));
  part("registers").replaceChildren(...cells);
}

function inDecimal(hexadecimal: string): string {
  const unsigned = BigInt(`0x${hexadecimal}`);
  const signed = BigInt.asIntN(hexadecimal.length * 4, unsigned);
  return signed < 0 ? `${unsigned}, or ${signed}` : `${unsigned}`;
}
