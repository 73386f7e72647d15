// Work as it is kept in localStorage. docs/playground.md defines the format: version 1 must stay readable.

import type { Project } from "../runtime/protocol.ts";
import { isRecord, readProject } from "./project.ts";

export const STORAGE_KEY = "asmlab.playground";

export interface EarlierWork extends Project {
  /** When it was put aside, in milliseconds since 1970. */
  at: number;
}

export interface Stored {
  current: Project;
  /** The newest is first. */
  earlier: EarlierWork[];
}

export function encodeStored({ current, earlier }: Stored): string {
  return JSON.stringify({ version: 1, current, earlier });
}

export function decodeStored(text: string): Stored | "newer" | "unreadable" {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return "unreadable";
  }
  if (!isRecord(value)) return "unreadable";
  if (typeof value.version === "number" && value.version > 1) return "newer";
  const current = readProject(value.current);
  if (value.version !== 1 || !current || !Array.isArray(value.earlier)) return "unreadable";
  const earlier = value.earlier.map(readEarlier);
  return earlier.every((work) => work !== null) ? { current, earlier } : "unreadable";
}

function readEarlier(value: unknown): EarlierWork | null {
  const project = readProject(value);
  return project && isRecord(value) && typeof value.at === "number" ? { ...project, at: value.at } : null;
}
