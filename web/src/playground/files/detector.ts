// What encoding a file is in, as the command line would judge it.

import compressed from "asmlab:detector";
import init, { detect } from "../../../generated/detector.js";
import { unpack } from "../../runtime/unpack.ts";

let loaded: Promise<unknown> | null = null;

export async function detectEncoding(bytes: Uint8Array): Promise<string> {
  await (loaded ??= unpack(compressed).then((module) => init({ module_or_path: module })));
  return detect(bytes);
}
