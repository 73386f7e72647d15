// What an instruction does: under the pointer, or at the cursor with F1.

import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import type { Runtime } from "../../runtime/client.ts";
import type { InstructionHelp } from "../../runtime/protocol.ts";
import { element } from "../dom.ts";
import { machineField } from "./machine.ts";

interface Word {
  text: string;
  from: number;
  to: number;
}

const setCursorHelp = StateEffect.define<Tooltip | null>();

const cursorHelp = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, { effects, docChanged, selection }) {
    const effect = effects.find((candidate) => candidate.is(setCursorHelp));
    if (effect) return effect.value;
    return docChanged || selection ? null : shown;
  },
  provide: (field) => showTooltip.from(field),
});

function wordsOfLine(state: EditorState, offset: number): Word[] {
  const line = state.doc.lineAt(offset);
  return [...line.text.matchAll(/[\w.]+/g)].map(({ 0: text, index }) => ({
    text,
    from: line.from + index,
    to: line.from + index + text.length,
  }));
}

function tooltip({ from, to }: Word, forms: InstructionHelp[]): Tooltip {
  const entries = forms.flatMap(({ usage, summary }) => [
    element("dt", {}, usage),
    element("dd", {}, summary),
  ]);
  return { pos: from, end: to, create: () => ({ dom: element("dl", { class: "cm-help" }, ...entries) }) };
}

function dismiss(view: EditorView): false {
  if (view.state.field(cursorHelp)) view.dispatch({ effects: setCursorHelp.of(null) });
  return false;
}

export function instructionHelp(runtime: Runtime): Extension {
  const formsOf = (state: EditorState, word: Word) =>
    runtime.call("help", { machine: state.field(machineField), word: word.text }).catch(() => []);

  async function helpAtPointer({ state }: EditorView, offset: number): Promise<Tooltip | null> {
    const word = wordsOfLine(state, offset).find(({ from, to }) => from <= offset && offset <= to);
    const forms = word ? await formsOf(state, word) : [];
    return word && forms.length > 0 ? tooltip(word, forms) : null;
  }

  /** The cursor may be anywhere on the instruction's line. */
  async function showHelpAtCursor(view: EditorView): Promise<void> {
    const { state } = view;
    const candidates = wordsOfLine(state, state.selection.main.head).slice(0, 3);
    const answers = await Promise.all(
      candidates.map(async (word) => ({ word, forms: await formsOf(state, word) })),
    );
    const found = answers.find(({ forms }) => forms.length > 0);
    if (!found || view.state.doc !== state.doc) return;
    const spoken = found.forms.map(({ usage, summary }) => `${usage}: ${summary}`).join(". ");
    view.dispatch({
      effects: [setCursorHelp.of(tooltip(found.word, found.forms)), EditorView.announce.of(spoken)],
    });
  }

  return [
    cursorHelp,
    hoverTooltip(helpAtPointer, { hideOnChange: true }),
    keymap.of([
      { key: "F1", run: (view) => (void showHelpAtCursor(view), true) },
      { key: "Escape", run: dismiss },
    ]),
    EditorView.focusChangeEffect.of((_, focused) => (focused ? null : setCursorHelp.of(null))),
  ];
}
