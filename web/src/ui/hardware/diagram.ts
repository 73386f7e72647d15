// Instructions against cycles, as far as the present one.

import type { DiagramCell, DiagramRow, Pipeline } from "../../runtime/protocol.ts";
import { element } from "../dom.ts";
import { classes, compact, drawNote, type GoTo, lineLink } from "./parts.ts";

/** A row's words go before its stages if it has fewer free columns than this after them. */
const ROOM_FOR_WORDS = 9;

export function drawDiagram({ columns, rows }: Pipeline, goTo: GoTo): HTMLElement {
  if (rows.length === 0) return drawNote("Nothing has been fetched yet. Go forward by a cycle.");
  const cycles = columns.map(([first, last]) =>
    first === last
      ? element("th", { scope: "col" }, shortened(first))
      : element("th", { scope: "col", title: `Cycles ${first} to ${last}` }, `+${last - first + 1}`),
  );
  const heading = element(
    "tr",
    { class: "hw-present" },
    element("th", {}, "Cycle"),
    ...cycles,
    element("td"),
  );
  return element(
    "table",
    { class: "hw-diagram", "aria-label": "Instructions against cycles" },
    element("thead", {}, heading),
    element("tbody", {}, ...rows.map((row) => drawRow(row, goTo))),
  );
}

/** A column has room for four characters. */
function shortened(cycle: number): string {
  return cycle < 10_000 ? String(cycle) : `…${String(cycle).slice(-3)}`;
}

function drawRow({ line, text, isDiscarded, cells, reasons, forwards }: DiagramRow, goTo: GoTo): HTMLElement {
  const own = cells.filter((cell) => cell !== null);
  const before = cells.findIndex((cell) => cell !== null);
  const after = cells.length - before - own.length;
  const said = [...reasons.map((reason) => element("b", {}, reason)), ...forwards];
  const words = said.flatMap((word, index) => (index > 0 ? ["; ", word] : [word]));
  const [left, right] = after < ROOM_FOR_WORDS && before >= ROOM_FOR_WORDS ? [words, []] : [[], words];
  const name = [element("span", {}, `${line?.line ?? ""} `), lineLink(compact(text), line, goTo)];
  return element(
    "tr",
    { class: classes({ "hw-thrown": isDiscarded, "hw-present": after === 0 }) },
    element("th", { scope: "row" }, ...name),
    before > 0 ? element("td", { class: "hw-words hw-before", colspan: String(before) }, ...left) : "",
    ...own.map((cell) => element("td", {}, drawCell(cell, isDiscarded))),
    element("td", { class: "hw-words hw-after", colspan: String(after + 1) }, ...right),
  );
}

function drawCell({ stage, isHeld, isFed }: DiagramCell, isDiscarded: boolean): HTMLElement {
  const marks = classes({ "hw-held": isHeld, "hw-fed": isFed, "hw-discarded": isDiscarded });
  return element("div", { class: `hw-chip hw-${stage} ${marks}` }, stage);
}
