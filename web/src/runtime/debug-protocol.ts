// What the debugger adds to the calls of protocol.ts.

import type { Slice } from "./protocol.ts";

export interface SourceLine {
  file: string;
  line: number;
}

export interface Instruction {
  address: string;
  encoding: string;
  text: string;
}

/** Why a request is over. */
export interface Stop {
  cause: "asked" | "point" | "finding" | "other";
  /** The reason in a line, unless it goes without saying. */
  summary: string | null;
}

export interface Point {
  number: number;
  /** The command that sets such a point. */
  kind: "break" | "tbreak" | "assertion" | "log" | "watch" | "rwatch" | "awatch";
  /** Where it is, or what it watches. */
  name: string;
  line: SourceLine | null;
  condition: string;
  /** What a log point shows. */
  text: string;
  isEnabled: boolean;
  isFromComment: boolean;
}

export interface DebugView {
  /** The earliest moment that is kept, this one and the latest, in steps. */
  moments: [number, number, number];
  /** The address of the next instruction, as `instructions` have theirs. */
  pc: string;
  /** What the line that runs next was assembled to. */
  instructions: Instruction[];
  /** The call stack, from the inside out. */
  frames: { name: string; address: string; line: SourceLine | null }[];
  /** What the machine has besides registers and memory. */
  panes: { title: string; lines: string[] }[];
  displays: string[];
  points: Point[];
}

export interface Reply {
  kind: "text" | "error" | "moving" | "screenshot" | "quit";
  text: string;
}

export interface MemoryRow {
  address: number;
  label: string | null;
  items: string[];
  size: number;
}

export interface DebugCalls {
  /** One of the debugger's commands, and the first slice of any motion. A hurried one passes over sleeps. */
  command(request: { session: number; line: string; isHurried: boolean }): Slice & { reply: Reply };
  /** `format` is what follows `x` in a command. */
  rows(request: { session: number; at: string; format: string }): MemoryRow[];
  assembled(request: { session: number }): { line: SourceLine; instructions: Instruction[] }[];
}
