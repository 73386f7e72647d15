// The table of registers.

import type { Snapshot } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { part } from "./page.ts";

/** Changes are marked only if the guest is `stopped`. */
export function showRegisters(
  { registers, radix }: Pick<Snapshot, "registers" | "radix">,
  stopped: boolean,
): void {
  const usualBits = Math.max(32, registers[0]?.bits ?? 0);
  const cells = registers.map(({ name, value, meaning, bits, hasChanged }) => {
    const digits = element(stopped && hasChanged ? "mark" : "span", { title: meaning }, value);
    if (/^0+$/.test(value)) digits.className = "zero";
    const cell = element("div", { "data-register": name });
    cell.append(element("dt", {}, name), element("dd", {}, digits));
    cell.classList.toggle("wide", bits > usualBits);
    return cell;
  });
  // The columns have room for any value, so that they stand still.
  const widest = Math.max(0, ...registers.map(({ bits }) => (bits > usualBits ? 0 : bits)));
  part("registers").style.setProperty("--digits", String((widest / 4) * (radix === 16 ? 1 : 1.5)));
  part("registers").replaceChildren(...cells);
}
