// The WebAssembly modules are bundled compressed.

import { XzReadableStream } from "xz-decompress";

export function unpack(compressed: Uint8Array<ArrayBuffer>): Promise<ArrayBuffer> {
  return new Response(new XzReadableStream(new Blob([compressed]).stream())).arrayBuffer();
}
