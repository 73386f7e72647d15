// Beside each line, the stages that its instructions are in.

import { type Extension, RangeSet } from "@codemirror/state";
import { type EditorView, gutter, GutterMarker } from "@codemirror/view";
import type { StageView } from "../../runtime/protocol.ts";
import { element } from "../../ui/dom.ts";
import { defineMarks } from "../../ui/editor/marks.ts";

class StageMark extends GutterMarker {
  readonly #view: StageView;

  constructor(view: StageView) {
    super();
    this.#view = view;
  }

  override toDOM(): Node {
    const { stage, state, reason } = this.#view;
    return element("span", { class: `hw-chip hw-${stage} hw-${state}`, title: reason ?? stage }, stage);
  }
}

const marks = defineMarks<GutterMarker>();

export function stageGutter(): Extension {
  return [marks.field, gutter({ class: "cm-stages", markers: ({ state }) => state.field(marks.field) })];
}

/** The stages' instructions are all from this editor's file. */
export function markStages(view: EditorView, stages: StageView[]): void {
  const { doc } = view.state;
  const placed = stages.flatMap((stage) => {
    const line = stage.occupant?.line?.line ?? Infinity;
    return line <= doc.lines ? new StageMark(stage).range(doc.line(line).from) : [];
  });
  view.dispatch({ effects: marks.set.of(RangeSet.of(placed, true)) });
}
