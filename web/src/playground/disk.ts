// Files on the user's computer.

import type { Runtime } from "../runtime/client.ts";
import { encode } from "../runtime/encodings.ts";
import type { Project, SourceFile } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { detectEncoding } from "./detector.ts";
import { GAME, makeAGame } from "./game/parts.ts";
import { MOST_FILES, sourceFile } from "./project.ts";

const MOST_BYTES = 2 << 20;
const DOWNLOAD_GRACE_MS = 60_000;

/** In the file's own encoding, unless that lacks one of its characters. */
export function save(file: SourceFile): void {
  download(file.name, bytesOf(file) ?? file.text);
}

/** Undefined if its encoding lacks one of its characters. */
export function bytesOf({ text, encoding }: SourceFile): Uint8Array<ArrayBuffer> | undefined {
  if (encoding === undefined) return new TextEncoder().encode(text);
  if (!encoding.startsWith("utf-16")) return encode(encoding, text);
  const units = `\ufeff${text}`.split("");
  const view = new DataView(new ArrayBuffer(2 * units.length));
  units.forEach((unit, index) => view.setUint16(2 * index, unit.charCodeAt(0), encoding === "utf-16le"));
  return new Uint8Array(view.buffer);
}

export function download(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
}

export function chooseFiles(onFiles: (files: File[]) => void): void {
  const input = element("input", { type: "file", multiple: "" });
  input.addEventListener("change", () => input.files?.length && onFiles([...input.files]));
  input.click();
}

export function acceptDrops(onFiles: (files: File[]) => void): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // Or the editor would paste the file's text.
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") onFiles([...event.dataTransfer.files]);
    };
    addEventListener(type, listener, { capture: true });
  }
}

/** The program comes first: the file that no other one mentions, and whose machine is clear. */
export async function readFiles(runtime: Runtime, chosen: File[], usualMachine: string): Promise<Project> {
  if (chosen.length > MOST_FILES) throw new Error(`A project has ${MOST_FILES} files at most.`);
  const repeated = chosen.find(({ name }, index) => chosen.findIndex((file) => file.name === name) < index);
  if (repeated) throw new Error(`Two of the files are named ${repeated.name}.`);

  const opened = await Promise.all(chosen.map((file) => readFile(runtime, file)));
  const mentioned = (file: SourceFile) =>
    opened.some((other) => other.file !== file && other.file.text.includes(file.name));
  const ranked = opened
    .map((entry) => ({ ...entry, rank: (mentioned(entry.file) ? 2 : 0) + (entry.machine ? 0 : 1) }))
    .toSorted((one, other) => one.rank - other.rank);
  const files = ranked.map(({ file }) => file);
  if (makeAGame(files)) return { machine: GAME, files };
  return { machine: ranked.find((entry) => entry.machine)?.machine ?? usualMachine, files };
}

async function readFile(runtime: Runtime, file: File): Promise<{ file: SourceFile; machine: string | null }> {
  const { name, size } = file;
  try {
    if (size > MOST_BYTES) throw new Error("it is larger than 2 MiB");
    const bytes = new Uint8Array(await file.arrayBuffer());
    const request = { name, bytes: [...bytes], encoding: await detectEncoding(bytes) };
    const { text, encoding, machine } = await runtime.call("open", request);
    if (text.includes("\0")) throw new Error("it is not text");
    return { file: sourceFile(name, text, encoding), machine };
  } catch (cause) {
    throw new Error(`Cannot open ${name}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}
