// The source editor.

import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { getIndentUnit, indentUnit } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { type ChangeSpec, countColumn, EditorState, type Extension } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import type { Runtime } from "../runtime/client.ts";
import type { Diagnostic } from "../runtime/protocol.ts";
import { element, withCode } from "./dom.ts";
import { type Explain, wordHelp } from "./editor/help.ts";
import { highlighting } from "./editor/highlighting.ts";
import { machineField, setMachine } from "./editor/machine.ts";
import { defineMarks } from "./editor/marks.ts";
import { editorTheme } from "./editor/theme.ts";

export interface EditorOptions {
  parent: HTMLElement;
  runtime: Runtime;
  machine: string;
  text: string;
  /** Its name for a screen reader. */
  label(): string;
  /** The columns that Tab moves by, if not those of assembly. */
  indentation?: number;
  /** More features, with the line numbers among them. */
  extensions?: Extension;
  explain?: Explain;
  onChange(text: string): void;
  onRun(): void;
}

export interface Editor {
  /** For the extensions that its owner has added. */
  readonly view: EditorView;
  text(): string;
  /** Changes only the part that differs, so that marks elsewhere keep their places. */
  setText(text: string): void;
  setMachine(machine: string): void;
  /** Underlines those that have a place, whichever file it names. */
  showDiagnostics(diagnostics: Diagnostic[]): void;
  /** Marks the line that runs next, and scrolls to it. */
  markLine(line: number | null): void;
  /** Puts the cursor at an offset, and scrolls to it. */
  goTo(offset: number): void;
  focus(): void;
  destroy(): void;
}

const TAB_SIZE = 8;
const NEXT_LINE = Decoration.line({ class: "cm-next-line" });
const markedLine = defineMarks<Decoration>(EditorView.decorations);

export function createEditor(options: EditorOptions): Editor {
  const { parent, runtime, machine, label, onChange, onRun } = options;
  const run = () => (onRun(), true);
  const view = new EditorView({
    parent,
    doc: options.text,
    extensions: [
      machineField.init(() => machine),
      options.extensions ?? lineNumbers(),
      history(),
      highlightSpecialChars(),
      highlighting(runtime),
      wordHelp(runtime, options.explain),
      markedLine.field,
      editorTheme,
      EditorState.tabSize.of(TAB_SIZE),
      indentUnit.of(" ".repeat(options.indentation ?? TAB_SIZE)),
      EditorView.contentAttributes.of(() => ({ "aria-label": label() })),
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Ctrl-Enter", run },
        { key: "Tab", run: indent, shift: indentLess },
        // Without the usual binding for Escape, it always lets the next Tab leave.
        ...defaultKeymap.filter(({ key }) => key !== "Escape"),
        ...historyKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onChange(state.doc.toString());
      }),
    ],
  });
  const within = (offset: number) => Math.min(offset, view.state.doc.length);

  return {
    view,
    text: () => view.state.doc.toString(),
    setText: (text) => view.dispatch({ changes: difference(view.state.doc.toString(), text) }),
    setMachine: (name) => view.dispatch({ effects: setMachine.of(name) }),
    showDiagnostics(diagnostics) {
      const placed = diagnostics.flatMap(({ severity, message, place }) => {
        const renderMessage = () => element("span", {}, ...withCode(message));
        return place
          ? [{ severity, message, renderMessage, from: within(place.from), to: within(place.to) }]
          : [];
      });
      view.dispatch(setDiagnostics(view.state, placed));
    },
    markLine(line) {
      const { doc } = view.state;
      const start = line !== null && line >= 1 && line <= doc.lines ? doc.line(line).from : null;
      view.dispatch({
        effects: markedLine.set.of(Decoration.set(start === null ? [] : NEXT_LINE.range(start))),
      });
      if (start !== null) scrollInside(view, start);
    },
    goTo(offset) {
      const anchor = within(offset);
      view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    },
    focus: () => view.focus(),
    destroy: () => view.destroy(),
  };
}

function difference(old: string, text: string): ChangeSpec {
  let [from, kept] = [0, 0];
  const most = Math.min(old.length, text.length);
  while (from < most && old[from] === text[from]) from++;
  while (from + kept < most && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: text.slice(from, text.length - kept) };
}

/** Assembly is written in columns, so Tab goes to the next one, even in the middle of a line. */
function indent(view: EditorView): boolean {
  const { empty, head } = view.state.selection.main;
  if (!empty) return indentMore(view);
  const line = view.state.doc.lineAt(head);
  const column = countColumn(line.text, TAB_SIZE, head - line.from);
  const unit = getIndentUnit(view.state);
  const spaces = " ".repeat(unit - (column % unit));
  view.dispatch(view.state.replaceSelection(spaces), { scrollIntoView: true, userEvent: "input" });
  return true;
}

/** Scrolls only the editor: if the page moved too, a Step button would slide out from under the finger. */
function scrollInside(view: EditorView, offset: number): void {
  view.requestMeasure({
    read: () => view.lineBlockAt(Math.min(offset, view.state.doc.length)),
    write({ top, bottom, height }) {
      const { scrollTop, clientHeight } = view.scrollDOM;
      const visible = top >= scrollTop + height && bottom <= scrollTop + clientHeight - 2 * height;
      if (!visible) view.scrollDOM.scrollTop = top - clientHeight / 3;
    },
  });
}
