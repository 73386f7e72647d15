// The mark on the line that runs next.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** Takes the offset at which the line starts. */
export const setMarkedLine = StateEffect.define<number | null>();

const mark = Decoration.line({ class: "cm-next-line" });

export const markedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const effect = effects.findLast((candidate) => candidate.is(setMarkedLine));
    if (!effect) return marks.map(changes);
    return effect.value === null ? Decoration.none : Decoration.set(mark.range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});
