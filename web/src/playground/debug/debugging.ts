// The debugger's panel: moves both ways, the timeline, breakpoints and commands.

import type { Runtime } from "../../runtime/client.ts";
import type { Action, Move, Reply, Snapshot, SourceLine } from "../../runtime/protocol.ts";
import { button } from "../../ui/dom.ts";
import type { Run } from "../../ui/run.ts";
import { onClick, part } from "../page.ts";
import type { Workspace } from "../workspace.ts";
import { CommandLine } from "./commands.ts";
import { Points } from "./points.ts";
import { showState } from "./state.ts";

/** A button's text, its move, its key and its purpose. */
const MOVES = [
  ["Run back", "runBack", "Shift-F8", "Run back to a breakpoint or the start"],
  ["Back over", "backOver", "Shift-F7", "Go back a line, over calls"],
  ["Back", "back", "Shift-F6", "Go back a line"],
  ["Into", "into", "F6", "Go to the next line"],
  ["Over", "over", "F7", "Go to the next line, over calls"],
  ["Out", "out", "F2", "Run until the subroutine returns"],
  ["To cursor", "until", "F4", "Run to the cursor's line"],
] as const;

/** The program that is being debugged. */
export interface Debuggee {
  /** Null unless the source is loaded as it now stands. */
  current(): Run | null;
  /** Null if the source has errors. */
  load(): Promise<Run | null>;
  /** Shows the registers and memory again. */
  refresh(): void;
  /** A command may lead the guest to wait for input. */
  onCommand(): void;
}

export class Debugging {
  isOn = false;
  readonly shortcuts: Record<string, () => void> = {};
  readonly #runtime: Runtime;
  readonly #workspace: Workspace;
  readonly #debuggee: Debuggee;
  readonly #commands = new CommandLine((command) => void this.carryOut({ command }));
  readonly #timeline = part<HTMLInputElement>("timeline");
  #session: number | null = null;
  readonly points: Points;
  /** The moment that the timeline has been dragged to, while the run has yet to get there. */
  #wanted: number | null = null;
  /** The commands that have not been answered. Until they are, a snapshot's points are out of date. */
  #unanswered = 0;

  constructor(runtime: Runtime, workspace: Workspace, debuggee: Debuggee) {
    this.#runtime = runtime;
    this.#workspace = workspace;
    this.#debuggee = debuggee;
    this.points = new Points(workspace.tabs);
    for (const [text, way, key, purpose] of MOVES) {
      const move = (this.shortcuts[key] = () => this.#move(way));
      part("debug-moves").append(button(text, move, { class: "quiet", title: `${purpose} (${key})` }));
    }
    onClick("debug", () => this.#switch(!this.isOn));
    part("checks").addEventListener("change", () => this.#switchChecks());
    this.#timeline.addEventListener("input", () => void this.#followTimeline());
    part("registers").addEventListener("click", ({ target }) => this.#pickRegister(target));
    workspace.tabs.onLineNumber = (line) => this.#toggle(line);
  }

  get checks(): boolean {
    return this.isOn && part<HTMLInputElement>("checks").checked;
  }

  switchOn(): void {
    if (!this.isOn) this.#switch(true);
  }

  /** Gives a new run the points that the last one had. */
  async attach(run: Run, session: number): Promise<void> {
    this.#session = session;
    await Promise.all([...this.points.actions.map((action) => this.#ask(run, action)), this.#annotate()]);
  }

  edited(): void {
    this.#workspace.tabs.annotate([]);
    this.show(null);
  }

  note(texts: string[]): void {
    this.#commands.say(texts.join("\n"));
  }

  show(view: Snapshot | null): void {
    const [earliest, now, latest] = view?.moments ?? [0, 0, 0];
    if (this.#wanted === null) Object.assign(this.#timeline, { min: earliest, max: latest, value: now });
    if (view && this.#unanswered === 0) this.points.take(view);
    showState(view, view?.points ?? this.points.all, {
      onGoTo: (line) => this.#workspace.tabs.goToLine(line),
      onRemove: (number) => this.#remove(number),
    });
  }

  /** While Debug is off its points are out of sight, and a click on one only brings them back. */
  #toggle(line: SourceLine): void {
    const [present, wasOn] = [this.points.on(line), this.isOn];
    this.switchOn();
    if (present.length === 0) this.#tellRun({ addPoint: this.points.addBreakpoint(line).spec });
    else if (wasOn) for (const { number } of present) this.#remove(number);
  }

  #remove(number: number): void {
    this.points.remove(number);
    this.#tellRun({ removePoint: number });
  }

  /** Of a change that the next run gets anyway. */
  #tellRun(action: Action): void {
    if (this.#debuggee.current()) void this.carryOut(action);
    else this.show(null);
  }

  #switchChecks(): void {
    this.#tellRun({ checks: this.checks });
  }

  #switch(isOn: boolean): void {
    this.isOn = isOn;
    part("debug").ariaPressed = String(isOn);
    document.body.classList.toggle("debugging", isOn);
    if (part<HTMLInputElement>("checks").checked) this.#switchChecks();
    void this.#annotate();
  }

  async #annotate(): Promise<void> {
    const session = this.isOn && this.#debuggee.current() ? this.#session : null;
    const lines = session === null ? [] : await this.#runtime.call("assembled", { session }).catch(() => []);
    const notes = lines.map(({ line, instructions }) => ({
      ...line,
      text: instructions.map(({ text }) => text.replaceAll(/\s+/g, " ")).join(" · "),
    }));
    this.#workspace.tabs.annotate(notes);
  }

  #move(way: Move | "until"): void {
    if (document.body.classList.contains("has-game")) return;
    this.switchOn();
    const cursor = this.#workspace.tabs.cursorLine;
    if (way !== "until") void this.carryOut({ move: way });
    else if (cursor) void this.carryOut({ until: cursor });
  }

  async carryOut(action: Action): Promise<void> {
    const run = this.#debuggee.current() ?? (await this.#debuggee.load());
    if (!run) return;
    this.#debuggee.onCommand();
    const { kind, text } = await this.#ask(run, action);
    if (kind === "screenshot") this.#commands.say("The screen's own menu saves it as a picture.");
    else if (kind === "quit") this.#switch(false);
    else if (kind !== "error") this.#commands.say(text);
    if (kind !== "moving") this.#debuggee.refresh();
  }

  async #ask(run: Run, action: Action): Promise<Reply> {
    this.#unanswered++;
    const reply = await run.debug(action);
    this.#unanswered--;
    if (reply.kind === "error") this.#commands.say(`error: ${reply.text}`);
    return reply;
  }

  /** Goes only to the latest of the moments that a drag has passed. */
  async #followTimeline(): Promise<void> {
    const isOnItsWay = this.#wanted !== null;
    this.#wanted = this.#timeline.valueAsNumber;
    if (isOnItsWay) return;
    for (let asked = null; asked !== this.#wanted;) {
      asked = this.#wanted;
      await this.carryOut({ goTo: asked });
    }
    this.#wanted = null;
  }

  /** A name leads to the instruction that last wrote the register, and a value is offered for editing. */
  #pickRegister(target: EventTarget | null): void {
    const cell = target instanceof Element && this.isOn ? target.closest("dt, dd") : null;
    const name = cell?.parentElement?.dataset["register"];
    if (name === undefined) return;
    if (cell?.tagName === "DT") void this.carryOut({ who: name });
    else this.#commands.offer(`set ${name} = `);
  }
}
