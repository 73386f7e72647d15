// What the debugger adds to an editor: breakpoints among the line numbers, and a note beside each line.

import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass, lineNumbers } from "@codemirror/view";
import type { Point } from "../../runtime/protocol.ts";
import { defineMarks } from "../../ui/editor/marks.ts";

class Dot extends GutterMarker {
  constructor({ spec }: Point) {
    super();
    const kind = spec.isEnabled
      ? spec.kind === "log"
        ? "log"
        : spec.condition
          ? "conditional"
          : "plain"
      : "off";
    this.elementClass = `cm-breakpoint cm-breakpoint-${kind}`;
  }
}

/** A point is tied to the first character of its line's text, and stays with that whatever is typed before it. */
type Anchor = [offset: number, point: Point];

const setAnchors = StateEffect.define<Anchor[]>();
const anchors = StateField.define<Anchor[]>({
  create: () => [],
  update: (all, { effects, changes }) =>
    effects.findLast((effect) => effect.is(setAnchors))?.value ??
    (changes.empty ? all : all.map(([offset, point]) => [changes.mapPos(offset, 1), point])),
});
const dots = gutterLineClass.compute([anchors, "doc"], (state) =>
  RangeSet.of(
    state.field(anchors).map(([offset, point]) => new Dot(point).range(state.doc.lineAt(offset).from)),
    true,
  ),
);
const notes = defineMarks<Decoration>(EditorView.decorations);

const note = (text: string) => Decoration.line({ attributes: { "data-note": text } });
const lineAt = (view: EditorView, offset: number) => view.state.doc.lineAt(offset).number;

export function debugGutter(onLine: (line: number) => void): Extension {
  const choose = (view: EditorView, offset: number) => (onLine(lineAt(view, offset)), true);
  return [
    anchors,
    dots,
    notes.field,
    lineNumbers({ domEventHandlers: { click: (view, block) => choose(view, block.from) } }),
    EditorView.domEventHandlers({
      keydown: ({ key }, view) => key === "F9" && choose(view, view.state.selection.main.head),
    }),
  ];
}

/** Each with the line that it is on now. */
export function pointsIn(view: EditorView): [line: number, point: Point][] {
  return view.state.field(anchors).map(([offset, point]) => [lineAt(view, offset), point]);
}

function anchor(doc: Text, point: Point): Anchor {
  const { from, text } = doc.line(Math.min(point.spec.line?.line ?? 1, doc.lines));
  return [from + text.length - text.trimStart().length, point];
}

export function markPoints(view: EditorView, points: Point[]): void {
  view.dispatch({ effects: setAnchors.of(points.map((point) => anchor(view.state.doc, point))) });
}

export function annotate(view: EditorView, all: { line: number; text: string }[]): void {
  const { doc } = view.state;
  const marks = all.flatMap(({ line, text }) =>
    line <= doc.lines ? note(text).range(doc.line(line).from) : [],
  );
  view.dispatch({ effects: notes.set.of(Decoration.set(marks, true)) });
}
