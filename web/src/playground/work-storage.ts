// Work in the browser's storage, which may hold what this asmlab cannot read.

import { readItem, writeItem } from "../ui/web-storage.ts";
import { isRecord } from "./project.ts";
import { decodeStored, encodeStored, parsed, readWork, STORAGE_KEY } from "./work-format.ts";
import type { Stored, Work } from "./work-format.ts";

const TAB_KEY = "asmlab.playground.tab";

/** What all browser tabs share. */
export class SharedWork {
  /** As it was last read or written. */
  text: string | null = null;
  #stored: Stored = decodeStored(null);

  read(): Stored {
    const text = readItem("localStorage", STORAGE_KEY);
    if (text !== this.text) [this.text, this.#stored] = [text, decodeStored(text)];
    return this.#stored;
  }

  /** If there is no room, all stays as it was. */
  write(works: Work[]): void {
    const text = works.length > 0 ? encodeStored(works) : null;
    if (!writeItem("localStorage", STORAGE_KEY, text)) return;
    [this.text, this.#stored] = [text, { works, fault: null }];
  }
}

/** What one browser tab remembers through a reload. */
export interface TabNote {
  /** The id of its project. */
  id: string | null;
  /** That project, while the shared storage does not take it. */
  unkept: Work | null;
}

export function readTabNote(): TabNote {
  const note = parsed(readItem("sessionStorage", TAB_KEY) ?? "");
  if (!isRecord(note)) return { id: null, unkept: null };
  return { id: typeof note.id === "string" ? note.id : null, unkept: readWork(note.unkept) };
}

/** It may fail, as the page asks before it is left with work that is not kept. */
export function writeTabNote(note: TabNote): void {
  // An outdated note must not outlast a write that fails.
  writeItem("sessionStorage", TAB_KEY, null);
  writeItem("sessionStorage", TAB_KEY, JSON.stringify(note));
}
