// Colours from the assembler's own lexer. Until it answers, the old ones move with the edits.

import { type EditorState, type Extension } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import type { Runtime } from "../../runtime/client.ts";
import type { Highlight } from "../../runtime/protocol.ts";
import { machineField } from "./machine.ts";
import { defineMarks } from "./marks.ts";

const tokens = defineMarks<Decoration>(EditorView.decorations);

function decorate(highlights: Highlight[]): DecorationSet {
  const marks = highlights
    .filter(({ from, to }) => from < to)
    .map(({ from, to, kind }) => Decoration.mark({ class: `tok-${kind}` }).range(from, to));
  return Decoration.set(marks, true);
}

function sameSource(one: EditorState, other: EditorState): boolean {
  return one.doc === other.doc && one.field(machineField) === other.field(machineField);
}

export function highlighting(runtime: Runtime): Extension {
  const highlighter = ViewPlugin.define((view) => {
    let asking = false;
    let destroyed = false;

    // One question at a time, however fast the typing.
    async function refresh(): Promise<void> {
      if (asking) return;
      asking = true;
      const asked = view.state;
      const request = { machine: asked.field(machineField), text: asked.doc.toString() };
      const highlights = await runtime.call("highlight", request).catch(() => null);
      asking = false;
      if (destroyed) return;
      if (!sameSource(asked, view.state)) await refresh();
      else if (highlights) view.dispatch({ effects: tokens.set.of(decorate(highlights)) });
    }

    void refresh();
    return {
      update({ startState, state }: ViewUpdate) {
        if (!sameSource(startState, state)) void refresh();
      },
      destroy: () => void (destroyed = true),
    };
  });
  return [tokens.field, highlighter];
}
