// Run, Stop, Step, Reset and Clear.

import type { Runtime } from "../runtime/client.ts";
import type { CardMachine, Ending, Project, Slice, Snapshot, TestCase } from "../runtime/protocol.ts";
import { Run, type RunState } from "../ui/run.ts";
import { Attention } from "./attention.ts";
import { Cards } from "./cards.ts";
import { Cells } from "./cells.ts";
import type { Controls, Purpose } from "./controls.ts";
import { Debugging } from "./debug/debugging.ts";
import { WrittenFiles } from "./files/written.ts";
import { Findings } from "./findings.ts";
import { Inspector } from "./inspector.ts";
import { Watching } from "./models/watching.ts";
import { dismissNotice, showNotice } from "./notices.ts";
import { Output } from "./output.ts";
import { unplaced } from "./problems.ts";
import { allowRun, showActive, showCounts, showSeeking, showStatus } from "./status.ts";
import type { Workspace } from "./workspace.ts";

const LIVE_REFRESH_MS = 200;

interface Loaded {
  run: Run;
  project: Project;
  findings: Findings;
}

export class Execution implements Controls {
  readonly #runtime: Runtime;
  readonly #workspace: Workspace;
  readonly #inspector: Inspector;
  readonly debugging: Debugging;
  readonly watching: Watching;
  readonly #output = new Output(
    (keys) => this.type(keys),
    (control) => this.#loaded?.run.control(control),
  );
  readonly #cards = new Cards((pile) => this.#loaded?.run.deal(pile));
  readonly #cells = new Cells(
    (cell) => this.#moveBug(cell),
    (cell, word) => void this.debugging.carryOut({ command: `set [${cell}] = ${word}` }),
  );
  readonly #attention = new Attention(this.#output, this.#cards);
  readonly #written: WrittenFiles;
  #loaded: Loaded | null = null;
  #assembling: { purpose: Purpose } | null = null;
  #ending: Ending | null = null;
  #refusal: string | null = null;
  /** Why the debugger has paused, unless it was asked to. */
  #reason: string | null = null;
  #refreshedAt = 0;
  /** The case of a spec that is run in place of the plain program. */
  #test: TestCase | null = null;

  constructor(runtime: Runtime, workspace: Workspace) {
    this.#runtime = runtime;
    this.#workspace = workspace;
    this.#inspector = new Inspector(runtime);
    this.#written = new WrittenFiles(runtime, workspace);
    this.debugging = new Debugging(runtime, workspace, {
      current: () => this.#current?.run ?? null,
      load: () => this.#start("load").then(() => this.#current?.run ?? null),
      refresh: () => void this.#refresh(false),
      onCommand: () => (this.#attention.mayTakeFocus = true),
    });
    this.watching = new Watching(runtime, workspace, (action) => void this.debugging.carryOut(action));
  }

  load(): void {
    document.body.classList.toggle("has-cards", this.#emptyCardMachine !== null);
    if (this.#emptyCardMachine) this.#cards.takeThoseOfBlock(this.#workspace.project);
    this.#inspector.forgetPlace();
    this.watching.load();
    void this.#start("load");
  }

  /** Another project is about to be open. */
  forget(): void {
    this.#unload();
    this.debugging.points.clear();
    this.#test = null;
    dismissNotice("test");
  }

  /** Runs are of this case from now on, until the user leaves it. */
  debugCase(test: TestCase): void {
    const leave = () => ((this.#test = null), dismissNotice("test"), this.reset());
    this.#test = test;
    showNotice(
      "test",
      `Runs now have the input and the set-up of the test “${test.name}”.`,
      { "Leave the test": leave },
      leave,
    );
    this.debugging.switchOn();
    this.reset();
  }

  /** Sends the guest keys that the page would take for itself. */
  type(keys: string): void {
    this.#loaded?.run.type(keys);
  }

  leave(): void {
    this.#assembling = null;
    this.#unload();
    this.#inspector.watch(null);
    this.watching.load();
    document.body.classList.remove("has-cards");
  }

  get active(): boolean {
    const state = this.#loaded?.run.state;
    // A machine that is out of cards has stopped, and Run gives it those that were added.
    const isWaiting = state === "waiting" && !this.#emptyCardMachine;
    return this.#assembling?.purpose === "run" || state === "running" || isWaiting;
  }

  /** Continues, unless the program has ended or was edited. */
  run(): void {
    const run = this.#prepareToContinue();
    if (run) this.#resume(run);
    else this.runFromStart();
    if (this.#emptyCardMachine) return;
    // On a phone, the console's focus would bring up a keyboard that most programs have no use for.
    if (!this.#output.hasScreen && matchMedia("(pointer: fine)").matches) this.#output.focusConsole();
  }

  runFromStart(): void {
    void this.#start("run");
  }

  stop(): void {
    if (this.#assembling) {
      // Assembly is one call, so the only way to cut it short is to end the worker.
      this.#assembling = null;
      this.#runtime.restart();
      this.#inspector.watch(null);
      showActive(false);
      showStatus("idle", "Stopped");
    }
    this.#loaded?.run.pause();
  }

  step(): void {
    const run = this.#prepareToContinue();
    this.#attention.mayTakeFocus = true;
    if (run) run.step();
    else void this.#start("step");
  }

  reset(): void {
    void this.#start("reset");
  }

  /** The source stays, so the next command loads it again. */
  clear(): void {
    this.stop();
    this.#unload();
    this.#inspector.watch(null);
    this.#cards.clear();
    showActive(false);
    showStatus("idle", "Cleared: Reset loads the program again");
  }

  get #emptyCardMachine(): CardMachine | null {
    return this.#workspace.machine?.cardMachine ?? null;
  }

  /** What is loaded, unless it has been edited since. */
  get #current(): Loaded | null {
    return this.#loaded?.project === this.#workspace.project ? this.#loaded : null;
  }

  get #continuable(): Run | null {
    const loaded = this.#current;
    if (!loaded) return null;
    return loaded.run.state !== "ended" || this.#ending?.resumable ? loaded.run : null;
  }

  #prepareToContinue(): Run | null {
    const run = this.#continuable;
    run?.reopen();
    if (this.#emptyCardMachine) run?.deal(this.#cards.pile);
    return run;
  }

  #moveBug(cell: number): void {
    const run = this.#prepareToContinue();
    if (!run) return showStatus("bad", "Press Reset before moving the bug");
    run.moveBug(cell);
    void this.#showPaused();
  }

  #unload(): void {
    this.#loaded?.run.close();
    this.#loaded = this.#ending = null;
    this.#workspace.tabs.markNext(null);
    this.#cards.rewind();
    if (this.#emptyCardMachine) this.#cells.startFrom(this.#emptyCardMachine);
    showCounts(null);
    this.debugging.show(null);
    this.watching.watch(null);
    this.#written.watch(null);
    dismissNotice("screen");
  }

  #resume(run: Run): void {
    this.watching.isRunningFreely = true;
    if (this.debugging.isOn) void run.debug({ move: "continue" });
    else run.resume();
    this.#attention.follow();
  }

  edited(): void {
    this.#attention.mayTakeFocus = false;
    this.#workspace.tabs.markNext(null);
    this.debugging.edited();
    this.watching.watch(null);
    allowRun();
    if (!this.active) showStatus("idle", "Edited: the next run starts afresh");
  }

  async #start(purpose: Purpose): Promise<void> {
    const { project, problems } = this.#workspace;
    const attempt = (this.#assembling = { purpose });
    this.#unload();
    this.#output.clear(purpose === "run");
    showStatus("busy", "Assembling");
    showActive(this.active);

    const { session, diagnostics } = await this.#runtime
      .call("start", { project, checks: this.debugging.checks, test: this.#test })
      .catch((error: Error) => ({ session: null, diagnostics: [unplaced(error)] }));
    const listener = {
      onSlice: (slice: Slice) => this.#showSlice(slice),
      onState: (state: RunState) => this.#showState(state),
    };
    const run = session === null ? null : new Run(this.#runtime, session, listener);
    if (attempt !== this.#assembling) return run?.close();

    this.#assembling = null;
    this.#inspector.watch(session);
    if (project === this.#workspace.project) problems.show(project, diagnostics);
    if (!run || session === null) return problems.refuseToStart(diagnostics, purpose !== "load");
    this.#loaded = { run, project, findings: new Findings(this.#workspace, project, diagnostics) };
    this.#written.watch(session);
    if (this.#emptyCardMachine) run.deal(this.#cards.pile);
    this.#reason = null;
    if (this.#current) this.watching.watch(session);
    await this.debugging.attach(run, session);
    if (this.#loaded?.run !== run) return;
    showStatus("idle", "Ready");
    showActive(false);
    // The first changes are measured from here.
    void this.#refresh(purpose === "reset" || this.debugging.isOn);
    if (purpose === "run") this.#resume(run);
    if (purpose === "step") this.step();
  }

  #showSlice(slice: Slice): Promise<void> | void {
    if (slice.isRewound && this.#emptyCardMachine) this.#cards.rewind();
    const written = this.#emptyCardMachine ? this.#cards.punch(slice.output) : this.#output.show(slice);
    this.debugging.note(slice.notes);
    if (!slice.isSeeking) this.#loaded?.findings.note(slice);
    // A command that only answers leaves the run as it was.
    if (slice.reply && slice.reply.kind !== "moving" && slice.stop && !slice.ending === !this.#ending)
      return written;
    if (slice.isSeeking) return (showSeeking(slice.progress), written);
    this.#reason = slice.stop?.isAsked ? null : (slice.stop?.summary ?? null);
    this.#ending = slice.ending;
    this.#refusal = slice.refusal;
    // A machine that waits already has no change of state to report.
    if (slice.needsInput && this.#loaded?.run.state === "waiting") {
      if (this.#emptyCardMachine) this.#showWaiting();
      else void this.#refresh(false);
    }
    this.#attention.note(slice);
    // The same state once more is no change, of which the run would tell.
    if (slice.ending && this.#loaded?.run.state === "ended") void this.#showEnding();
    if (slice.ending) return written;
    if (this.#loaded?.run.state === "paused") void this.#showPaused();
    else if (performance.now() - this.#refreshedAt > LIVE_REFRESH_MS) void this.#refresh(false);
    return written;
  }

  #showState(state: RunState): void {
    showActive(this.active);
    if (!this.#continuable) allowRun();
    if (state === "paused") return void this.#showPaused();
    this.#workspace.tabs.markNext(null);
    if (state === "running") return showStatus("busy", "Running");
    if (state === "ended") return void this.#showEnding();
    this.#showWaiting();
  }

  #showWaiting(): void {
    this.watching.enlarge(false);
    if (this.#refusal) showStatus("bad", this.#refusal);
    else showStatus("held", this.#emptyCardMachine ? "Waiting for a card" : "Waiting for input");
    this.#attention.awaitInput();
    void this.#refresh(false);
  }

  async #showPaused(): Promise<void> {
    const loaded = this.#loaded;
    const next = (await this.#refresh(true))?.next;
    if (this.#loaded !== loaded || loaded?.run.state !== "paused") return;
    // A library has no tab in which to mark the line.
    const isElsewhere = next && !loaded.project.files.some(({ name }) => name === next.file);
    const place = isElsewhere ? ` in ${next.file}:${next.line}` : "";
    showStatus("held", `Paused${place}${this.#reason ? `: ${this.#reason}` : ""}`);
    if (this.#reason) this.#attention.showSource();
  }

  async #showEnding(): Promise<void> {
    const [loaded, ending] = [this.#loaded, this.#ending];
    const snapshot = await this.#refresh(false);
    if (!loaded || !ending || loaded !== this.#loaded || loaded.run.state !== "ended") return;
    showStatus(ending.isFailure ? "bad" : "good", ending.summary);
    // After an edit, the fault's offsets are into another text.
    if (!ending.fault || loaded.project !== this.#workspace.project) return;
    if (this.debugging.isOn) this.#workspace.tabs.markNext(snapshot?.next ?? null);
    if (ending.fault.place) this.#workspace.tabs.goTo(ending.fault.place.file, ending.fault.place.from);
  }

  async #refresh(markNext: boolean): Promise<Snapshot | null> {
    const loaded = this.#loaded;
    this.#refreshedAt = performance.now();
    const watched = this.watching.refresh(markNext);
    const [snapshot] = await Promise.all([
      this.#inspector.refresh(!this.active),
      watched,
      loaded?.run.state === "running" || this.#written.refresh(),
    ]);
    if (loaded !== this.#loaded) return null;
    showCounts(snapshot);
    if (this.#current) this.debugging.show(snapshot);
    if (snapshot?.cardMachine) {
      this.#cells.show(snapshot.cardMachine, snapshot.steps, !this.active);
      this.#cards.showRead(snapshot.cardMachine.cardsRead, snapshot.cardMachine.deckCards);
    }
    if (markNext && this.#continuable?.state === "paused")
      this.#workspace.tabs.markNext(snapshot?.next ?? null);
    return snapshot;
  }
}
