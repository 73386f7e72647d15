// The browser's half of translating hot code. The other is the crate asmlab-webassembly.

type Translation = (cpu: number, call: number, fuel: number) => number;

/** Undefined if the browser refuses, and the interpreter then goes on alone. */
export function instantiate(
  module: Uint8Array<ArrayBuffer>,
  memory: WebAssembly.Memory,
  functions: WebAssembly.Table,
): Translation | undefined {
  try {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(module), {
      asmlab: { memory, functions },
    });
    return exports["run"] as Translation;
  } catch (error) {
    console.error(error);
    return undefined;
  }
}

export function run(translation: Translation, cpu: number, call: number, fuel: number): number {
  return translation(cpu, call, fuel);
}
