// The worker: it passes each call on to the WebAssembly.

import compressed from "asmlab:wasm";
import { XzReadableStream } from "xz-decompress";
import init, { call, take_frame, take_output } from "../../generated/asmlab_wasm.js";
import type { Slice } from "./protocol.ts";

interface Request {
  id: number;
  name: string;
  request: { session?: number };
}

export type Reply = { id: number; value: unknown } | { id: number; error: string } | { crash: string };

async function load(): Promise<void> {
  const stream = new XzReadableStream(new Blob([compressed]).stream());
  await init({ module_or_path: await new Response(stream).arrayBuffer() });
}

const GIVE_SLICES = new Set(["advance", "step", "pause", "command"]);
const loaded = load();

function answer({ id, name, request }: Request): Reply {
  const reply = JSON.parse(call(JSON.stringify({ [name]: request }))) as
    { value: unknown } | { error: string };
  if ("value" in reply && request.session !== undefined && GIVE_SLICES.has(name)) {
    // The bulky parts bypass JSON.
    const slice = reply.value as Slice;
    slice.output = take_output(request.session);
    if (slice.frame) slice.frame.rgba = take_frame(request.session);
  }
  return { id, ...reply };
}

self.addEventListener("message", ({ data }: MessageEvent<Request>) => {
  loaded
    .then(() => answer(data))
    .catch((error: unknown): Reply => ({ crash: String(error) }))
    .then((reply) => self.postMessage(reply, {}));
});
