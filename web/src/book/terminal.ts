// A script of its own, as most runs end before they need a terminal.

import { createConsole } from "../ui/console.ts";

declare global {
  var asmlabConsole: typeof createConsole | undefined;
}

globalThis.asmlabConsole = createConsole;
