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
  const sources = files.map(({ name, text, encoding }) => sourceFile(name, text, encoding));
  return projectOf({ machine: value.machine, files: sources, models: readModels(value.models) });
}

function readModels(value: unknown): Record<string, string> {
  const entries = Object.entries(isRecord(value) && !Array.isArray(value) ? value : {});
  return Object.fromEntries(
    entries.flatMap(([key, text]) => (typeof text === "string" ? [[key, text]] : [])),
  );
}

/** Only the project, of an example or of stored work. One without models is written as it always was. */
export function projectOf({ machine, files, models = {} }: Project): Project {
  return { machine, files, ...(Object.keys(models).length > 0 && { models }) };
}

/** The editor counts a line's end as one character, so the assembler must see it as one. */
export function sourceFile(name: string, text: string, label?: unknown): SourceFile {
  const encoding = legacyName(label);
  return { name, text: text.replaceAll(/\r\n?/g, "\n"), ...(encoding && { encoding }) };
}

export function sameProject(one: Project, other: Project): boolean {
  if (one.machine !== other.machine || one.files.length !== other.files.length) return false;
  const keys = Object.keys({ ...one.models, ...other.models });
  if (keys.some((key) => one.models?.[key] !== other.models?.[key])) return false;
  return one.files.every(({ name, text, encoding }, index) => {
    const twin = other.files[index];
    return name === twin?.name && text === twin.text && encoding === twin.encoding;
  });
}

export function titleOf(project: Project): string {
  return project.files[0]?.name ?? "";
}
