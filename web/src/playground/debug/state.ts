// Where the run stands: the next line's instructions, the call stack, the displays and the points.

import type { Point, Snapshot, SourceLine } from "../../runtime/protocol.ts";
import { button, element } from "../../ui/dom.ts";
import { part } from "../page.ts";

export interface StateListener {
  onGoTo(line: SourceLine): void;
  onRemove(point: number): void;
}

/** With no `view`, there is no run of the source as it stands. */
export function showState(view: Snapshot | null, all: Point[], { onGoTo, onRemove }: StateListener): void {
  const link = (text: string, line: SourceLine | null) =>
    line ? button(text, () => onGoTo(line), { class: "link" }) : text;
  const next = (view?.instructions ?? []).map(({ address, encoding, text }) =>
    element("li", address === view?.pc ? { "aria-current": "step" } : {}, `${address}  ${encoding}  ${text}`),
  );
  const displays = (view?.displays ?? []).map(([text, value]) => element("li", {}, `${text} = ${value}`));
  const calls = (view?.frames ?? []).map(({ name, place, line }) =>
    element("li", {}, link(`${name}  ${place}`, line)),
  );
  const points = all.map(({ number, spec: { kind, name, condition, line, isEnabled } }) =>
    element(
      "li",
      isEnabled ? {} : { class: "zero" },
      link(
        `${number} ${kind} ${line ? `at ${line.file}:${line.line}` : name}${condition ? ` if ${condition}` : ""}`,
        line,
      ),
      button("×", () => onRemove(number), { class: "link", "aria-label": `Delete point ${number}` }),
    ),
  );
  const lists = Object.entries({ Next: next, Displays: displays, "Call stack": calls, Points: points });
  const shown = lists.flatMap(([title, items]) =>
    items.length > 0 ? [element("h3", {}, title), element("ol", { "aria-label": title }, ...items)] : [],
  );
  part("debug-state").replaceChildren(...shown);
}
