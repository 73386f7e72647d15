// One family of machines. There is a script like this for each, and a page loads those that it runs.

import workerSource from "asmlab:worker";

declare global {
  /** The workers' sources, by the names of their scripts. */
  var asmlabWorkers: Map<string, string> | undefined;
}

const { src } = document.currentScript as HTMLScriptElement;
(globalThis.asmlabWorkers ??= new Map()).set(src.replace(/.*\//, ""), workerSource);
