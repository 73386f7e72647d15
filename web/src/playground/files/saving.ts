// A project's files as bytes, and downloading them.

import { zipSync } from "fflate";
import { encode } from "../../runtime/encodings.ts";
import type { Project, SourceFile } from "../../runtime/protocol.ts";
import { element } from "../../ui/dom.ts";
import { fromBase64 } from "../base64.ts";

const DOWNLOAD_GRACE_MS = 60_000;

export function save(file: SourceFile): void {
  download(file.name.replace(/.*\//, ""), contentsOf(file));
}

/** A link may have named a file so as to lead out of the folder that the zip is unpacked in. */
function inside(name: string): string {
  const parts = name.split(/[/\\]/).filter(Boolean);
  return parts.map((part) => part.replace(/^\.\.$|:/, "_")).join("/");
}

export function saveAsZip({ files }: Project): void {
  const zip = zipSync(Object.fromEntries(files.map((file) => [inside(file.name), contentsOf(file)])));
  download(`${files[0]?.name.replaceAll(/.*\/|\.[^.]*$/g, "")}.zip`, new Uint8Array(zip));
}

/** In the file's own encoding, unless that lacks one of its characters. */
export function contentsOf(file: SourceFile): Uint8Array<ArrayBuffer> {
  if (file.bytes !== undefined) return fromBase64(file.bytes);
  const text = file.crlf ? file.text.replaceAll("\n", "\r\n") : file.text;
  return bytesOf({ ...file, text }) ?? new TextEncoder().encode(text);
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
