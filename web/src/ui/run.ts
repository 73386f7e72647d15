// Drives a session: one slice at a time, and no faster than the page can show them.

import type { Runtime } from "../runtime/client.ts";
import type { Control, Slice } from "../runtime/protocol.ts";

/** `waiting` is for input. A guest that sleeps is `running`. */
export type RunState = "running" | "waiting" | "paused" | "ended";

export interface RunListener {
  /** The next slice waits for this. If the runtime fails, the last slice ends with a fault that says so. */
  onSlice(slice: Slice): Promise<void> | void;
  /** Called for each change. A run begins `paused`. */
  onState(state: RunState): void;
}

export class Run {
  readonly #runtime: Runtime;
  readonly #session: number;
  readonly #listener: RunListener;
  #state: RunState = "paused";
  #continuous = false;
  #stepsOwed = 0;
  #looping = false;
  #closed = false;
  /** A key or a command came after the last slice was asked for, so that slice's wait is out of date. */
  #nudged = false;
  #endWait: (() => void) | null = null;

  constructor(runtime: Runtime, session: number, listener: RunListener) {
    this.#runtime = runtime;
    this.#session = session;
    this.#listener = listener;
  }

  get state(): RunState {
    return this.#state;
  }

  resume(): void {
    this.#command(true, 0, "running");
  }

  /** Takes effect at once. A slice that is under way is still delivered. */
  pause(): void {
    this.#command(false, 0, "paused");
  }

  /** Executes one instruction, once it has any input that it needs. */
  step(): void {
    this.#command(false, this.#state === "waiting" ? 1 : this.#stepsOwed + 1, "paused");
  }

  type(keys: string): void {
    if (this.#state === "ended") return;
    // A failure shows in the next slice.
    this.#runtime.call("type", { session: this.#session, keys }).catch(() => {});
    this.#nudge();
  }

  control(control: Control): void {
    if (this.#state === "ended") return;
    this.#runtime.call("control", { session: this.#session, control }).catch(() => {});
    if ("hold" in control) this.#nudge();
  }

  /** Replaces the input pile of a machine that reads cards. */
  deal(cards: string[]): void {
    this.#runtime.call("deal", { session: this.#session, cards }).catch(() => {});
    this.#nudge();
  }

  /** Pauses with `cell` to run next. */
  moveBug(cell: number): void {
    this.#runtime.call("moveBug", { session: this.#session, cell }).catch(() => {});
    this.pause();
  }

  /** After an ending that is `resumable`, the run is paused again. The listener hears of the next command. */
  reopen(): void {
    if (this.#closed || this.#state !== "ended") return;
    this.#runtime.call("resume", { session: this.#session }).catch(() => {});
    this.#state = "paused";
  }

  /** Frees the session. The listener hears nothing more. */
  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    this.#state = "ended";
    this.#nudge();
    this.#runtime.call("close", { session: this.#session }).catch(() => {});
  }

  #command(continuous: boolean, stepsOwed: number, state: RunState): void {
    if (this.#state === "ended") return;
    this.#continuous = continuous;
    this.#stepsOwed = stepsOwed;
    this.#enter(state);
    this.#nudge();
    if (!this.#looping) void this.#loop();
  }

  get #hasWork(): boolean {
    return this.#state !== "ended" && (this.#continuous || this.#stepsOwed > 0);
  }

  async #loop(): Promise<void> {
    this.#looping = true;
    try {
      while (this.#hasWork) await this.#runSlice();
    } finally {
      this.#looping = false;
    }
  }

  async #runSlice(): Promise<void> {
    const stepping = !this.#continuous;
    this.#nudged = false;
    const slice = await this.#runtime
      .call(stepping ? "step" : "advance", { session: this.#session })
      .catch(failedSlice);
    if (this.#closed) return;
    const due = performance.now() + slice.waitMs;
    if (stepping && !slice.needsInput) this.#stepsOwed = Math.max(0, this.#stepsOwed - 1);
    if (!slice.needsInput && !slice.ending) this.#enter(this.#continuous ? "running" : "paused");
    await this.#listener.onSlice(slice);

    if (slice.ending) return this.#enter("ended");
    if (this.#nudged || !this.#hasWork) return;
    if (slice.needsInput) {
      this.#stepsOwed = Math.min(this.#stepsOwed, 1);
      const nudge = this.#wait(null);
      this.#enter("waiting");
      await nudge;
    } else if (!stepping && slice.waitMs > 0) {
      await this.#wait(due - performance.now());
    }
  }

  #wait(milliseconds: number | null): Promise<void> {
    return new Promise((resolve) => {
      const timer = milliseconds === null ? undefined : setTimeout(resolve, milliseconds);
      this.#endWait = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  #nudge(): void {
    this.#nudged = true;
    this.#endWait?.();
    this.#endWait = null;
  }

  #enter(state: RunState): void {
    if (this.#closed || state === this.#state) return;
    this.#state = state;
    this.#listener.onState(state);
  }
}

function failedSlice(error: Error): Slice {
  const summary = `The runtime failed: ${error.message}`;
  const ending = { stop: "fault", summary, fault: null, resumable: false } as const;
  return {
    output: new Uint8Array(),
    frame: null,
    waitMs: 0,
    needsInput: false,
    readsMouse: false,
    refusal: null,
    warnings: [],
    ending,
  };
}
