// The cards and the cells with which a run of the CARDIAC starts, for the reader to change.

import type { Table } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { cellName, isWord } from "../ui/cardiac.ts";
import type { Work } from "./kept.ts";

type Changes = Pick<Work, "cards" | "cells">;

/** `onChange` gets all that differs from `table`. */
export function tableEditor(
  table: Table,
  changes: Changes,
  onChange: (changes: Changes) => void,
): HTMLElement {
  const cards = element("textarea", { rows: "10", inputmode: "numeric", spellcheck: "false" });
  cards.value = changes.cards ?? table.cards;
  const cells = table.cells.map((word, address) => {
    const name = cellName(address);
    const field = element("input", { "aria-label": `Cell ${name}`, placeholder: word ?? "", size: "4" });
    field.value = changes.cells?.[address] ?? word ?? "";
    return { address, field, word, label: element("label", {}, element("small", {}, name), field) };
  });
  const changedCells = () => {
    const changed = cells.filter(({ field, word, label }) => {
      const typed = field.value.trim();
      field.ariaInvalid = String(typed !== "" && !isWord(typed));
      return label.classList.toggle(
        "changed",
        isWord(typed) && (word === null || Number(typed) !== Number(word)),
      );
    });
    return changed.map(({ address, field }) => [address, field.value.trim()]);
  };
  changedCells();
  const editor = element(
    "div",
    { class: "table" },
    element("label", {}, "Cards", cards),
    element(
      "div",
      { class: "cells", role: "group", "aria-label": "Cells" },
      ...cells.map(({ label }) => label),
    ),
  );
  editor.addEventListener("input", () => {
    const changed = changedCells();
    onChange({
      ...(cards.value !== table.cards && { cards: cards.value }),
      ...(changed.length > 0 && { cells: Object.fromEntries(changed) }),
    });
  });
  return editor;
}
