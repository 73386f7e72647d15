// What the toolbar drives: one program, or a game.

/** What follows assembly, or a game's set-up. Unlike `reset`, `load` leaves the editor where it is. */
export type Purpose = "load" | "reset" | "run" | "step";

export interface Controls {
  /** Whether there is something to stop. */
  readonly active: boolean;
  /** The workspace has other files, or another machine. */
  load(): void;
  /** The other kind of controls takes over. */
  leave(): void;
  edited(): void;
  run(): void;
  runFromStart(): void;
  stop(): void;
  step(): void;
  reset(): void;
}
