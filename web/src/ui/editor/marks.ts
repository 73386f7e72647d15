// Marks on an editor's text, which move with the edits until others replace them.

import { RangeSet, type RangeValue, StateEffect, StateField, type Facet } from "@codemirror/state";

/** `shownBy` is the facet that draws them, if one does, and `set` the effect that replaces them. */
export function defineMarks<Mark extends RangeValue>(shownBy?: Pick<Facet<RangeSet<Mark>>, "from">) {
  const set = StateEffect.define<RangeSet<Mark>>();
  const field = StateField.define<RangeSet<Mark>>({
    create: () => RangeSet.empty,
    update: (marks, { effects, changes }) =>
      effects.findLast((effect) => effect.is(set))?.value ?? marks.map(changes),
    provide: (self) => shownBy?.from(self) ?? [],
  });
  return { field, set };
}
