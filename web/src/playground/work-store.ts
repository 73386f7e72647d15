// Keeps the project of every browser tab, and all that was replaced. Only the user deletes work.

import type { Project } from "../runtime/protocol.ts";
import { download } from "./files/saving.ts";
import { dismissNotice, showNotice } from "./notices.ts";
import { projectOf, sameProject } from "./project.ts";
import { readTabNote, SharedWork, writeTabNote } from "./work-storage.ts";
import { newWork, STORAGE_KEY, type Stored, type Work } from "./work-format.ts";

export class WorkStore {
  /** Another browser tab may have changed the earlier work. */
  onNews = () => {};
  readonly #examples: Project[];
  readonly #shared = new SharedWork();
  /** What this page shows. */
  #open: Work;
  /** The last version of it that was stored, whose place the next one takes. */
  #kept: Work | null = null;
  #isSafe = true;
  #trouble: Stored["fault"] | "full" = null;

  /** Opens the project that this browser tab had, or else the latest, or else `first`. */
  constructor(examples: Project[], first: Project) {
    this.#examples = examples;
    const { id, unkept } = readTabNote();
    this.#open = unkept ?? this.latest(id) ?? this.#shared.read().works[0] ?? newWork(first);
    this.secure();

    // Another tab may edit the stored copy, or write at the same moment, and storage has no locks.
    const catchUp = () => (this.secure(), this.onNews());
    addEventListener("storage", ({ key }) => (key === STORAGE_KEY || key === null) && catchUp());
    document.addEventListener("visibilitychange", () => document.hidden || catchUp());
    addEventListener("beforeunload", (event) => this.#isSafe || event.preventDefault());
  }

  get current(): Project {
    return projectOf(this.#open);
  }

  /** What another browser tab has made of this page's project since. */
  get successor(): Work | undefined {
    const latest = this.latest(this.#open.id);
    return latest && latest.revision > this.#open.revision && !sameProject(latest, this.#open)
      ? latest
      : undefined;
  }

  /** All that is stored besides this page's project. */
  get earlier(): Work[] {
    const own = this.#copyOf(this.#open);
    return this.#shared.read().works.filter((work) => work !== own && this.#isWorthKeeping(work));
  }

  /** A project with the edits that any browser tab has made to it. */
  latest(id: string | null): Work | undefined {
    const versions = this.#shared.read().works.filter((work) => work.id === id);
    return versions.toSorted((one, other) => other.revision - one.revision)[0];
  }

  /** Stores this page's project if it is missing. False if leaving it would lose something. */
  secure(): boolean {
    if (this.#isWorthKeeping(this.#open) && !this.#copyOf(this.#open)) {
      const [first, ...rest] = this.#others();
      const isCurrent = first === undefined || first !== this.#shared.read().works[0];
      this.#write(isCurrent ? [this.#open, ...this.#others()] : [first, this.#open, ...rest]);
    }
    this.#takeStock();
    return this.#isSafe;
  }

  /** The project is the current one, edited. */
  keepEdit(project: Project): void {
    const before = this.#copyOf(this.#open) ?? this.#open;
    const descent = !this.#isOutdated(before) && { id: before.id, revision: before.revision + 1 };
    this.#open = { ...newWork(project), ...descent };
    this.#write([this.#open, ...this.#others()]);
    this.#takeStock();
  }

  /** The project takes the current one's place. Gives that one if it is now among the earlier work. */
  keepReplacement(project: Project): Work | undefined {
    const { works } = this.#shared.read();
    const [replaced, known] = [this.#copyOf(this.#open), works.find((work) => sameProject(work, project))];
    this.#open = known && !this.#isOutdated(known) ? { ...known, at: Date.now() } : newWork(project);
    this.#kept = null;
    const putAside = replaced && replaced !== known && this.#isWorthKeeping(replaced) ? replaced : undefined;
    const rest = works.filter((work) => work !== known && work !== replaced);
    this.#write([this.#open, ...(putAside ? [{ ...putAside, at: Date.now() }] : []), ...rest]);
    this.#takeStock();
    return putAside;
  }

  discard(work: Work): void {
    const copy = this.#copyOf(work);
    this.#write(this.#shared.read().works.filter((other) => other !== copy));
    this.secure();
  }

  /** Its id may differ, as when two tabs have opened the same link. */
  #copyOf(work: Work): Work | undefined {
    const copies = this.#shared.read().works.filter((other) => sameProject(other, work));
    return copies.find(({ id }) => id === work.id) ?? copies[0];
  }

  /** All that is stored, but for the version that this page's project came from. */
  #others(): Work[] {
    const superseded = this.#kept && this.#copyOf(this.#kept);
    return this.#shared.read().works.filter((work) => work !== superseded);
  }

  /** Whether another tab has edited on from it. Going on from it here makes a second project. */
  #isOutdated(work: Work): boolean {
    const isLater = (other: Work) => other.revision >= work.revision && !sameProject(other, work);
    return this.#shared.read().works.some((other) => other.id === work.id && isLater(other));
  }

  #isWorthKeeping(project: Project): boolean {
    const isBlank = project.files.every(({ text, bytes }) => text.trim() === "" && !bytes);
    // Other models do not make an example the user's own.
    const isLike = (example: Project) => sameProject({ ...project, models: example.models ?? {} }, example);
    return !isBlank && !this.#examples.some(isLike);
  }

  #write(works: Work[]): void {
    if (this.#shared.read().fault) return;
    this.#shared.write(works.filter((work, index) => index === 0 || this.#isWorthKeeping(work)));
  }

  /** Looks whether the project really is stored, and tells the user if it is not. */
  #takeStock(): void {
    const copy = this.#copyOf(this.#open);
    if (copy) this.#open = this.#kept = copy;
    this.#isSafe = copy !== undefined || !this.#isWorthKeeping(this.#open);
    writeTabNote({ id: this.#open.id, unkept: this.#isSafe ? null : this.#open });

    const trouble = this.#shared.read().fault ?? (this.#isSafe ? null : "full");
    if (trouble === this.#trouble) return;
    this.#trouble = trouble;
    if (trouble === null) return dismissNotice("storage");
    if (trouble === "full") {
      const advice = "Save your files, or delete some earlier work.";
      const message = `This browser's storage is full or off, so changes are not kept. ${advice}`;
      return showNotice("storage", message);
    }
    const cause = trouble === "newer" ? "was saved by a newer asmlab" : "cannot be read";
    const message = `The work in this browser ${cause}. It is left as it is, so your changes are not kept.`;
    showNotice("storage", message, {
      "Download it": () => download("asmlab-playground.json", this.#shared.text ?? ""),
      "Overwrite it": () => {
        // The projects in it that can be read stay.
        this.#shared.write(this.#shared.read().works);
        this.secure();
      },
    });
  }
}
