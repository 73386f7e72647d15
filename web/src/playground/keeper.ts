// Keeps work across reloads, and keeps what was replaced so that there is a way back.

import type { Project } from "../runtime/protocol.ts";
import { download } from "./disk.ts";
import { dismissNotice, showNotice } from "./notices.ts";
import { sameProject } from "./project.ts";
import { decodeStored, type EarlierWork, encodeStored, STORAGE_KEY } from "./stored.ts";

const MOST_EARLIER = 20;

export class Keeper {
  /** As this page last had it. Another browser tab may have stored something else since. */
  current: Project | null = null;
  earlier: EarlierWork[] = [];
  readonly #examples: Project[];
  /** What this page last read or wrote. */
  #seen: string | null = null;
  #blocked = false;
  #failing = false;

  constructor(examples: Project[]) {
    this.#examples = examples;
    this.current = this.#readNews();
  }

  /** The project is the current one, edited. */
  keepEdit(project: Project): void {
    const superseded = this.current;
    if (this.#mergeOtherTab() && superseded) this.#forget(superseded);
    this.current = project;
    this.#write();
  }

  /** The project takes the current one's place. Gives that one if it was put aside. */
  keepReplacement(project: Project): Project | null {
    const replaced = this.current;
    this.#mergeOtherTab();
    this.#forget(project);
    const putAside = replaced !== null && !sameProject(replaced, project) && this.#putAside(replaced);
    this.current = project;
    this.#write();
    return putAside ? replaced : null;
  }

  discard(work: Project): void {
    this.#mergeOtherTab();
    this.#forget(work);
    this.#write();
  }

  #mergeOtherTab(): boolean {
    const theirs = this.#readNews();
    if (theirs && !(this.current && sameProject(theirs, this.current))) this.#putAside(theirs);
    return theirs !== null;
  }

  #putAside(project: Project): boolean {
    const blank = project.files.every(({ text }) => text.trim() === "");
    if (blank || this.#examples.some((example) => sameProject(example, project))) return false;
    this.#forget(project);
    this.earlier = [{ ...project, at: Date.now() }, ...this.earlier].slice(0, MOST_EARLIER);
    return true;
  }

  #forget(project: Project): void {
    this.earlier = this.earlier.filter((work) => !sameProject(work, project));
  }

  /** The stored project, if it is readable and this page has not seen it. */
  #readNews(): Project | null {
    let text: string | null;
    try {
      text = localStorage.getItem(STORAGE_KEY);
    } catch {
      // Storage is switched off. The first write says so.
      return null;
    }
    if (text === this.#seen) return null;
    this.#seen = text;
    this.#blocked = false;
    if (text === null) return null;
    const stored = decodeStored(text);
    if (typeof stored === "string") {
      this.#refuseToOverwrite(text, stored);
      return null;
    }
    this.earlier = stored.earlier;
    return stored.current;
  }

  #refuseToOverwrite(text: string, reason: "newer" | "unreadable"): void {
    this.#blocked = true;
    const cause = reason === "newer" ? "was saved by a newer asmlab" : "cannot be read";
    showNotice(
      "storage",
      `The work in this browser ${cause}. It is left as it is, so your changes are not kept.`,
      {
        "Download it": () => download({ name: "asmlab-playground.json", text }),
        "Overwrite it": () => {
          this.#blocked = false;
          dismissNotice("storage");
          this.#write();
        },
      },
    );
  }

  #write(): void {
    if (this.#blocked || !this.current) return;
    const text = encodeStored({ current: this.current, earlier: this.earlier });
    try {
      localStorage.setItem(STORAGE_KEY, text);
    } catch {
      const advice = "Save your files, or delete some earlier work.";
      if (!this.#failing)
        showNotice("storage", `This browser's storage is full or off, so changes are not kept. ${advice}`);
      this.#failing = true;
      return;
    }
    this.#seen = text;
    if (this.#failing) dismissNotice("storage");
    this.#failing = false;
  }
}
