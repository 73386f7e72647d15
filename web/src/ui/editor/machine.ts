// The machine that an editor's text is written for.

import { StateEffect, StateField } from "@codemirror/state";

export const setMachine = StateEffect.define<string>();

export const machineField = StateField.define<string>({
  create: () => "",
  update: (machine, { effects }) => effects.findLast((effect) => effect.is(setMachine))?.value ?? machine,
});
