// The browser's storage, which may be full, switched off, or hold what this asmlab cannot read.

import { isRecord } from "./project.ts";
import {
  decodeStored,
  encodeStored,
  parsed,
  readWork,
  STORAGE_KEY,
  type Stored,
  type Work,
} from "./stored.ts";

const TAB_KEY = "asmlab.playground.tab";

/** What all browser tabs share. */
export class SharedWork {
  /** As it was last read or written. */
  text: string | null = null;
  #stored: Stored = decodeStored(null);

  read(): Stored {
    let text: string | null = null;
    try {
      text = localStorage.getItem(STORAGE_KEY);
    } catch {
      // Storage is switched off, so every write fails too.
    }
    if (text !== this.text) [this.text, this.#stored] = [text, decodeStored(text)];
    return this.#stored;
  }

  /** If there is no room, all stays as it was. */
  write(works: Work[]): void {
    const text = works.length > 0 ? encodeStored(works) : null;
    try {
      if (text === null) localStorage.removeItem(STORAGE_KEY);
      else localStorage.setItem(STORAGE_KEY, text);
    } catch {
      return;
    }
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
  let note: unknown = null;
  try {
    note = parsed(sessionStorage.getItem(TAB_KEY) ?? "");
  } catch {
    // Storage is switched off.
  }
  if (!isRecord(note)) return { id: null, unkept: null };
  return { id: typeof note.id === "string" ? note.id : null, unkept: readWork(note.unkept) };
}

export function writeTabNote(note: TabNote): void {
  try {
    // An outdated note must not outlast a write that fails.
    sessionStorage.removeItem(TAB_KEY);
    sessionStorage.setItem(TAB_KEY, JSON.stringify(note));
  } catch {
    // The page asks before it is left with work that is not kept.
  }
}
