// Where the run stands: the next line's instructions, the call stack, the displays and the points.

import type { Point, Snapshot, SourceLine } from "../../runtime/protocol.ts";
import { button, element } from "../../ui/dom.ts";
import { part } from "../page.ts";

export interface StateListener {
  onGoTo(line: SourceLine): void;
  onRemove(point: number): void;
}

export function showState(view: Snapshot | null, { onGoTo, onRemove }: StateListener): void {
  const link = (text: string, line: SourceLine | null) =>
    line ? button(text, () => onGoTo(line), { class: "link" }) : text;
  const point = ({ number, spec: { kind, name, condition, line, isEnabled } }: Point) =>
    element(
      "li",
      isEnabled ? {} : { class: "zero" },
      link(`${number} ${kind} ${name}${condition ? ` if ${condition}` : ""}`, line),
      button("×", () => onRemove(number), {
        class: "link",
        "aria-label": `Delete point ${number}`,
      }),
    );
  const lists: [string, HTMLElement[]][] = view
    ? [
        [
          "Next",
          view.instructions.map(({ address, encoding, text }) =>
            element(
              "li",
              address === view.pc ? { "aria-current": "step" } : {},
              `${address}  ${encoding}  ${text}`,
            ),
          ),
        ],
        ["Displays", view.displays.map((text) => element("li", {}, text))],
        [
          "Call stack",
          view.frames.map(({ name, place, line }) => element("li", {}, link(`${name}  ${place}`, line))),
        ],
        ["Points", view.points.map(point)],
      ]
    : [];
  const shown = lists.filter(([, items]) => items.length > 0);
  part("debug-state").replaceChildren(
    ...shown.flatMap(([title, items]) => [
      element("h3", {}, title),
      element("ol", { "aria-label": title }, ...items),
    ]),
  );
}
