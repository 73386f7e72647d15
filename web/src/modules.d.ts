// The modules that build.mjs supplies.

declare module "asmlab:wasm" {
  /** The WebAssembly, compressed with xz. */
  const compressed: Uint8Array<ArrayBuffer>;
  export default compressed;
}

declare module "asmlab:worker" {
  /** The worker as a classic script. */
  const source: string;
  export default source;
}

declare module "*.css";
