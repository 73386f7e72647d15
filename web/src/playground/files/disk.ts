// The files that `asmlab playground FILE...` has opened. The server replaces one only if it is as this page last saw it.

import type { Runtime } from "../../runtime/client.ts";
import type { SourceFile } from "../../runtime/protocol.ts";
import { dismissNotice, showFailure, showNotice } from "../notices.ts";
import { showStatus } from "../status.ts";
import type { Workspace } from "../workspace.ts";
import { projectFrom, readFile } from "./opening.ts";
import { contentsOf, save } from "./saving.ts";

const LOOK_INTERVAL_MS = 1000;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];

/** A file as it was on disk. */
interface Version {
  index: number;
  stamp: string;
  file: SourceFile;
  hasMark: boolean;
}

type Listing = { name: string; stamp: string | null }[];

const isSame = (one: SourceFile, other: SourceFile) =>
  one.text === other.text && one.bytes === other.bytes && one.encoding === other.encoding;

export class Disk {
  /** The key in the page's address, if the page was started for files on disk. */
  static readonly key = /^#disk=(\w+)$/.exec(location.hash)?.[1];
  /** Whether the open project is theirs. Another one must never be saved over them. */
  isOpen = false;
  readonly #runtime: Runtime;
  readonly #workspace: Workspace;
  #known = new Map<string, Version>();
  /** The stamp that the user has last been told of, for each file. */
  readonly #told = new Map<string, string | null>();
  /** A look must not come between a write and its answer. */
  #turn = Promise.resolve();

  constructor(runtime: Runtime, workspace: Workspace) {
    this.#runtime = runtime;
    this.#workspace = workspace;
    // Saving tells when the server has gone.
    const look = () =>
      void this.#inTurn(() => this.#look().catch(() => {})).then(() => setTimeout(look, LOOK_INTERVAL_MS));
    if (Disk.key) look();
    addEventListener("beforeunload", (event) => this.#unsaved.length > 0 && event.preventDefault());
  }

  async open(): Promise<void> {
    const listed = (await this.#list()).flatMap(({ name, stamp }, index) => (stamp ? [{ name, index }] : []));
    const versions = await Promise.all(listed.map(({ name, index }) => this.#read(name, index)));
    if (versions.length === 0) throw new Error("The files are no longer on disk.");
    const { project } = this.#workspace;
    const opened = await projectFrom(
      this.#runtime,
      versions.map(({ file }) => file),
      project.machine,
    );
    // The settings are the page's own, and outlast a reload.
    const wasOpen = opened.files.every(({ name }) => project.files.some((file) => file.name === name));
    this.#workspace.replace(
      wasOpen && this.#isReload() ? { ...project, files: opened.files } : opened,
      undefined,
      () => {
        [this.isOpen, this.#known] = [true, new Map(versions.map((it) => [it.file.name, it]))];
        dismissNotice("disk");
      },
    );
  }

  /** Another project is about to be open. */
  leave(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    showNotice("disk", "This project is not the one on disk, so Save only downloads.", {
      "Open the files on disk again": () => void this.open().catch(showFailure),
    });
  }

  markUnsaved(): void {
    this.#workspace.tabs.markUnsaved(this.#unsaved.map(([file]) => file.name));
  }

  /** Writes every file that has changed. One that was added in the page is downloaded, if it is showing. */
  save(): void {
    const { showing } = this.#workspace;
    if (!this.#known.has(showing.name)) save(showing);
    void this.#inTurn(async () => {
      for (const [file, version] of this.#unsaved)
        await this.#write(file, version).catch((error: Error) => this.#refused(file, error));
      if (this.#unsaved.length === 0) showStatus("idle", "Saved");
      this.markUnsaved();
    });
  }

  get #unsaved(): [SourceFile, Version][] {
    return (this.isOpen ? this.#workspace.project.files : []).flatMap((file) => {
      const version = this.#known.get(file.name);
      return version && !isSame(file, version.file) ? [[file, version]] : [];
    });
  }

  #isReload(): boolean {
    return performance
      .getEntriesByType("navigation")
      .some((it) => (it as PerformanceNavigationTiming).type === "reload");
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    return (this.#turn = this.#turn.then(work).catch(showFailure));
  }

  async #ask(path: string, init: RequestInit = {}): Promise<Response> {
    const headers = { "Asmlab-Key": Disk.key ?? "", ...init.headers };
    const response = await fetch(`/disk${path}`, { ...init, headers }).catch(() => null);
    if (!response?.ok)
      throw new Error((await response?.text()) ?? "`asmlab playground` is no longer running");
    return response;
  }

  async #list(): Promise<Listing> {
    return (await this.#ask("")).json();
  }

  async #read(path: string, index: number): Promise<Version> {
    const response = await this.#ask(`/${index}`);
    const bytes = new Uint8Array(await response.arrayBuffer());
    const file = await readFile(this.#runtime, { path, file: new Blob([bytes]) });
    const hasMark = file.bytes === undefined && BYTE_ORDER_MARK.every((byte, at) => bytes[at] === byte);
    return { index, stamp: response.headers.get("ETag") ?? "", file, hasMark };
  }

  async #write(file: SourceFile, version: Version): Promise<void> {
    if ((await this.#list())[version.index]?.stamp !== version.stamp) {
      this.#told.delete(file.name);
      return this.#look();
    }
    const body = new Blob([new Uint8Array(version.hasMark ? BYTE_ORDER_MARK : []), contentsOf(file)]);
    const response = await this.#ask(`/${version.index}`, {
      method: "PUT",
      headers: { "If-Match": version.stamp },
      body,
    });
    this.#known.set(file.name, { ...version, file, stamp: response.headers.get("ETag") ?? "" });
  }

  #refused(file: SourceFile, { message }: Error): void {
    showNotice("disk", `${file.name} is not saved: ${message}.`, {
      "Download it": () => save(this.#own(file.name) ?? file),
    });
  }

  #own(name: string): SourceFile | undefined {
    return this.#workspace.project.files.find((file) => file.name === name);
  }

  async #look(): Promise<void> {
    for (const [index, { name, stamp }] of (this.isOpen ? await this.#list() : []).entries()) {
      const known = this.#known.get(name);
      if (!known || stamp === known.stamp || stamp === this.#told.get(name)) continue;
      const theirs = stamp === null ? null : await this.#read(name, index);
      const own = this.#own(name);
      if (!own || !this.isOpen) continue;
      this.#told.set(name, stamp);
      if (!theirs) this.#refused(own, new Error("it is no longer on disk"));
      else if (isSame(own, known.file) || isSame(own, theirs.file))
        this.#take(theirs, (files) => this.#workspace.rearrange(files, this.#workspace.tabs.showing));
      else this.#offerBoth(theirs);
    }
  }

  #take(theirs: Version, change: (files: SourceFile[]) => void): void {
    const { name } = theirs.file;
    const update = (file: SourceFile) =>
      file.name === name ? { ...theirs.file, ...(file.linked && { linked: true }) } : file;
    this.#known.set(name, theirs);
    this.#told.delete(name);
    change(this.#workspace.project.files.map(update));
  }

  /** The version that loses goes under Earlier work. */
  #offerBoth(theirs: Version): void {
    const load = () => (dismissNotice("disk"), this.#take(theirs, (files) => this.#workspace.revise(files)));
    const keep = () => {
      const { files } = this.#workspace.project;
      load();
      this.#workspace.revise(files);
    };
    const message = `${theirs.file.name} has changed on disk, and here too, so it is not saved. The version that you do not choose goes under Earlier work.`;
    showNotice("disk", message, { "Load the one on disk": load, "Keep mine": keep });
  }
}
