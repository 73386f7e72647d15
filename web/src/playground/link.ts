// A project in a URL's fragment. docs/playground.md defines the format: version 1 must stay readable.

import type { Project } from "../runtime/protocol.ts";
import { fromBase64, toBase64 } from "./base64.ts";
import { projectOf, readProject } from "./project.ts";

/** Of the JSON. It is checked while inflating, as a short link can hold gigabytes. */
const MOST_BYTES = 1 << 20;
const INFLATE_CHUNK = 1024;
const LINK = /^#v(\d+)=(.*)$/s;
const DAMAGED = "This link is damaged. It may have been cut short when it was copied.";

export function isLink(fragment: string): boolean {
  return LINK.test(fragment);
}

export async function encodeLink(project: Project): Promise<string> {
  const json = new Blob([JSON.stringify(projectOf(project))]);
  if (json.size > MOST_BYTES) throw new Error("A link holds 1 MiB at most. Save the files and send those.");
  const stream = json.stream().pipeThrough(new CompressionStream("deflate"));
  const deflated = await new Response(stream).arrayBuffer();
  const base64 = toBase64(new Uint8Array(deflated));
  return `#v1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Fails with a message for the user. */
export async function decodeLink(fragment: string): Promise<Project> {
  const [, version, payload = ""] = LINK.exec(fragment) ?? [];
  if (Number(version) > 1) throw new Error("This link was made by a newer asmlab.");
  let project: Project | null;
  try {
    const deflated = fromBase64(payload.replaceAll("-", "+").replaceAll("_", "/"));
    project = readProject(JSON.parse(await inflate(deflated)));
  } catch (cause) {
    throw cause instanceof Oversized ? cause : new Error(DAMAGED, { cause });
  }
  if (!project || version !== "1") throw new Error(DAMAGED);
  return project;
}

class Oversized extends Error {
  override message = "This link is too large: it unpacks to more than 1 MiB.";
}

async function inflate(deflated: Uint8Array<ArrayBuffer>): Promise<string> {
  // A chunk is inflated whole, so small ones bound what is made before the limit is noticed.
  let sent = 0;
  const chunks = new ReadableStream<BufferSource>({
    pull(stream) {
      if (sent >= deflated.length) stream.close();
      else stream.enqueue(deflated.subarray(sent, (sent += INFLATE_CHUNK)));
    },
  });
  const reader = chunks.pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MOST_BYTES) {
      await reader.cancel();
      throw new Oversized();
    }
    parts.push(read.value);
  }
  return new Blob(parts).text();
}
