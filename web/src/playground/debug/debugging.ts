// The debugger's panel: moves both ways, the timeline, breakpoints and commands.

import type { Runtime } from "../../runtime/client.ts";
import type { Action, Move, PointSpec, Snapshot, SourceLine } from "../../runtime/protocol.ts";
import { button } from "../../ui/dom.ts";
import type { Run } from "../../ui/run.ts";
import { onClick, part } from "../page.ts";
import type { Workspace } from "../workspace.ts";
import { CommandLine } from "./commands.ts";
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
}

function breakpointAt(line: SourceLine): PointSpec {
  return { kind: "break", name: "", line, condition: null, text: "", isEnabled: true };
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
  /** As the last run had them, without those from the source's comments. */
  #points: PointSpec[] = [];
  /** The moment that the timeline has been dragged to, while the run has yet to get there. */
  #wanted: number | null = null;
  /** The commands that have not been answered. Until they are, a snapshot's points are out of date. */
  #unanswered = 0;

  constructor(runtime: Runtime, workspace: Workspace, debuggee: Debuggee) {
    this.#runtime = runtime;
    this.#workspace = workspace;
    this.#debuggee = debuggee;
    for (const [text, way, key, purpose] of MOVES) {
      const move = (this.shortcuts[key] = () => this.#move(way));
      part("debug-moves").append(button(text, move, { class: "quiet", title: `${purpose} (${key})` }));
    }
    onClick("debug", () => this.#switch(!this.isOn));
    part("checks").addEventListener("change", () => void debuggee.load());
    this.#timeline.addEventListener("input", () => void this.#followTimeline());
    part("registers").addEventListener("click", ({ target }) => this.#pickRegister(target));
    workspace.tabs.onBreakpoint = (line, isSet) => {
      this.switchOn();
      if (debuggee.current())
        void this.carryOut(isSet ? { addPoint: breakpointAt(line) } : { clearLine: line });
    };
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
    const oldBreaks = this.#points.filter(({ kind }) => kind === "break");
    const others = this.#points.filter(({ kind }) => kind !== "break");
    // The editor's breakpoints have moved with their lines.
    const breaks = this.#workspace.tabs.breakpoints.flatMap((place) => {
      const old = oldBreaks.filter(({ line }) => line?.file === place.file && line.line === place.line);
      return old.length > 0 ? old : [breakpointAt(place)];
    });
    const added = [...breaks, ...others].map((addPoint) => run.debug({ addPoint }));
    await Promise.all([...added, this.#annotate()]);
  }

  edited(): void {
    this.#workspace.tabs.annotate([]);
  }

  note(texts: string[]): void {
    this.#commands.say(texts.join("\n"));
  }

  show(view: Snapshot | null): void {
    showState(view, {
      onGoTo: (line) => this.#workspace.tabs.goToLine(line),
      onRemove: (removePoint) => void this.carryOut({ removePoint }),
    });
    const [earliest, now, latest] = view?.moments ?? [0, 0, 0];
    if (this.#wanted === null) Object.assign(this.#timeline, { min: earliest, max: latest, value: now });
    if (!view || this.#unanswered > 0) return;
    this.#points = view.points.filter(({ isFromComment }) => !isFromComment).map(({ spec }) => spec);
    const breaks = this.#points.filter(({ kind }) => kind === "break");
    this.#workspace.tabs.showBreakpoints(breaks.flatMap(({ line }) => line ?? []));
  }

  #switch(isOn: boolean): void {
    this.isOn = isOn;
    part("debug").ariaPressed = String(isOn);
    document.body.classList.toggle("debugging", isOn);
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
    this.#unanswered++;
    const { kind, text } = await run.debug(action);
    this.#unanswered--;
    if (kind === "error") this.#commands.say(`error: ${text}`);
    else if (kind === "screenshot") this.#commands.say("The screen's own menu saves it as a picture.");
    else if (kind === "quit") this.#switch(false);
    else this.#commands.say(text);
    if (kind !== "moving") this.#debuggee.refresh();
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
