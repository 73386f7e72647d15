// The project that is open, and every way in which it changes.

import type { Runtime } from "../runtime/client.ts";
import type { MachineInfo, Project, SourceFile } from "../runtime/protocol.ts";
import { button, element } from "../ui/dom.ts";
import { closingButton, dialogRow, openDialog } from "./dialog.ts";
import { save } from "./files/saving.ts";
import { GAME } from "./game/parts.ts";
import type { WorkStore } from "./work-store.ts";
import { dismissNotice, showFailure, showNotice } from "./notices.ts";
import { part } from "./page.ts";
import { Problems } from "./problems.ts";
import { MOST_FILES, projectOf, sameProject, titleOf } from "./project.ts";
import type { Work } from "./work-format.ts";
import { Tabs } from "./tabs.ts";

export class Workspace {
  /** Replaced at each change, never altered, so its identity tells whether anything has changed. */
  project: Project = { machine: "", files: [] };
  readonly tabs: Tabs;
  readonly problems: Problems;
  /** Its files or its machine are different ones. */
  onLoad = () => {};
  onEdit = () => {};
  /** It is about to be another project altogether. */
  onReplace = () => {};
  readonly #machines: MachineInfo[];
  readonly #store: WorkStore;
  readonly #picker = part<HTMLSelectElement>("machine");

  constructor(runtime: Runtime, machines: MachineInfo[], store: WorkStore, onRun: () => void) {
    this.#machines = machines;
    this.#store = store;
    store.onNews = () => this.#hearNews();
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

  /** Opens another project. What was there is put aside, and stays if there is no room for that. */
  replace(project: Project, showing?: string, onDone = () => {}): void {
    this.#supersede(project, (it) => (this.#swap(it, false, showing), onDone()));
  }

  /** The same for a change to this project that loses text. */
  revise(files: SourceFile[], showing = this.tabs.showing): void {
    this.#supersede({ ...this.project, files }, (it) => this.#swap(it, true, showing));
  }

  #supersede(replacement: Project, swap: (project: Project) => void): void {
    const project = projectOf(replacement);
    if (!fits(project.files)) return;
    // A drop or a link can come while a dialog is open, which would go on to act on the old project.
    document.querySelector("dialog")?.close();
    if (this.#store.secure() || sameProject(project, this.project)) return swap(project);
    openDialog(
      `${titleOf(this.project)} is not kept`,
      element("p", {}, "This browser's storage does not take it, so it cannot go under Earlier work."),
      dialogRow(
        closingButton("Stay with it", () => {}, { class: "primary" }),
        button("Save its files", () => this.project.files.forEach((file) => save(file))),
        closingButton("Discard it and go on", () => swap(project)),
      ),
    );
  }

  /** For a change that loses no text. */
  rearrange(files: SourceFile[], showing?: string): void {
    if (fits(files)) this.#amend({ ...this.project, files }, showing);
  }

  /** Changes the file that is showing, but not its text. */
  alter(changed: SourceFile): void {
    const old = this.showing;
    this.tabs.rename(old.name, changed.name);
    this.rearrange(
      this.project.files.map((file) => (file === old ? changed : file)),
      changed.name,
    );
  }

  configure(choices: Pick<Project, "models" | "settings">): void {
    this.#amend(projectOf({ ...this.project, ...choices }), this.tabs.showing);
  }

  discardEarlier(work: Work): void {
    this.#store.discard(work);
    this.#offerEarlier();
  }

  #swap(project: Project, isSame: boolean, showing?: string): void {
    const replaced = this.#store.keepReplacement(project);
    if (!isSame) {
      this.tabs.clear();
      this.onReplace();
    }
    dismissNotice("elsewhere");
    this.#load(project, showing);
    dismissNotice("failure");
    if (!replaced) return dismissNotice("replaced");
    showNotice("replaced", `${titleOf(replaced)}, as you had it, is now under Earlier work.`, {
      "Go back to it": () =>
        this.#supersede(this.#store.latest(replaced.id) ?? replaced, (it) => this.#swap(it, isSame)),
    });
  }

  #amend(project: Project, showing?: string): void {
    this.#store.keepEdit(project);
    this.#load(project, showing);
  }

  #edit(edited: SourceFile): void {
    const update = (file: SourceFile) => (file.name === edited.name ? { ...file, ...edited } : file);
    this.project = { ...this.project, files: this.project.files.map(update) };
    dismissNotice("elsewhere");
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

  #hearNews(): void {
    this.#offerEarlier();
    const { successor } = this.#store;
    if (!successor) return;
    const load = () =>
      this.#supersede(this.#store.successor ?? successor, (it) => this.#swap(it, true, this.tabs.showing));
    showNotice(
      "elsewhere",
      `Another tab has changed ${titleOf(successor)}. If you edit it here too, both versions are kept.`,
      {
        "Load that version": load,
      },
    );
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
