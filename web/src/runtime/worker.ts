// The worker: it passes each call on to the WebAssembly.

import compressed from "asmlab:wasm";
import init, { call, take_frame, take_output } from "asmlab:bindings";
import * as encodings from "./encodings.ts";
import type { Slice } from "./protocol.ts";
import * as translations from "./translations.ts";
import { unpack } from "./unpack.ts";

interface Request {
  id: number;
  name: string;
  request: { session?: number };
}

export type Reply = { id: number; value: unknown } | { id: number; error: string } | { crash: string };

// The WebAssembly looks for them here.
Object.assign(self, { encodings, translations });

const GIVE_SLICES = new Set(["advance", "step", "pause", "debug"]);
const loaded = unpack(compressed).then((module) => init({ module_or_path: module }));

function answer({ id, name, request }: Request): Reply {
  const reply = JSON.parse(call(name, JSON.stringify(request))) as { value: unknown } | { error: string };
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
