// The debugger's panel: moves both ways, the timeline, breakpoints and commands.

import type { Runtime } from "../../runtime/client.ts";
import type { DebugView, Point, SourceLine } from "../../runtime/debug-protocol.ts";
import { button } from "../../ui/dom.ts";
import type { Run } from "../../ui/run.ts";
import { onClick, part } from "../page.ts";
import type { Workspace } from "../workspace.ts";
import { CommandLine } from "./commands.ts";
import { showState } from "./state.ts";

/** A button's text, its command, its key and its purpose. `until` is followed by the cursor's line. */
const MOVES = [
  ["Run back", "reverse-continue", "Shift-F8", "Run back to a breakpoint or the start"],
  ["Back over", "reverse-next", "Shift-F7", "Go back a line, over calls"],
  ["Back", "reverse-step", "Shift-F6", "Go back a line"],
  ["Into", "step", "F6", "Go to the next line"],
  ["Over", "next", "F7", "Go to the next line, over calls"],
  ["Out", "finish", "F2", "Run until the subroutine returns"],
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

const placeOf = ({ file, line }: SourceLine) => `${file}:${line}`;

/** Sets a point with `command`, and gives it the condition and the state of an `old` one. */
async function restore(run: Run, command: string, old?: Point): Promise<void> {
  // A log point would take an `if` for more of its text.
  const isLog = old?.kind === "log";
  const condition = old?.condition ?? "";
  const { kind, text } = await run.command(condition && !isLog ? `${command} if ${condition}` : command);
  const number = kind === "text" ? /\d+/.exec(text)?.[0] : undefined;
  if (number && condition && isLog) await run.command(`condition ${number} ${condition}`);
  if (number && old?.isEnabled === false) await run.command(`disable ${number}`);
}

export class Debugging {
  isOn = false;
  readonly shortcuts: Record<string, () => void> = {};
  readonly #runtime: Runtime;
  readonly #workspace: Workspace;
  readonly #debuggee: Debuggee;
  readonly #commands = new CommandLine((line) => void this.#carryOut(line));
  readonly #timeline = part<HTMLInputElement>("timeline");
  #session: number | null = null;
  /** As the last run had them. */
  #points: Point[] = [];
  /** The moment that the timeline has been dragged to, while the run has yet to get there. */
  #wanted: string | null = null;
  /** The commands that have not been answered. Until they are, a snapshot's points are out of date. */
  #unanswered = 0;

  constructor(runtime: Runtime, workspace: Workspace, debuggee: Debuggee) {
    this.#runtime = runtime;
    this.#workspace = workspace;
    this.#debuggee = debuggee;
    for (const [text, command, key, purpose] of MOVES) {
      const move = (this.shortcuts[key] = () => this.#move(command));
      part("debug-moves").append(button(text, move, { class: "quiet", title: `${purpose} (${key})` }));
    }
    onClick("debug", () => this.#switch(!this.isOn));
    part("checks").addEventListener("change", () => void debuggee.load());
    this.#timeline.addEventListener("input", () => void this.#followTimeline());
    part("registers").addEventListener("click", ({ target }) => this.#pickRegister(target));
    workspace.tabs.onBreakpoint = (line, isSet) => {
      this.switchOn();
      if (debuggee.current()) void this.#carryOut(`${isSet ? "break" : "clear"} ${placeOf(line)}`, false);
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
    const own = this.#points.filter(({ isFromComment }) => !isFromComment);
    const breaks = this.#workspace.tabs.breakpoints.map(placeOf).flatMap((place) => {
      const old = own.filter(({ kind, line }) => kind === "break" && line && placeOf(line) === place);
      return (old.length > 0 ? old : [undefined]).map((point) => restore(run, `break ${place}`, point));
    });
    const others = own.flatMap((point) => {
      const { kind, name, line, text } = point;
      if (kind.endsWith("watch")) return restore(run, `${kind} ${name}`, point);
      return kind !== "break" && line ? restore(run, `${kind} ${placeOf(line)} ${text}`, point) : [];
    });
    await Promise.all([...breaks, ...others, this.#annotate()]);
  }

  edited(): void {
    this.#workspace.tabs.annotate([]);
  }

  note(texts: string[]): void {
    this.#commands.say(texts.join("\n"));
  }

  show(view: DebugView | null): void {
    showState(view, {
      onGoTo: (line) => this.#workspace.tabs.goToLine(line),
      onCommand: (line) => void this.#carryOut(line, false),
    });
    const [earliest, now, latest] = view?.moments ?? [0, 0, 0];
    if (this.#wanted === null) Object.assign(this.#timeline, { min: earliest, max: latest, value: now });
    if (!view || this.#unanswered > 0) return;
    this.#points = view.points;
    const breaks = view.points.filter(({ kind, isFromComment }) => kind === "break" && !isFromComment);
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

  #move(command: string): void {
    if (document.body.classList.contains("has-game")) return;
    this.switchOn();
    const cursor = this.#workspace.tabs.cursorLine;
    void this.#carryOut(command === "until" && cursor ? `until ${placeOf(cursor)}` : command, false);
  }

  /** An error is always told. */
  async #carryOut(line: string, tellsAnswer = true): Promise<void> {
    const run = this.#debuggee.current() ?? (await this.#debuggee.load());
    if (!run) return;
    this.#unanswered++;
    // A game that is continued must keep its pace.
    const { kind, text } = await run.command(line, !/^(c|cont|continue|r|run|u|until)\b/.test(line));
    this.#unanswered--;
    if (kind === "error") this.#commands.say(`error: ${text}`);
    else if (kind === "screenshot") this.#commands.say("The screen's own menu saves it as a picture.");
    else if (kind === "quit") this.#switch(false);
    else if (tellsAnswer) this.#commands.say(text);
    if (kind !== "moving") this.#debuggee.refresh();
  }

  /** Goes only to the latest of the moments that a drag has passed. */
  async #followTimeline(): Promise<void> {
    const isOnItsWay = this.#wanted !== null;
    this.#wanted = this.#timeline.value;
    if (isOnItsWay) return;
    for (let asked = null; asked !== this.#wanted;) {
      asked = this.#wanted;
      await this.#carryOut(`goto ${asked}`, false);
    }
    this.#wanted = null;
  }

  /** A name leads to the instruction that last wrote the register, and a value is offered for editing. */
  #pickRegister(target: EventTarget | null): void {
    const cell = target instanceof Element && this.isOn ? target.closest("dt, dd") : null;
    const name = cell?.parentElement?.dataset["register"];
    if (name === undefined) return;
    if (cell?.tagName === "DT") void this.#carryOut(`who ${name}`);
    else this.#commands.offer(`set ${name} = `);
  }
}
