// A script of its own, as many readers only run the code.

import { createEditor } from "../ui/editor.ts";

declare global {
  var asmlabEditor: typeof createEditor | undefined;
}

globalThis.asmlabEditor = createEditor;
