// A game as a project. Its files' extensions say which part each one plays.

import type { Contest, Example, Project, SourceFile } from "../../runtime/protocol.ts";

export type Role = "player" | "ghost" | "maze";

/** What such a project has in place of a machine's name. */
export const GAME = "lambdaman";

const EXTENSIONS: Record<Role, RegExp> = { player: /\.(lisp|gcc)$/i, ghost: /\.ghc$/i, maze: /\.txt$/i };

export function plays(role: Role, { name }: SourceFile): boolean {
  return EXTENSIONS[role].test(name);
}

export function makeAGame(files: SourceFile[]): boolean {
  return files.some((file) => plays("ghost", file)) && files.some((file) => plays("maze", file));
}

/** What a file is coloured and explained for. */
export function machineOfFile({ machine }: Project, file: SourceFile): string {
  if (machine !== GAME || plays("maze", file)) return machine;
  return plays("ghost", file) ? "ghc" : "gcc";
}

export function usualGame({ player, ghost, maze }: Contest): Example {
  const parts = [player, ghost, maze].map(([usual]) => usual?.files ?? []);
  return {
    name: "Lambda-Man",
    summary: "The maze game. Program its hero and its ghosts, or steer him yourself.",
    machine: GAME,
    // The three tabs that matter most come before what they include.
    files: [...parts.flatMap((files) => files.slice(0, 1)), ...parts.flatMap((files) => files.slice(1))],
  };
}
