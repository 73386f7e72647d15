// The panel of the models in the playground, and the marks of the stages in the editor.

import type { Runtime } from "../../runtime/client.ts";
import type { Action } from "../../runtime/protocol.ts";
import { button } from "../../ui/dom.ts";
import { HardwarePanel } from "../../ui/hardware/panel.ts";
import { showFailure } from "../notices.ts";
import { onClick, part } from "../page.ts";
import type { Workspace } from "../workspace.ts";
import { chooseModels } from "./chooser.ts";

export class Watching {
  readonly shortcuts = { F3: () => this.#step(1), "Shift-F3": () => this.#step(-1) };
  readonly #runtime: Runtime;
  readonly #workspace: Workspace;
  readonly #carryOut: (action: Action) => void;
  readonly #panel: HardwarePanel;
  /** Null unless a run of the source as it stands has models, or has yet to be asked. */
  #session: number | null = null;
  /** Whether the run has last been set going by Run, and not stepped. */
  isRunningFreely = false;

  constructor(runtime: Runtime, workspace: Workspace, carryOut: (action: Action) => void) {
    this.#runtime = runtime;
    this.#workspace = workspace;
    this.#carryOut = carryOut;
    const { tabs } = workspace;
    this.#panel = new HardwarePanel({
      figures: () => this.#ask((session) => runtime.call("figures", { session })),
      encodings: () =>
        this.#ask((session) => runtime.call("encodings", { session, cursor: tabs.cursorLine })),
      stepCycles: (count) => this.#step(count),
      goTo: (line) => tabs.goToLine(line)?.focus(),
    });
    const flip = () => this.enlarge(part("enlarge").ariaPressed !== "true");
    this.#panel.bar.append(
      button("Enlarge", flip, { id: "enlarge", class: "quiet", "aria-pressed": "false" }),
    );
    part("models-panel").append(this.#panel.root);
    onClick("models", () => chooseModels(runtime, workspace).catch(showFailure));
    for (const event of ["keyup", "click"])
      part("editors").addEventListener(event, () => this.#panel.cursorMoved());
  }

  /** Another project is open. One with models of its own keeps the panel, so that the page does not jump. */
  load(): void {
    const canHaveModels = this.#workspace.machine?.canHaveModels ?? false;
    part("models").hidden = !canHaveModels;
    if (!canHaveModels || !this.#workspace.project.models) this.#hide();
  }

  /** With no run, the pictures stay as they were, but faded. */
  watch(session: number | null): void {
    this.#session = session;
    this.isRunningFreely = false;
    if (session !== null) return;
    part("models-panel").classList.add("outdated");
    this.#workspace.tabs.markStages([]);
  }

  async refresh(isPaused: boolean): Promise<void> {
    const session = this.#session;
    if (session === null) return;
    const hardware = await this.#runtime.call("hardware", { session }).catch(() => undefined);
    if (hardware === undefined || session !== this.#session) return;
    if (hardware === null) return this.#hide();
    if (isPaused) this.isRunningFreely = false;
    document.body.classList.add("has-models");
    document.body.classList.toggle("has-pipeline", hardware.pipeline !== null);
    part("models-panel").classList.remove("outdated");
    this.#workspace.tabs.markStages(hardware.pipeline?.stages ?? []);
    await this.#panel.show(hardware, this.isRunningFreely);
  }

  /** The panel then takes the place of the console, the registers and memory too. */
  enlarge(isLarge: boolean): void {
    part("enlarge").ariaPressed = String(isLarge);
    document.body.classList.toggle("models-enlarged", isLarge);
  }

  #hide(): void {
    this.#session = null;
    document.body.classList.remove("has-models", "has-pipeline");
  }

  #step(cycles: number): void {
    if (!document.body.classList.contains("has-pipeline")) return;
    this.isRunningFreely = false;
    this.#carryOut({ cycles });
  }

  /** Null if the run has gone. */
  async #ask<Answer>(call: (session: number) => Promise<Answer>): Promise<Answer | null> {
    return this.#session === null ? null : call(this.#session).catch(() => null);
  }
}
