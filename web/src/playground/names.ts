// Completion, and going to the definition of a name.

import { autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import type { Completions } from "../runtime/protocol.ts";

const WORD = /^[^\s,()[\]"';#]*$/;

export function completion(ask: (offset: number) => Promise<Completions | null>): Extension {
  const source: CompletionSource = async ({ pos, explicit, state }) => {
    const found =
      explicit || /\S/.test(state.sliceDoc(pos - 1, pos)) ? await ask(pos).catch(() => null) : null;
    if (
      !found ||
      (!explicit && (found.from === pos || /\d/.test(state.sliceDoc(found.from, found.from + 1))))
    )
      return null;
    return {
      from: found.from,
      validFor: WORD,
      options: found.items.map(([label, detail]) => ({ label, detail })),
    };
  };
  // `add` and Enter must not become `addi`, so nothing is chosen until an arrow key does it.
  return autocompletion({ override: [source], selectOnOpen: false, icons: false });
}

export function goingToDefinitions(go: (offset: number) => void): Extension {
  return [
    keymap.of([{ key: "F12", run: ({ state }) => (go(state.selection.main.head), true) }]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        if (offset !== null) go(offset);
        return offset !== null;
      },
    }),
  ];
}
