// What the models have counted, and the lines, data and branches that have cost most.

import type { CostTable, Figures } from "../../runtime/protocol.ts";
import { element } from "../dom.ts";
import { drawTally, type GoTo, grouped, lineLink } from "./parts.ts";

/** The columns that follow the numbers. */
const WORDS = ["hw-place", "hw-source", "hw-why"];

export function drawFigures({ tallies, tables }: Figures, goTo: GoTo): HTMLElement {
  const drawn = [...tallies.map(drawTally), ...tables.map((table) => drawCosts(table, goTo))];
  return element("div", { class: "hw-figures hw-scroller", tabindex: "0" }, ...drawn);
}

function drawCosts({ rows, numbers, more }: CostTable, goTo: GoTo): HTMLElement {
  const drawn = rows.map(([texts, line], row) => {
    const cells = texts.map((text, column) => {
      const kind = { class: WORDS[column - numbers] ?? (text === "0" ? "hw-count hw-zero" : "hw-count") };
      if (row === 0) return element("th", { ...kind, scope: "col" }, text);
      return element(
        "td",
        kind,
        column < numbers ? grouped(text) : lineLink(text, column === numbers ? line : null, goTo),
      );
    });
    return element("tr", {}, ...cells);
  });
  const title = `Costs by ${rows[0]?.[0][numbers]}`;
  const caption = element("caption", {}, title, more > 0 ? element("span", {}, ` and ${more} more`) : "");
  return element("table", { class: "hw-costs", "aria-label": title }, caption, ...drawn);
}
