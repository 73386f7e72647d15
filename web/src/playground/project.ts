// A project as links and stored work both hold it.

import { legacyName } from "../runtime/encodings.ts";
import type { Project, SourceFile } from "../runtime/protocol.ts";

export const MOST_FILES = 100;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function isFile(value: unknown): value is SourceFile {
  return (
    isRecord(value) && typeof value.name === "string" && value.name !== "" && typeof value.text === "string"
  );
}

/** Null unless it is a well-formed project. Other fields are dropped. */
export function readProject(value: unknown): Project | null {
  if (!isRecord(value) || typeof value.machine !== "string" || !Array.isArray(value.files)) return null;
  const files: unknown[] = value.files;
  if (files.length === 0 || files.length > MOST_FILES || !files.every(isFile)) return null;
  if (new Set(files.map(({ name }) => name)).size < files.length) return null;
  const sources = files.map(({ name, text, encoding, bytes, crlf, linked }) => ({
    ...sourceFile(name, text, encoding),
    ...(typeof bytes === "string" &&
      bytes.length % 4 === 0 &&
      /^[a-z\d+/]*={0,2}$/i.test(bytes) && { bytes }),
    ...(crlf === true && { crlf }),
    ...(linked === true && { linked }),
  }));
  return projectOf({
    machine: value.machine,
    files: sources,
    models: readTexts(value.models),
    settings: readTexts(value.settings),
  });
}

function readTexts(value: unknown): Record<string, string> {
  const entries = Object.entries(isRecord(value) && !Array.isArray(value) ? value : {});
  return Object.fromEntries(
    entries.flatMap(([key, text]) => (typeof text === "string" ? [[key, text]] : [])),
  );
}

/** Only the project, of an example or of stored work. What it does not use is left out. */
export function projectOf({ machine, files, models = {}, settings = {} }: Project): Project {
  const used = Object.entries({ models, settings }).filter(([, texts]) => Object.keys(texts).length > 0);
  return { machine, files, ...Object.fromEntries(used) };
}

/** The editor counts a line's end as one character, so the assembler must see it as one. */
export function sourceFile(name: string, text: string, label?: unknown): SourceFile {
  const encoding = legacyName(label);
  return { name, text: text.replaceAll(/\r\n?/g, "\n"), ...(encoding && { encoding }) };
}

function sameFields(one: object = {}, other: object = {}): boolean {
  return Object.keys({ ...one, ...other }).every((key) => Reflect.get(one, key) === Reflect.get(other, key));
}

export function sameProject(one: Project, other: Project): boolean {
  if (one.machine !== other.machine || one.files.length !== other.files.length) return false;
  if (!sameFields(one.models, other.models) || !sameFields(one.settings, other.settings)) return false;
  return one.files.every((file, index) => sameFields(file, other.files[index]));
}

export function specsOf({ files }: Project): string[] {
  return files.map(({ name }) => name).filter((name) => /\.test\.toml$/i.test(name));
}

export function titleOf(project: Project): string {
  return project.files[0]?.name ?? "";
}
