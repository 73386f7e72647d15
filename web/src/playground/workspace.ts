// The project that is open, and every way in which it changes.

import type { Runtime } from "../runtime/client.ts";
import type { MachineInfo, Project, SourceFile } from "../runtime/protocol.ts";
import { button, element } from "../ui/dom.ts";
import { closingButton, dialogRow, openDialog } from "./dialog.ts";
import { save } from "./disk.ts";
import { GAME } from "./game/parts.ts";
import type { WorkStore } from "./work-store.ts";
import { dismissNotice, showFailure, showNotice } from "./notices.ts";
import { part } from "./page.ts";
import { Problems } from "./problems.ts";
import { MOST_FILES, projectOf, sameProject, titleOf } from "./project.ts";
import type { Work } from "./stored.ts";
import { Tabs } from "./tabs.ts";

export class Workspace {
  /** Replaced at each change, never altered, so its identity tells whether anything has changed. */
  project: Project = { machine: "", files: [] };
  readonly tabs: Tabs;
  readonly problems: Problems;
  /** Its files or its machine are different ones. */
  onLoad = () => {};
  onEdit = () => {};
  readonly #machines: MachineInfo[];
  readonly #store: WorkStore;
  readonly #picker = part<HTMLSelectElement>("machine");

  constructor(runtime: Runtime, machines: MachineInfo[], store: WorkStore, onRun: () => void) {
    this.#machines = machines;
    this.#store = store;
    store.onNews = () => this.#offerEarlier();
    this.tabs = new Tabs(runtime, { project: () => this.project, onEdit: (file) => this.#edit(file), onRun });
    this.problems = new Problems(runtime, this.tabs);
    this.#picker.addEventListener("change", () => {
      this.#amend({ ...this.project, machine: this.#picker.value }, this.tabs.showing);
    });
  }

  get machine(): MachineInfo | undefined {
    return this.#machines.find(({ name }) => name === this.project.machine);
  }

  get showing(): SourceFile {
    return this.project.files.find(({ name }) => name === this.tabs.showing) ?? { name: "", text: "" };
  }

  /** Shows the project that was kept. */
  start(): void {
    this.#load(this.#store.current);
  }

  /** For a change that loses text. What was there is put aside, and stays if there is no room for that. */
  replace(replacement: Project, showing?: string): void {
    const project = projectOf(replacement);
    if (!fits(project.files)) return;
    // A drop or a link can come while a dialog is open, which would go on to act on the old project.
    document.querySelector("dialog")?.close();
    if (this.#store.secure() || sameProject(project, this.project)) return this.#swap(project, showing);
    openDialog(
      `${titleOf(this.project)} is not kept`,
      element("p", {}, "This browser's storage does not take it, so it cannot go under Earlier work."),
      dialogRow(
        closingButton("Stay with it", () => {}, { class: "primary" }),
        button("Save its files", () => this.project.files.forEach((file) => save(file))),
        closingButton("Discard it and go on", () => this.#swap(project, showing)),
      ),
    );
  }

  /** For a change that loses no text. */
  rearrange(files: SourceFile[], showing?: string): void {
    if (fits(files)) this.#amend({ ...this.project, files }, showing);
  }

  chooseModels(models: Record<string, string>): void {
    this.#amend(projectOf({ ...this.project, models }), this.tabs.showing);
  }

  discardEarlier(work: Work): void {
    this.#store.discard(work);
    this.#offerEarlier();
  }

  #swap(project: Project, showing?: string): void {
    const replaced = this.#store.keepReplacement(project);
    this.#load(project, showing);
    dismissNotice("failure");
    if (!replaced) return dismissNotice("replaced");
    showNotice("replaced", `${titleOf(replaced)}, as you had it, is now under Earlier work.`, {
      "Go back to it": () => this.replace(this.#store.latest(replaced.id) ?? replaced),
    });
  }

  #amend(project: Project, showing?: string): void {
    this.#store.keepEdit(project);
    this.#load(project, showing);
  }

  #edit(edited: SourceFile): void {
    const update = (file: SourceFile) => (file.name === edited.name ? { ...file, ...edited } : file);
    this.project = { ...this.project, files: this.project.files.map(update) };
    this.#store.keepEdit(this.project);
    this.#offerEarlier();
    this.problems.checkSoon(this.project);
    this.onEdit();
  }

  #load(project: Project, showing?: string): void {
    this.project = project;
    // A project from a newer asmlab may name a machine that this one lacks. Its text is still worth showing.
    const names = new Set([...this.#machines.map(({ name }) => name), GAME, project.machine]);
    this.#picker.replaceChildren(...[...names].map((name) => element("option", { value: name }, name)));
    this.#picker.value = project.machine;
    document.title = `${titleOf(project)} · asmlab playground`;
    this.tabs.load(project, showing);
    this.problems.show(project, []);
    this.#offerEarlier();
    this.onLoad();
  }

  #offerEarlier(): void {
    part("earlier").hidden = this.#store.earlier.length === 0;
  }
}

/** A larger project could be stored, but not read again. */
function fits(files: SourceFile[]): boolean {
  if (files.length > MOST_FILES) showFailure(`A project has ${MOST_FILES} files at most.`);
  return files.length <= MOST_FILES;
}
