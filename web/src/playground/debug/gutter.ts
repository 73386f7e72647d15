// What the debugger adds to an editor: breakpoints among the line numbers, and a note beside each line.

import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutterLineClass,
  lineNumbers,
} from "@codemirror/view";

class Breakpoint extends GutterMarker {
  override elementClass = "cm-breakpoint";
}

const BREAKPOINT = new Breakpoint();
const setBreakpoints = StateEffect.define<RangeSet<GutterMarker>>();
const setNotes = StateEffect.define<DecorationSet>();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (marks, { effects, changes }) =>
    effects.findLast((effect) => effect.is(setBreakpoints))?.value ?? marks.map(changes),
  provide: (field) => gutterLineClass.from(field),
});

const notes = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.findLast((effect) => effect.is(setNotes))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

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
    breakpoints,
    notes,
    lineNumbers({ domEventHandlers: { click: (view, block) => toggle(view, lineAt(view, block.from)) } }),
    EditorView.domEventHandlers({
      keydown: ({ key }, view) => key === "F9" && toggle(view, lineAt(view, view.state.selection.main.head)),
    }),
  ];
}

export function breakpointLines({ state }: EditorView): number[] {
  const lines = new Set<number>();
  state
    .field(breakpoints)
    .between(0, state.doc.length, (from) => void lines.add(state.doc.lineAt(from).number));
  return [...lines];
}

export function markBreakpoints(view: EditorView, lines: number[]): void {
  const { doc } = view.state;
  const marks = lines
    .filter((line) => line <= doc.lines)
    .map((line) => BREAKPOINT.range(doc.line(line).from));
  view.dispatch({ effects: setBreakpoints.of(RangeSet.of(marks, true)) });
}

export function annotate(view: EditorView, all: { line: number; text: string }[]): void {
  const { doc } = view.state;
  const marks = all
    .filter(({ line }) => line <= doc.lines)
    .map(({ line, text }) =>
      Decoration.line({ attributes: { "data-note": text } }).range(doc.line(line).from),
    );
  view.dispatch({ effects: setNotes.of(Decoration.set(marks, true)) });
}
