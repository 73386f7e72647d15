// Run, Stop, Step and Reset for a game.

import type { Runtime } from "../../runtime/client.ts";
import type { Contest, Diagnostic, Project, Scene } from "../../runtime/protocol.ts";
import type { Controls, Purpose } from "../controls.ts";
import { onClick, part } from "../page.ts";
import { unplaced } from "../problems.ts";
import { allowRun, counted, showActive, showStatus } from "../status.ts";
import type { Workspace } from "../workspace.ts";
import { Arcade, OUTCOMES } from "./arcade.ts";
import { GameChoosers } from "./choosers.ts";
import { Playback } from "./playback.ts";

interface Loaded {
  playback: Playback;
  project: Project;
  diagnostics: Diagnostic[];
}

export class GameControls implements Controls {
  readonly #runtime: Runtime;
  readonly #workspace: Workspace;
  readonly #arcade: Arcade;
  readonly #steered = part<HTMLInputElement>("steered");
  readonly #speed = part<HTMLSelectElement>("speed");
  #loaded: Loaded | null = null;
  #starting: { purpose: Purpose } | null = null;

  constructor(runtime: Runtime, workspace: Workspace, contest: Contest) {
    this.#runtime = runtime;
    this.#workspace = workspace;
    this.#arcade = new Arcade(contest.palette, (direction) => this.#steer(direction));
    const choosers = new GameChoosers(runtime, workspace, contest);
    onClick("choose-maze", () => choosers.chooseMaze());
    onClick("choose-players", () => choosers.choosePlayers());
    this.#steered.addEventListener("change", () => {
      void this.#start("load");
      if (this.#steered.checked) this.#arcade.focus();
    });
  }

  get active(): boolean {
    return this.#starting !== null || this.#loaded?.playback.state === "playing";
  }

  load(): void {
    document.body.classList.add("has-game");
    void this.#start("load");
  }

  leave(): void {
    this.#starting = null;
    this.#unload();
    document.body.classList.remove("has-game");
  }

  edited(): void {
    allowRun();
    if (!this.active) showStatus("idle", "Edited: the next run starts afresh");
  }

  run(): void {
    const playback = this.#continuable;
    if (playback) this.#resume(playback);
    else this.runFromStart();
    this.#arcade.focus();
  }

  runFromStart(): void {
    void this.#start("run");
  }

  stop(): void {
    if (!this.active) return;
    // The player's `main` is one call, so the only way to cut it short is to end the worker.
    if (this.#starting) this.#runtime.restart();
    showStatus(this.#starting ? "idle" : "held", this.#starting ? "Stopped" : "Paused");
    this.#starting = null;
    this.#loaded?.playback.pause();
    showActive(false);
  }

  step(): void {
    const playback = this.#continuable;
    if (playback) playback.step();
    else void this.#start("step");
  }

  reset(): void {
    void this.#start("reset");
  }

  get #continuable(): Playback | null {
    const loaded = this.#loaded;
    if (loaded?.project !== this.#workspace.project) return null;
    return loaded.playback.state === "ended" ? null : loaded.playback;
  }

  /** An arrow also sets a paused game going, as the hand is already on the keys. */
  #steer(direction: number): void {
    if (!this.#steered.checked) return;
    this.#loaded?.playback.steer(direction);
    const playback = this.#continuable;
    if (playback?.state === "paused") this.#resume(playback);
  }

  #resume(playback: Playback): void {
    playback.resume();
    showActive(true);
    showStatus("busy", "Running");
  }

  #unload(): void {
    this.#loaded?.playback.close();
    this.#loaded = null;
    part("counts").textContent = "";
  }

  async #start(purpose: Purpose): Promise<void> {
    const { project, problems } = this.#workspace;
    const [attempt, isSteered] = [(this.#starting = { purpose }), this.#steered.checked];
    this.#unload();
    this.#arcade.prepare(isSteered);
    showStatus("busy", "Setting up");
    showActive(true);
    if (purpose !== "run") allowRun();

    const { session, diagnostics } = await this.#runtime
      .call("startGame", { project, steered: isSteered })
      .catch((error: Error) => ({ session: null, diagnostics: [unplaced(error)] }));
    const listener = {
      speed: () => Number(this.#speed.value),
      onScene: (scene: Scene) => this.#show(scene),
      onFailure({ message }: Error) {
        showActive(false);
        showStatus("bad", `The runtime failed: ${message}`);
      },
    };
    const playback = session === null ? null : new Playback(this.#runtime, session, listener);
    if (attempt !== this.#starting) return playback?.close();

    this.#starting = null;
    if (project === this.#workspace.project) problems.show(project, diagnostics);
    if (!playback) {
      this.#arcade.showNoGame();
      return problems.refuseToStart(diagnostics, purpose !== "load");
    }
    this.#loaded = { playback, project, diagnostics };
    if (purpose === "step") playback.step();
    else playback.pause();
    if (purpose === "run") this.#resume(playback);
    if (purpose === "run" && isSteered) this.#arcade.focus();
  }

  #show(scene: Scene): void {
    if (!this.#loaded) return;
    const { playback, project, diagnostics } = this.#loaded;
    const { outcome, score, ticks, failures, failedCalls } = scene;
    this.#arcade.show(scene, playback.state === "playing");
    if (failedCalls > 0) part("counts").textContent = counted(failedCalls, "failed call");
    diagnostics.push(...failures);
    // After an edit, their offsets are into another text.
    const isEdited = project !== this.#workspace.project;
    if (failures.length > 0 && !isEdited) this.#workspace.problems.show(project, diagnostics);
    if (playback.state === "playing") return;

    showActive(false);
    if (outcome)
      showStatus(outcome === "win" ? "good" : "held", `${OUTCOMES[outcome]}: ${counted(score, "point")}`);
    else if (ticks > 0) showStatus("held", "Paused");
    else showStatus("idle", "Ready");
  }
}
