// Work as it is kept in localStorage. docs/playground.md defines the format: version 1 must stay readable.

import type { Project } from "../runtime/protocol.ts";
import { isRecord, projectOf, readProject, titleOf } from "./project.ts";

export const STORAGE_KEY = "asmlab.playground";
/** asmlab 0.1 cuts a longer list and drops fields, unless the version makes it leave the work alone. */
const MOST_EARLIER_IN_VERSION_1 = 20;
const FULLER_VERSION = 1.1;

export interface Work extends Project {
  /** Stays the same through edits, so that one browser tab can find what another has made of it. */
  id: string;
  /** Counts the edits. */
  revision: number;
  /** When it was last edited, opened or put aside, in milliseconds since 1970. */
  at: number;
}

export interface Stored {
  /** Those that can be read: the current one, and then the earlier ones from the newest on. */
  works: Work[];
  /** Why there is more to it than those. */
  fault: "newer" | "unreadable" | null;
}

export function newWork(project: Project): Work {
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  return { ...projectOf(project), id, revision: 0, at: Date.now() };
}

export function encodeStored([current, ...earlier]: Work[]): string {
  const hasMore = (work?: Work) =>
    work?.settings || work?.files.some(({ bytes, linked }) => bytes !== undefined || linked);
  const version =
    earlier.length > MOST_EARLIER_IN_VERSION_1 || [current, ...earlier].some(hasMore) ? FULLER_VERSION : 1;
  return JSON.stringify({ version, current, earlier });
}

export function decodeStored(text: string | null): Stored {
  if (text === null) return { works: [], fault: null };
  const value = parsed(text);
  if (!isRecord(value)) return { works: [], fault: "unreadable" };
  const { version, current, earlier } = value;
  if (typeof version === "number" && version > FULLER_VERSION) return { works: [], fault: "newer" };
  const works = [current, ...(Array.isArray(earlier) ? earlier : [])].map(readWork);
  const isWhole =
    (version === 1 || version === FULLER_VERSION) && Array.isArray(earlier) && !works.includes(null);
  return { works: works.filter((work) => work !== null), fault: isWhole ? null : "unreadable" };
}

/** Null unless it is JSON. */
export function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export function readWork(value: unknown): Work | null {
  const project = readProject(value);
  if (!project || !isRecord(value)) return null;
  const { id, revision, at } = value;
  return {
    ...project,
    // Every tab must come to the same id for work that was stored without one.
    id: typeof id === "string" ? id : `${titleOf(project)} ${at ?? 0}`,
    revision: typeof revision === "number" ? revision : 0,
    at: typeof at === "number" ? at : Date.now(),
  };
}
