// What the toolbar drives: one program, or a game.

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
