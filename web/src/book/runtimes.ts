// The runtime of each family of machines, which is loaded when it is first needed.

import { Runtime } from "../runtime/client.ts";
import { loadScript } from "./fetched.ts";

const runtimes = new Map<string, Promise<Runtime>>();

export function runtimeOf(family: string): Promise<Runtime> {
  const script = `machine-${family}.js`;
  const loading =
    runtimes.get(family) ??
    loadScript(script).then(
      () => new Runtime(globalThis.asmlabWorkers?.get(script) ?? ""),
      () => {
        runtimes.delete(family);
        throw new Error("The runtime could not be loaded.");
      },
    );
  runtimes.set(family, loading);
  return loading;
}
