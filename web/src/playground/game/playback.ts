// Drives a game's session: one scene for each frame of the display, at the chosen speed.

import type { Runtime } from "../../runtime/client.ts";
import type { Scene } from "../../runtime/protocol.ts";

/** After a slow frame or in a hidden tab the game falls behind, rather than leap ahead. */
const LONGEST_FRAME_MS = 100;
const LAST_TICK = 2 ** 32 - 1;

export interface PlaybackListener {
  /** Ticks in a millisecond. */
  speed(): number;
  onScene(scene: Scene): void;
  onFailure(error: Error): void;
}

export class Playback {
  readonly #runtime: Runtime;
  readonly #session: number;
  readonly #listener: PlaybackListener;
  #state: "paused" | "playing" | "ended" = "paused";
  #looping = false;
  #closed = false;
  /** With the fraction of a tick that a slow speed leaves over. */
  #clock = 0;

  constructor(runtime: Runtime, session: number, listener: PlaybackListener) {
    this.#runtime = runtime;
    this.#session = session;
    this.#listener = listener;
  }

  get state() {
    return this.#state;
  }

  resume(): void {
    if (this.#state === "ended") return;
    this.#state = "playing";
    if (!this.#looping) void this.#loop();
  }

  /** Takes effect at once, and then reports the scene at which the game stands. */
  pause(): void {
    this.#pauseAt(0);
  }

  /** Plays through Lambda-Man's next move. */
  step(): void {
    this.#pauseAt(null);
  }

  steer(direction: number): void {
    // A failure shows in the next scene.
    this.#runtime.call("steer", { session: this.#session, direction }).catch(() => {});
  }

  /** Frees the session. The listener hears nothing more. */
  close(): void {
    this.#closed = true;
    this.#state = "ended";
    this.#runtime.call("close", { session: this.#session }).catch(() => {});
  }

  #pauseAt(until: number | null): void {
    if (this.#state === "ended") return;
    this.#state = "paused";
    void this.#play(until);
  }

  async #loop(): Promise<void> {
    this.#looping = true;
    let last = await nextFrame();
    for (let now = await nextFrame(); this.#state === "playing"; now = await nextFrame()) {
      const elapsed = Math.max(1, Math.min(now - last, LONGEST_FRAME_MS));
      last = now;
      await this.#play(Math.min(this.#clock + elapsed * this.#listener.speed(), LAST_TICK));
    }
    this.#looping = false;
  }

  async #play(goal: number | null): Promise<void> {
    const until = goal === null ? null : Math.floor(goal);
    const scene = await this.#runtime
      .call("play", { session: this.#session, until })
      .catch((error: Error) => error);
    if (this.#closed) return;
    if (scene instanceof Error || scene.outcome) this.#state = "ended";
    if (scene instanceof Error) return this.#listener.onFailure(scene);
    this.#clock = goal !== null && scene.ticks === until ? goal : scene.ticks;
    this.#listener.onScene(scene);
  }
}

function nextFrame(): Promise<number> {
  return new Promise(requestAnimationFrame);
}
