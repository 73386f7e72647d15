// What stands under a run block: the recorded result, a run under way, or that run's result.

import type { Runtime } from "../runtime/client.ts";
import type { Control, Frame, Slice, Workbook } from "../runtime/protocol.ts";
import type { Console } from "../ui/console.ts";
import { element } from "../ui/dom.ts";
import { isError } from "../ui/severity.ts";
import { Run } from "../ui/run.ts";
import { createScreen, pictureOf, type Screen } from "../ui/screen.ts";
import { loadScript, loadStyles } from "./fetched.ts";

const CONSOLE_ROWS = { alone: 16, underScreen: 4 };

interface Owner {
  workbook: Workbook;
  runtime(): Promise<Runtime>;
  /** Changes whenever a run could give another result. */
  program(): string;
  otherEdits(): HTMLElement[];
  onChange(): void;
  /** After a run of the present program that was checked. */
  onVerdict(isSolved: boolean): void;
}

export class Result {
  readonly #box: HTMLElement;
  readonly #block: number;
  readonly #owner: Owner;
  readonly #recorded: { html: string; program: string };
  /** The program that what is shown came from. */
  #program: string;
  /** Counts the starts and resets, so that the late answer to an earlier one is dropped. */
  #attempt = 0;
  #live: { runtime: Runtime; session: number; run: Run; frame: Frame | null } | null = null;
  #console: Console | null = null;
  #screen: Screen | null = null;
  isRecorded = true;
  isRunning = false;

  constructor(box: HTMLElement, block: number, owner: Owner) {
    this.#box = box;
    this.#block = block;
    this.#owner = owner;
    this.#program = owner.program();
    this.#recorded = { html: box.innerHTML, program: this.#program };
  }

  checkFreshness(): void {
    this.#box.classList.toggle("stale", !this.isRunning && this.#program !== this.#owner.program());
  }

  async run(): Promise<void> {
    const { workbook } = this.#owner;
    const attempt = this.#settle([]);
    [this.isRunning, this.isRecorded, this.#program] = [true, false, this.#owner.program()];
    this.#box.classList.remove("stale");
    this.#box.append(element("p", { class: "ending" }, "Running…"));
    this.#owner.onChange();
    try {
      const runtime = await this.#owner.runtime();
      const { session, diagnostics } = await runtime.call("startBlock", { workbook, block: this.#block });
      if (attempt !== this.#attempt) {
        if (session !== null) await runtime.call("close", { session });
      } else if (session === null) {
        const errors = diagnostics.filter(isError).map(({ rendered }) => problem(rendered));
        this.#settle([...errors, ...suspects(this.#owner.otherEdits())]);
      } else {
        const run = new Run(runtime, session, { onSlice: (slice) => this.#showSlice(slice), onState() {} });
        this.#live = { runtime, session, run, frame: null };
        run.resume();
      }
    } catch (error) {
      if (attempt === this.#attempt) this.#settle([problem(String(error))]);
    }
  }

  /** Ends the run, and shows what it has come to. */
  async stop(): Promise<void> {
    const [live, attempt] = [this.#live, this.#attempt];
    if (!live) return void this.#settle([element("p", { class: "ending" }, "Stopped.")]);
    live.run.pause();
    const nodes = await live.runtime
      .call("result", { session: live.session })
      .then(parsed, (error) => [problem(String(error))]);
    if (attempt !== this.#attempt) return;
    this.#settle(live.frame ? [pictureOf(live.frame), ...nodes] : nodes);
    const verdict = this.#program === this.#owner.program() && this.#box.querySelector(".verdict");
    if (verdict) this.#owner.onVerdict(verdict.classList.contains("passed"));
  }

  /** In place of the recorded result, which is that of the exercise as it was set. */
  showSolved(): void {
    [this.isRecorded, this.#program] = [false, this.#owner.program()];
    this.#settle([
      element("div", { class: "verdict passed" }, "Solved: every check passed when you last ran it."),
    ]);
  }

  complain(cause: string): void {
    this.isRecorded = false;
    this.#settle([problem(cause)]);
  }

  reset(): void {
    [this.isRecorded, this.#program] = [true, this.#recorded.program];
    this.#settle(parsed(this.#recorded.html));
  }

  /** Drops any run, and shows `nodes`. Returns the number of the new attempt. */
  #settle(nodes: Node[]): number {
    const hadFocus = this.#box.contains(document.activeElement);
    this.#live?.run.close();
    this.#console?.destroy();
    this.#screen?.destroy();
    this.#live = this.#console = this.#screen = null;
    this.#box.replaceChildren(...nodes);
    this.isRunning = false;
    this.checkFreshness();
    this.#owner.onChange();
    const runButton = this.#box.parentElement?.querySelector<HTMLElement>('[data-action="run"]');
    if (hadFocus) runButton?.focus({ preventScroll: true });
    return ++this.#attempt;
  }

  async #showSlice({ frame, output, needsInput, readsMouse, ending }: Slice): Promise<void> {
    if (frame && this.#live) this.#live.frame = frame;
    // Most runs end in their first slice, and need neither a terminal nor a canvas.
    if (ending) return this.stop();
    const onKeys = (keys: string) => this.#live?.run.type(keys);
    const onControl = (control: Control) => this.#live?.run.control(control);
    if (frame) {
      const isNew = !this.#screen;
      (this.#screen ??= createScreen({ parent: this.#place(), onKeys, onControl })).draw(frame);
      if (isNew) this.#offerKeys(this.#screen);
    }
    this.#screen?.giveMouse(readsMouse);
    if (!this.#console && (output.length > 0 || (needsInput && !this.#screen))) {
      const attempt = this.#attempt;
      const createConsole = await loadTerminal();
      if (attempt !== this.#attempt) return;
      if (!createConsole) return this.complain("The terminal could not be loaded.");
      const rows = this.#screen ? CONSOLE_ROWS.underScreen : CONSOLE_ROWS.alone;
      this.#console = createConsole({ parent: this.#place(), onKeys, rows });
      if (!this.#screen) this.#offerKeys(this.#console);
    }
    await this.#console?.write(output);
  }

  /** A place before the line that says that it runs. What changes there is not read out. */
  #place(): HTMLElement {
    const place = element("div", { class: "live", "aria-live": "off" });
    this.#box.lastElementChild?.before(place);
    return place;
  }

  #offerKeys(device: Screen | Console): void {
    this.#box.scrollIntoView({ block: "nearest" });
    device.focus();
  }
}

let terminal: Promise<unknown> | null = null;

/** Null if that fails, and then the next run tries again. */
function loadTerminal(): Promise<typeof asmlabConsole | null> {
  terminal ??= Promise.all([loadStyles("terminal.css"), loadScript("terminal.js")]);
  return terminal.then(
    () => globalThis.asmlabConsole,
    () => (terminal = null),
  );
}

/** The core has escaped all that came from the source or the guest. */
function parsed(html: string): Node[] {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...template.content.childNodes];
}

/** An error may lie in a block that the reader has left behind. */
function suspects(edits: HTMLElement[]): HTMLElement[] {
  if (edits.length === 0) return [];
  const links = edits.flatMap((link) => [", ", link]).slice(1);
  const opening = "This block shares its program with ";
  return [
    element(
      "p",
      { class: "ending" },
      opening,
      ...links,
      ". If the error is there, mend it or press Reset there.",
    ),
  ];
}

function problem(rendered: string): HTMLElement {
  const plain = rendered
    .split("\x1b")
    .map((part, index) => (index === 0 ? part : part.replace(/^\[[\d;]*m/, "")));
  return element("pre", { class: "problem", tabindex: "0" }, plain.join(""));
}
