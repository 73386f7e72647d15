// The calls that play Lambda-Man. `crates/wasm/src/game` is the other side.

import type { Diagnostic, Project, SourceFile, Started } from "./protocol.ts";

export type Role = "player" | "ghost" | "maze";

export interface BuiltIn {
  name: string;
  summary: string;
  /** Its source, and then what that includes. */
  files: SourceFile[];
}

export type Palette = Record<
  "ground" | "wall" | "pill" | "fruit" | "lambdaMan" | "frightened" | "eyes",
  string
> & {
  ghosts: string[];
};

/** The first for each role is the usual one. */
export type Contest = Record<Role, BuiltIn[]> & { palette: Palette };

/** Lambda-Man or a ghost, which has moved to a square and is drawn on its way there. */
export interface Actor {
  from: [x: number, y: number];
  to: [x: number, y: number];
  /** From 0 at its last move to 1 at its next. */
  progress: number;
  /** 0 is up, and the rest follow clockwise. */
  direction: number;
  isEaten: boolean;
}

/** A game at one moment, with what has happened since the scene before. */
export interface Scene {
  /** The ticks played. At the end it is one more, as the contest counts. */
  ticks: number;
  score: number;
  lives: number;
  pills: number;
  /** The ticks until the ghosts' fright ends. */
  frightLeft: number;
  hasFruit: boolean;
  outcome: "win" | "lose" | "timeout" | null;
  /** As in a map's file. Null if it has not changed. */
  map: string | null;
  lambdaMan: Actor;
  ghosts: Actor[];
  printed: string;
  /** Those of Lambda-Man's program, the first at each place. */
  failures: Diagnostic[];
  /** In the whole game. */
  failedCalls: number;
}

export interface GameCalls {
  contest(request: { texts: Record<string, string> }): Contest;
  /** Gives the map's text. */
  generateMaze(request: { width: number; height: number; seed: number }): string;
  /** Runs the player's `main`, which the contest allows to take long. `close` ends the session. */
  startGame(request: { project: Project; isSteered: boolean }): Started;
  /** Plays towards a tick for a few milliseconds, or else through Lambda-Man's next move. */
  play(request: { session: number; until: number | null }): Scene;
  /** Lambda-Man turns that way at the first opening. */
  steer(request: { session: number; direction: number }): null;
}
