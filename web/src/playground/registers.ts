// The table of registers.

import type { Register, Snapshot } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { part } from "./page.ts";

/** By the value of the menu. */
const DIGITS_FOR_A_NIBBLE: Record<string, number> = { 0: 1, 1: 1.4, 2: 1.75, 3: 1 };

/** Changes are marked only if the guest is `stopped`. */
export function showRegisters(
  { registers, radix }: Pick<Snapshot, "registers" | "radix">,
  stopped: boolean,
): void {
  const usualBits = Math.max(32, registers[0]?.bits ?? 0);
  const format = part<HTMLSelectElement>("register-format").value;
  const textOf = ({ value, texts }: Register) =>
    format === "" ? value : (texts[Number(format)] ?? value).replace(/^0x/, "");
  const cells = registers.map((register) => {
    const { name, flagsOf, value, meaning, bits, hasChanged } = register;
    const digits = element(stopped && hasChanged ? "mark" : "span", { title: meaning }, textOf(register));
    if (/^0+$/.test(value)) digits.className = "zero";
    const cell = element("div", { "data-register": flagsOf ?? name });
    cell.append(element("dt", {}, name), element("dd", {}, digits));
    cell.classList.toggle("wide", bits > usualBits || flagsOf !== null);
    return cell;
  });
  // The columns have room for any value, so that they stand still.
  const widest = Math.max(0, ...registers.map(({ bits }) => (bits > usualBits ? 0 : bits)));
  part("registers").style.setProperty(
    "--digits",
    String((widest / 4) * (DIGITS_FOR_A_NIBBLE[format] ?? (radix === 16 ? 1 : 1.5))),
  );
  part("registers").replaceChildren(...cells);
}
