// What a run has found wrong with its program, which is listed under the editor for as long as it holds.

import type { Diagnostic, Project, Slice } from "../runtime/protocol.ts";
import { showNotice } from "./notices.ts";
import type { Workspace } from "./workspace.ts";

export class Findings {
  readonly #workspace: Workspace;
  readonly #project: Project;
  readonly #assemblers: Diagnostic[];
  #warnings: Diagnostic[] = [];
  #fault: Diagnostic | null = null;

  constructor(workspace: Workspace, project: Project, assemblers: Diagnostic[]) {
    this.#workspace = workspace;
    this.#project = project;
    this.#assemblers = assemblers;
  }

  note({ warnings, ending, hasForgotten, likelyScreen }: Slice): void {
    // After an edit, the offsets are into another text.
    if (this.#project !== this.#workspace.project) return;
    const [kept, fault] = [hasForgotten ? [] : this.#warnings, ending?.fault ?? null];
    // A run that has gone back makes the same mistakes again.
    const news = warnings.filter(({ rendered }) => kept.every((old) => old.rendered !== rendered));
    if (news.length === 0 && kept === this.#warnings && fault?.rendered === this.#fault?.rendered) return;
    [this.#warnings, this.#fault] = [[...kept, ...news], fault];
    this.#workspace.problems.show(this.#project, [
      ...(fault ? [fault] : []),
      ...this.#assemblers,
      ...this.#warnings,
    ]);
    if (likelyScreen) this.#offerScreen(likelyScreen);
  }

  #offerScreen(screen: string): void {
    const show = () =>
      this.#workspace.configure({ settings: { ...this.#workspace.project.settings, screen } });
    showNotice(
      "screen",
      `The program seems to draw, but has no bitmap display. It may be meant for \`${screen}\`.`,
      {
        "Switch that display on": show,
      },
    );
  }
}
