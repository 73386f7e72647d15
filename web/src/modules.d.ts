// The modules that build.mjs supplies.

declare module "asmlab:wasm" {
  /** The WebAssembly, compressed with xz. */
  const compressed: Uint8Array<ArrayBuffer>;
  export default compressed;
}

declare module "asmlab:detector" {
  /** The WebAssembly that detects encodings, compressed with xz. */
  const compressed: Uint8Array<ArrayBuffer>;
  export default compressed;
}

declare module "asmlab:worker" {
  /** The worker as a classic script. */
  const source: string;
  export default source;
}

declare module "asmlab:examples" {
  /** The texts of the examples' files, by their paths. */
  const texts: Record<string, string>;
  export default texts;
}

declare module "*.css";
