// What the debugger adds to an editor: breakpoints among the line numbers, and a note beside each line.

import { type Extension, RangeSet } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass, lineNumbers } from "@codemirror/view";
import { defineMarks } from "../../ui/editor/marks.ts";

class Breakpoint extends GutterMarker {
  override elementClass = "cm-breakpoint";
}

const BREAKPOINT = new Breakpoint();
const breakpoints = defineMarks<GutterMarker>(gutterLineClass);
const notes = defineMarks<Decoration>(EditorView.decorations);

const note = (text: string) => Decoration.line({ attributes: { "data-note": text } });
const lineAt = (view: EditorView, offset: number) => view.state.doc.lineAt(offset).number;

export function debugGutter(onToggle: (line: number, isSet: boolean) => void): Extension {
  const toggle = (view: EditorView, line: number) => {
    const others = breakpointLines(view).filter((other) => other !== line);
    const isSet = others.length === breakpointLines(view).length;
    markBreakpoints(view, isSet ? [...others, line] : others);
    onToggle(line, isSet);
    return true;
  };
  return [
    breakpoints.field,
    notes.field,
    lineNumbers({ domEventHandlers: { click: (view, block) => toggle(view, lineAt(view, block.from)) } }),
    EditorView.domEventHandlers({
      keydown: ({ key }, view) => key === "F9" && toggle(view, lineAt(view, view.state.selection.main.head)),
    }),
  ];
}

export function breakpointLines(view: EditorView): number[] {
  const lines = new Set<number>();
  const marks = view.state.field(breakpoints.field);
  marks.between(0, view.state.doc.length, (from) => void lines.add(lineAt(view, from)));
  return [...lines];
}

export function markBreakpoints(view: EditorView, lines: number[]): void {
  const { doc } = view.state;
  const marks = lines.flatMap((line) => (line <= doc.lines ? BREAKPOINT.range(doc.line(line).from) : []));
  view.dispatch({ effects: breakpoints.set.of(RangeSet.of(marks, true)) });
}

export function annotate(view: EditorView, all: { line: number; text: string }[]): void {
  const { doc } = view.state;
  const marks = all.flatMap(({ line, text }) =>
    line <= doc.lines ? note(text).range(doc.line(line).from) : [],
  );
  view.dispatch({ effects: notes.set.of(Decoration.set(marks, true)) });
}
