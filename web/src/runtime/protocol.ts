// What a page can ask of the Rust core, which runs as WebAssembly in a worker.
// `crates/wasm` is the other side. Offsets count UTF-16 units, and lines count from 1.

import type { DebugCalls, DebugView, Reply, Stop } from "./debug-protocol.ts";
import type { GameCalls } from "./game-protocol.ts";

export interface MachineInfo {
  name: string;
  /** Of a new source file, without the dot. */
  extension: string;
  /** With nothing loaded. Null unless the machine has decimal cells, and cards in place of a console. */
  desk: Desk | null;
}

/** A decimal machine, with each number written as its manual does. */
export interface Desk {
  /** Null where a cell is blank. */
  cells: (string | null)[];
  /** The cell that runs next. */
  bug: number;
  accumulator: string;
  /** How many cards of the input pile are used up. */
  cardsRead: number;
  /** How many cards of a program that is a deck are yet to be read. They come before the pile. */
  deckCards: number;
}

export interface SourceFile {
  name: string;
  text: string;
  /** The one that it was opened in, unless that is UTF-8. Its strings and its download have it too. */
  encoding?: string;
}

/** The first file is assembled. The others can be included, and are the guest's files. */
export interface Project {
  machine: string;
  files: SourceFile[];
}

export interface Example extends Project {
  name: string;
  summary: string;
}

export interface Highlight {
  from: number;
  to: number;
  /** Styled as `.tok-KIND`. */
  kind: "comment" | "string" | "number" | "label" | "instruction" | "register" | "directive";
}

/** A word that is an instruction, or a form or function of a compiled language. */
export interface ExplainedWord {
  /** Offsets into its line. */
  from: number;
  to: number;
  forms: { usage: string; summary: string }[];
}

export interface Diagnostic {
  severity: "error" | "warning";
  /** The problem, with its notes and help on further lines. */
  message: string;
  /** With its source lines, as the command line shows it, colours included. */
  rendered: string;
  /** Null if it has no place in the text that was asked about. */
  place: { file: string; from: number; to: number } | null;
}

export interface Started {
  /** Null if the program has errors. */
  session: number | null;
  diagnostics: Diagnostic[];
}

export interface Frame {
  columns: number;
  rows: number;
  /** A cell's size in pixels. */
  cellWidth: number;
  cellHeight: number;
  /** Four bytes for each cell, as `ImageData` takes them. */
  rgba: Uint8Array;
}

/** Keys and buttons are named as in a key script. `point` is a pixel of the screen, as x and y. */
export type Control = { hold: string } | { release: string } | { point: [number, number] };

export interface Ending {
  stop: "exit" | "halt" | "fault" | "limit";
  /** One line for a status bar. */
  summary: string;
  fault: Diagnostic | null;
  /** `resume` lets the run go on. */
  resumable: boolean;
}

/** What happened in one short stretch of a run. */
export interface Slice {
  /** For a terminal that turns a line feed into CR LF. The echo of typed text is in it. */
  output: Uint8Array;
  /** The screen, if it has changed. */
  frame: Frame | null;
  /** The run has gone back to before it had a screen. */
  hasLostScreen: boolean;
  /** The output takes the place of all that came before. */
  isRewound: boolean;
  /** The debugger is replaying the past to find a moment. */
  isSeeking: boolean;
  /** How long to wait before the next slice, so that the guest keeps to the clock. */
  waitMs: number;
  /** Nothing more happens until `type` or `deal` is called. */
  needsInput: boolean;
  /** The guest has read the mouse, so the right button and touches are its own. */
  readsMouse: boolean;
  /** Why the machine would not take the next card, which it still needs. */
  refusal: string | null;
  /** Mistakes that the guest made and went on from. */
  warnings: Diagnostic[];
  /** The texts of log points. */
  notes: string[];
  /** The answer to a command. */
  reply?: Reply;
  /** Null while the request is under way. */
  stop: Stop | null;
  ending: Ending | null;
}

export interface Snapshot extends DebugView {
  steps: number;
  cycles: number | null;
  /** `value` is as the machine's manual writes it, and `meaning` a decimal number, a float or a label. */
  registers: { name: string; value: string; meaning: string; bits: number; hasChanged: boolean }[];
  /** The statement that runs next. */
  next: { file: string; line: number } | null;
  addressDigits: number;
  /** The base in which addresses and bytes are written. */
  radix: 10 | 16;
  hasMemory: boolean;
  desk: Desk | null;
}

export interface MemoryView {
  address: number;
  /** Null where the machine has no memory. */
  bytes: (number | null)[];
}

/** A book's programs. A page only replaces the text of blocks. */
export interface Workbook {
  /** Blocks for one machine whose `program` is the same make one image. */
  blocks: { machine: string; program: unknown; text: string }[];
}

export interface Listing {
  block: number;
  /** The block's lines with their addresses and bytes, as the page first had them. */
  html: string;
  /** Their places are offsets into the block's text. */
  diagnostics: Diagnostic[];
}

export interface Calls extends DebugCalls, GameCalls {
  machines(request: object): MachineInfo[];
  examples(request: { texts: Record<string, string> }): Example[];
  /** Decodes a file, and guesses its machine. A byte order mark overrules `encoding`. */
  open(request: { name: string; bytes: number[]; encoding: string }): {
    text: string;
    encoding: string;
    machine: string | null;
  };
  highlight(request: { machine: string; text: string }): Highlight[];
  help(request: { machine: string; text: string; line: number }): ExplainedWord[];
  check(request: Project): Diagnostic[];

  /** With `checks`, the run looks out for beginners' mistakes. */
  start(request: Project & { checks?: boolean }): Started;
  /** Works on the request for a few milliseconds at most. Without one, it begins to run at full speed. */
  advance(request: { session: number }): Slice;
  /** Executes one instruction. */
  step(request: { session: number }): Slice;
  /** Ends the request, which may take further calls of `advance`. */
  pause(request: { session: number }): Slice;
  /** Presses keys, given as a terminal sends them: `\r` is Enter, and `\x1b[A` the up arrow. False in the past. */
  type(request: { session: number; keys: string }): boolean;
  /** A key that is held also types, as it does again each time that it repeats. */
  control(request: { session: number; control: Control }): boolean;
  /** Replaces the input pile. As many of its cards as have been read are passed over. */
  deal(request: { session: number; cards: string[] }): null;
  /** Takes back an ending that is `resumable`. */
  resume(request: { session: number }): null;
  /** Chooses the cell that runs next. */
  moveBug(request: { session: number; cell: number }): null;
  inspect(request: { session: number }): Snapshot;
  /** `at` is a label, a register or a number; if it is empty, the program's data. Null if it is none of these. */
  memory(request: { session: number; at: string; length: number }): MemoryView | null;
  close(request: { session: number }): null;

  listings(request: { workbook: Workbook }): Listing[];
  startBlock(request: { workbook: Workbook; block: number }): Started;
  /** A block's whole program, with what it needs to be run from that block. */
  detachBlock(request: { workbook: Workbook; block: number }): Project;
  /** A block's result so far, as the HTML that the page first had, but for the screen. */
  result(request: { session: number }): string;
}
