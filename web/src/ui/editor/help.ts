// What a word means: under the pointer, or at the cursor with F1.

import { type EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import type { Runtime } from "../../runtime/client.ts";
import type { ExplainedWord } from "../../runtime/protocol.ts";
import { element, withCode } from "../dom.ts";
import { machineField } from "./machine.ts";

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

function tooltip({ from, to, forms }: ExplainedWord): Tooltip {
  const entries = forms.flatMap(([code, meaning]) => {
    const wide: Record<string, string> = code && meaning ? {} : { class: "cm-help-wide" };
    return [code && element("dt", wide, code), meaning && element("dd", wide, ...withCode(meaning))].filter(
      Boolean,
    );
  });
  return { pos: from, end: to, create: () => ({ dom: element("dl", { class: "cm-help" }, ...entries) }) };
}

const covers = (offset: number) => (word: ExplainedWord) => word.from <= offset && offset <= word.to;

function dismiss(view: EditorView): false {
  if (view.state.field(cursorHelp)) view.dispatch({ effects: setCursorHelp.of(null) });
  return false;
}

/** Explains the words of a line by the whole program. Where that gives none, the text alone is asked. */
export type Explain = (line: number) => Promise<ExplainedWord[]>;

export function wordHelp(runtime: Runtime, explain?: Explain): Extension {
  /** Those on the line of `offset`, with their places in the whole text. */
  async function explainedWords(state: EditorState, offset: number): Promise<ExplainedWord[]> {
    const line = state.doc.lineAt(offset);
    const request = { machine: state.field(machineField), text: state.doc.toString(), line: line.number };
    const known = (await explain?.(line.number).catch(() => null)) ?? [];
    const words = known.length > 0 ? known : await runtime.call("help", request).catch(() => []);
    return words.map(({ from, to, forms }) => ({ from: line.from + from, to: line.from + to, forms }));
  }

  async function helpAtPointer({ state }: EditorView, offset: number): Promise<Tooltip | null> {
    const word = (await explainedWords(state, offset)).find(covers(offset));
    return word ? tooltip(word) : null;
  }

  /** The cursor may be anywhere on the instruction's line. */
  async function showHelpAtCursor(view: EditorView): Promise<void> {
    const { state } = view;
    const { head } = state.selection.main;
    const words = await explainedWords(state, head);
    const found = words.find(covers(head)) ?? words[0];
    if (!found || view.state.doc !== state.doc) return;
    const spoken = found.forms.map(([usage, summary]) => `${usage}: ${summary}`).join(". ");
    view.dispatch({ effects: [setCursorHelp.of(tooltip(found)), EditorView.announce.of(spoken)] });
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
