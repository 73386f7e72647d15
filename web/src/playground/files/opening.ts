// Making a project of the user's files.

import { unzipSync } from "fflate";
import type { Runtime } from "../../runtime/client.ts";
import type { Project, SourceFile } from "../../runtime/protocol.ts";
import { toBase64 } from "../base64.ts";
import { GAME, makeAGame } from "../game/parts.ts";
import { MOST_FILES, sourceFile } from "../project.ts";
import { type Chosen, isClutter } from "./choosing.ts";
import { detectEncoding } from "./detector.ts";

const MOST_BYTES = 2 << 20;
const LARGEST_ZIP = 64 << 20;
/** Handouts have these beside the sources. They would fill the browser's storage. */
const DOCUMENTS = /\.(pdf|docx?|pptx?|jar|mp4|gif|jpe?g|png)$/i;

/** The program comes first. */
export async function projectFrom(
  runtime: Runtime,
  files: SourceFile[],
  usualMachine: string,
): Promise<Project> {
  const { first, machine } = await runtime.call("choose", { files });
  const [program = "", rest] = [files[first]?.name, files.toSpliced(first, 1)];
  const sorted = rest.toSorted((one, other) => distance(program, one.name) - distance(program, other.name));
  const ordered = [...files.slice(first, first + 1), ...sorted];
  return { machine: makeAGame(files) ? GAME : (machine ?? usualMachine), files: ordered };
}

/** The tabs in view should be the program's fellows, and not a course's licence and scripts. */
function distance(program: string, name: string): number {
  const differs = (part: RegExp) => Number(part.exec(program)?.[0] !== part.exec(name)?.[0]);
  return 2 * differs(/\.[^./]*$/) + differs(/.*\//);
}

/** A zip stands for its files. With `isWhole`, a folder that holds all of them is left out of their names. */
export async function readFiles(runtime: Runtime, chosen: Chosen[], isWhole: boolean): Promise<SourceFile[]> {
  const unpacked = (await Promise.all(chosen.map(unpack))).flat();
  let all = unpacked.filter(({ path }) => !path.includes("/") || !DOCUMENTS.test(path));
  if (all.length === 0) throw new Error("There are no files to open.");
  if (all.length > MOST_FILES) throw new Error(`A project has ${MOST_FILES} files at most.`);
  const repeated = all.find(({ path }, index) => all.findIndex((it) => it.path === path) < index);
  if (repeated) throw new Error(`Two of the files are named ${repeated.path}.`);
  for (let top = isWhole && topFolder(all); top; top = topFolder(all)) {
    const { length } = top;
    all = all.map(({ path, file }) => ({ path: path.slice(length), file }));
  }
  const sorted = all.some(({ path }) => path.includes("/"))
    ? all.toSorted((a, b) => a.path.localeCompare(b.path))
    : all;
  return Promise.all(sorted.map((it) => readFile(runtime, it)));
}

export async function readFile(runtime: Runtime, { path: name, file }: Chosen): Promise<SourceFile> {
  try {
    if (file.size > MOST_BYTES) throw new Error("it is larger than 2 MiB");
    const contents = new Uint8Array(await file.arrayBuffer());
    const request = { name, bytes: toBase64(contents), encoding: await detectEncoding(contents) };
    const { text, encoding, isText } = await runtime.call("open", request);
    if (!isText) return { name, text: "", bytes: request.bytes };
    const crlf = contents.includes(13) && contents.includes(10);
    return { ...sourceFile(name, text, encoding), ...(crlf && { crlf }) };
  } catch (cause) {
    throw failure(name, cause);
  }
}

function topFolder(files: Chosen[]): string | false {
  const top = /^[^/]+\//.exec(files[0]?.path ?? "")?.[0];
  return top !== undefined && files.every(({ path }) => path.startsWith(top)) && top;
}

async function unpack(chosen: Chosen): Promise<Chosen[]> {
  if (!/^[^/]*\.zip$/i.test(chosen.path)) return [chosen];
  let count = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    if (name.endsWith("/") || isClutter(name) || DOCUMENTS.test(name)) return false;
    if (originalSize > MOST_BYTES) throw new Error(`${name} is larger than 2 MiB`);
    if (++count > MOST_FILES) throw new Error(`a project has ${MOST_FILES} files at most`);
    return true;
  };
  try {
    if (chosen.file.size > LARGEST_ZIP) throw new Error("it is larger than 64 MiB");
    const files = unzipSync(new Uint8Array(await chosen.file.arrayBuffer()), { filter });
    return Object.entries(files).map(([path, bytes]) => ({ path, file: new Blob([new Uint8Array(bytes)]) }));
  } catch (cause) {
    throw failure(chosen.path, cause);
  }
}

function failure(name: string, cause: unknown): Error {
  return new Error(`Cannot open ${name}: ${cause instanceof Error ? cause.message : cause}`, { cause });
}
