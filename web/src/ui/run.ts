// Drives a session: one slice at a time, and no faster than the page can show them.

import type { Runtime } from "../runtime/client.ts";
import type { Action, Control, Reply, Slice } from "../runtime/protocol.ts";

/** `waiting` is for input. A guest that sleeps is `running`. */
export type RunState = "running" | "waiting" | "paused" | "ended";

export interface RunListener {
  /** The next slice waits for this. If the runtime fails, the last slice ends with a fault that says so. */
  onSlice(slice: Slice): Promise<void> | void;
  /** Called for each change. A run begins `paused`. */
  onState(state: RunState): void;
}

interface Job {
  /** Gives its first slice. */
  begin(): Promise<Slice>;
  /** Whether it waits for the request before it to end. */
  isPatient: boolean;
  /** Answers whoever still waits for it, after it has been dropped or has failed. */
  cancel?(): void;
}

export class Run {
  readonly #runtime: Runtime;
  readonly #session: number;
  readonly #listener: RunListener;
  #state: RunState = "paused";
  #jobs: Job[] = [];
  /** Whether the runtime has a request that needs more slices. */
  #isUnderWay = false;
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

  /** Runs at full speed, past any breakpoint. */
  resume(): void {
    if (this.#state === "ended") return;
    this.#interrupt();
    this.#enter("running");
    this.#add({ begin: () => this.#call("advance"), isPatient: true });
  }

  /** Takes effect at once. A slice that is under way is still delivered. */
  pause(): void {
    if (this.#state === "ended") return;
    this.#interrupt();
    this.#enter("paused");
  }

  /** Executes one instruction, once it has any input that it needs. */
  step(): void {
    if (this.#state === "ended") return;
    if (this.#state !== "paused") this.pause();
    this.#add({ begin: () => this.#call("step"), isPatient: true });
  }

  /** Asks something of the debugger, also after the end of the run. */
  debug(action: Action): Promise<Reply> {
    return new Promise((resolve) => {
      const begin = async () => {
        const slice = await this.#runtime.call("debug", { session: this.#session, action });
        if (slice.reply) resolve(slice.reply);
        return slice;
      };
      const cancel = () => resolve({ kind: "text", text: "" });
      this.#add({ begin, cancel, isPatient: this.#state === "paused" || this.#state === "ended" });
    });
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
    this.#dropJobs();
    this.#nudge();
    this.#runtime.call("close", { session: this.#session }).catch(() => {});
  }

  #call(name: "advance" | "step" | "pause"): Promise<Slice> {
    return this.#runtime.call(name, { session: this.#session });
  }

  #interrupt(): void {
    if (this.#state !== "running" && this.#state !== "waiting") return;
    this.#dropJobs();
    this.#add({ begin: () => this.#call("pause"), isPatient: false });
  }

  #dropJobs(): void {
    for (const job of this.#jobs.splice(0)) job.cancel?.();
  }

  #add(job: Job): void {
    if (this.#closed) return job.cancel?.();
    this.#jobs.push(job);
    this.#nudge();
    if (!this.#looping) void this.#loop();
  }

  async #loop(): Promise<void> {
    this.#looping = true;
    try {
      while (!this.#closed && (this.#isUnderWay || this.#jobs.length > 0)) await this.#runSlice();
    } finally {
      this.#looping = false;
    }
  }

  async #runSlice(): Promise<void> {
    this.#nudged = false;
    const job = this.#isUnderWay && this.#jobs[0]?.isPatient ? undefined : this.#jobs.shift();
    const slice = await (job?.begin() ?? this.#call("advance")).catch(failedSlice);
    job?.cancel?.();
    if (this.#closed) return;
    const due = performance.now() + slice.waitMs;
    this.#isUnderWay = slice.stop === null;
    // A job that came meanwhile has the last word on the state.
    const isOvertaken = this.#jobs.some(({ isPatient }) => !isPatient || !this.#isUnderWay);
    if (!slice.needsInput && !slice.ending && !isOvertaken) this.#enter(slice.stop ? "paused" : "running");
    await this.#listener.onSlice(slice);

    if (slice.ending) return this.#enter("ended");
    if (this.#nudged || !this.#isUnderWay) return;
    if (slice.needsInput) {
      this.#dropJobs();
      const nudge = this.#wait(null);
      this.#enter("waiting");
      await nudge;
    } else if (slice.waitMs > 0) {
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
  const ending = { isFailure: true, summary, fault: null, resumable: false };
  return {
    output: new Uint8Array(),
    frame: null,
    hasLostScreen: false,
    isRewound: false,
    isSeeking: false,
    progress: null,
    hasForgotten: false,
    readsKeys: false,
    likelyScreen: null,
    waitMs: 0,
    needsInput: false,
    readsMouse: false,
    refusal: null,
    warnings: [],
    notes: [],
    reply: null,
    stop: { isAsked: false, summary },
    ending,
  };
}
