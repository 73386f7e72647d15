// The instruction in each stage, as headings over the datapath.

import type { Pipeline, StageView } from "../../runtime/protocol.ts";
import { element } from "../dom.ts";
import { drawDatapath, EDGES } from "./datapath.ts";
import { compact, type GoTo, lineLink } from "./parts.ts";

const JOBS = { IF: "Fetch", ID: "Decode", EX: "Execute", MEM: "Memory", WB: "Write back" };
const STATES = { empty: "", working: "", bubble: "", held: "stall", discarded: "flush" };

export function drawStages(pipeline: Pipeline, goTo: GoTo): HTMLElement {
  const headings = element("div", { class: "hw-stages" }, ...pipeline.stages.map((it) => heading(it, goTo)));
  const widths = EDGES.slice(1).map((edge, index) => `minmax(0, ${edge - (EDGES[index] ?? 0)}fr)`);
  headings.style.gridTemplateColumns = widths.join(" ");
  return element("div", { class: "hw-machine" }, headings, drawDatapath(pipeline));
}

function heading({ stage, state, occupant, reason }: StageView, goTo: GoTo): HTMLElement {
  const text = occupant ? lineLink(compact(occupant.text), occupant.line, goTo) : state;
  return element(
    "div",
    { class: `hw-stage hw-${stage} hw-${state}`, role: "group", "aria-label": stage },
    element("h3", {}, element("b", {}, stage), " ", JOBS[stage], element("em", {}, STATES[state])),
    element("p", { class: "hw-instruction" }, text),
    element("p", { class: "hw-reason" }, reason ?? ""),
  );
}
