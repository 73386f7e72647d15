// Keeps the reader's edits to a page's blocks. docs/books.md defines the keys.

import { writeItem } from "../ui/web-storage.ts";

const PREFIX = `asmlab.book ${location.pathname.replace(/\/index\.html$/, "/")} `;

/** A block goes by its text, which outlasts changes to the rest of the page. */
export function keyOf(originals: string[], block: number): string {
  const twins = originals.slice(0, block).filter((text) => text === originals[block]);
  return `${PREFIX}${twins.length} ${originals[block]}`;
}

/** The texts, by their keys. */
export function keptEdits(): Map<string, string> {
  try {
    return new Map(Object.entries<string>(localStorage).filter(([key]) => key.startsWith(PREFIX)));
  } catch {
    // Storage is switched off.
    return new Map();
  }
}

/** Null drops the edit. False if the storage is full or off. */
export function keepEdit(key: string, text: string | null): boolean {
  return writeItem("localStorage", key, text) || text === null;
}
