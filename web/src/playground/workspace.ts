// The project that is open, and every way in which it changes.

import type { Runtime } from "../runtime/client.ts";
import type { MachineInfo, Project, SourceFile } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { GAME } from "./game/parts.ts";
import type { Keeper } from "./keeper.ts";
import { dismissNotice, showNotice } from "./notices.ts";
import { part } from "./page.ts";
import { Problems } from "./problems.ts";
import { titleOf } from "./project.ts";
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
  readonly #keeper: Keeper;
  readonly #picker = part<HTMLSelectElement>("machine");

  constructor(runtime: Runtime, machines: MachineInfo[], keeper: Keeper, onRun: () => void) {
    this.#machines = machines;
    this.#keeper = keeper;
    this.tabs = new Tabs(runtime, { onEdit: (file) => this.#edit(file), onRun });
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

  /** For a change that loses text. What was there is put aside. */
  replace({ machine, files }: Project, showing?: string): void {
    const project = { machine, files };
    const replaced = this.#keeper.keepReplacement(project);
    this.#load(project, showing);
    dismissNotice("failure");
    if (!replaced) return dismissNotice("replaced");
    showNotice("replaced", `${titleOf(replaced)}, as you had it, is now under Earlier work.`, {
      "Go back to it": () => this.replace(replaced),
    });
  }

  /** For a change that loses no text. */
  rearrange(files: SourceFile[], showing?: string): void {
    this.#amend({ ...this.project, files }, showing);
  }

  discardEarlier(work: Project): void {
    this.#keeper.discard(work);
    this.#offerEarlier();
  }

  #amend(project: Project, showing?: string): void {
    this.#keeper.keepEdit(project);
    this.#load(project, showing);
  }

  #edit(edited: SourceFile): void {
    const files = this.project.files.map((file) => (file.name === edited.name ? edited : file));
    this.project = { ...this.project, files };
    this.#keeper.keepEdit(this.project);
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
    part("earlier").hidden = this.#keeper.earlier.length === 0;
  }
}
