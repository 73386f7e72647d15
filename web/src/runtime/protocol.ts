// Generated from crates/front/browser/src/protocol by `cargo test -p asmlab-browser`.

export type Access = { address: string, label: string | null, isWrite: boolean,
/**
 * The tag, the set and the offset. They have no bits unless the sets are a power of two.
 */
parts: Array<BitField>, set: number,
/**
 * Where the line is now. A store that misses may bring none in.
 */
way: number | null,
/**
 * Its kind, unless it is a hit.
 */
miss: string | null, victim: CacheLine | null, };

export type Action = { "command": string } | { "move": Move } | { "cycles": number } | { "until": SourceLine } | { "goTo": number } | { "who": string } | { "addPoint": PointSpec } | { "restorePoint": [number, PointSpec] } | { "display": string } | { "checks": boolean } | { "removePoint": number };

/**
 * Lambda-Man or a ghost, which has moved to a square and is drawn on its way there.
 */
export type Actor = { from: [number, number], to: [number, number],
/**
 * From 0 at its last move to 1 at its next.
 */
progress: number,
/**
 * 0 is up, and the rest follow clockwise.
 */
direction: number, isEaten: boolean, };

export type AssembledLine = { line: SourceLine, instructions: Array<Instruction>, };

export type BitField = { name: string,
/**
 * Binary digits.
 */
bits: string, lowest: number, meaning: string, };

/**
 * A fence of code for a machine.
 */
export type Block = { machine: string,
/**
 * The blocks for one machine with the same program make one image.
 */
program: Program, page: number,
/**
 * The Markdown's line that opens the fence.
 */
line: number, text: string, hidden: boolean,
/**
 * The settings that it gives its whole program, each as a name and a value.
 */
settings: Array<[string, string]>,
/**
 * The cards that a reader has put in place of its input.
 */
cards?: string,
/**
 * The words that a reader has written in cells before the run, by their addresses.
 */
cells?: { [key in string]: string }, };

export type BuiltIn = { name: string, summary: string,
/**
 * Its source, and then what that includes.
 */
files: Array<SourceFile>, };

/**
 * A part of a cache, which holds the line of the latest access.
 */
export type Cache = { tally: Tally, setCount: number, wayCount: number, firstSet: number, firstWay: number, sets: Array<Array<CacheLine | null>>, access: Access | null,
/**
 * Whether that access is made now.
 */
isLit: boolean, };

export type CacheLine = { tag: string,
/**
 * That of its first byte.
 */
address: string, isDirty: boolean, };

/**
 * A machine that reads cards, with each number written as its manual does.
 */
export type CardMachine = {
/**
 * Null where a cell is blank.
 */
cells: Array<string | null>,
/**
 * The cell that runs next.
 */
bug: number, accumulator: string,
/**
 * How many cards of the input pile are used up.
 */
cardsRead: number,
/**
 * How many cards of a program that is a deck are yet to be read. They come before the pile.
 */
deckCards: number, };

/**
 * Which of some files is the program, and the machine that it is for.
 */
export type Choice = { first: number, machine: string | null, };

export type Completions = {
/**
 * Where the word starts that a choice replaces.
 */
from: number,
/**
 * Each with a few words about it.
 */
items: Array<[string, string]>, };

/**
 * The first for each role is the usual one.
 */
export type Contest = { player: Array<BuiltIn>, ghost: Array<BuiltIn>, maze: Array<BuiltIn>, palette: Palette, };

/**
 * Keys and buttons are named as in a key script. A point is a pixel of the screen, as x and y.
 */
export type Control = { "hold": string } | { "release": string } | { "point": [number, number] };

/**
 * What has cost most.
 */
export type CostTable = {
/**
 * The headings come first. Each row is about a line, if that is known.
 */
rows: Array<[Array<string>, SourceLine | null]>,
/**
 * How many columns hold numbers. Words follow them.
 */
numbers: number,
/**
 * The rows that are left out.
 */
more: number, };

export type Diagnostic = { severity: Severity,
/**
 * The problem, with its notes and help on further lines.
 */
message: string,
/**
 * With its source lines, as the command line shows it, colours included.
 */
rendered: string, place: Place | null,
/**
 * The other places that bear on it, each with what it is.
 */
related: Array<[string, Place]>, };

export type DiagramCell = { stage: Stage, isHeld: boolean, isFed: boolean, };

export type DiagramRow = { line: SourceLine | null, text: string, isDiscarded: boolean,
/**
 * One for each column.
 */
cells: Array<DiagramCell | null>, reasons: Array<string>,
/**
 * In words.
 */
forwards: Array<string>, };

export type Encoding = {
/**
 * The stage that it is in, or why else it is shown.
 */
title: string, instruction: Instruction, fields: Array<BitField>, };

export type Ending = { isFailure: boolean,
/**
 * One line for a status bar.
 */
summary: string, fault: Diagnostic | null,
/**
 * `resume` lets the run go on.
 */
resumable: boolean, };

export type Example = { name: string, summary: string, machine: string, files: Array<SourceFile>, };

/**
 * An instruction, or a form or function of a compiled language. Its offsets are into its line.
 */
export type ExplainedWord = { from: number, to: number,
/**
 * Each way to write it, and what that does.
 */
forms: Array<[string, string]>, };

export type Figures = { tallies: Array<Tally>, tables: Array<CostTable>, };

export type Forward = { register: string,
/**
 * 0 for the upper operand, and 1 for the lower.
 */
port: number, from: Stage, to: Stage, };

export type Frame = { columns: number, rows: number, cellWidth: number, cellHeight: number,
/**
 * Four bytes for each cell, as `ImageData` takes them. The worker fills it in.
 */
rgba: Uint8Array, };

/**
 * The models in the present cycle.
 */
export type Hardware = { pipeline: Pipeline | null, caches: Array<Cache>, predictor: Predictor | null,
/**
 * Whether `encodings` has anything to say on this machine.
 */
hasFields: boolean, };

export type Highlight = { from: number, to: number,
/**
 * Styled as `.tok-KIND`.
 */
kind: string, };

export type Instruction = { address: string, encoding: string, text: string, };

export type Listing = { block: number,
/**
 * The block's lines with their addresses and bytes, as the page first had them.
 */
html: string,
/**
 * Their places are offsets into the block's text.
 */
diagnostics: Array<Diagnostic>, };

export type MachineInfo = { name: string,
/**
 * Of a new source file, without the dot.
 */
extension: string,
/**
 * With nothing loaded, if it has cards in place of a console.
 */
cardMachine: CardMachine | null, canHaveModels: boolean, };

export type MemoryPage = { rows: Array<MemoryRow>,
/**
 * Where the page before it starts, and the one after it.
 */
neighbours: [number, number], };

export type MemoryRow = {
/**
 * The cells that its items take up together.
 */
size: number, address: number, label: string | null, items: Array<string>, };

export type MemoryView = { address: number,
/**
 * Null where the machine has no memory.
 */
bytes: Array<number | null>, };

/**
 * A model that the project's machine can have.
 */
export type ModelOffer = { key: string, title: string,
/**
 * Its setting, and what that would be by `asmlab.toml` or a book's fence alone.
 */
text: string, inherited: string | null, error: string | null, presets: Array<string>,
/**
 * None while it is off, or its text cannot be read.
 */
words: Array<ModelWord>, };

export type ModelWord = { key: string, label: string, value: string,
/**
 * A number has none.
 */
choices: Array<string>, };

export type Move = "runBack" | "backOver" | "back" | "into" | "over" | "out" | "continue";

export type Occupant = { address: string, line: SourceLine | null, text: string, work: Work,
/**
 * The registers at the upper and the lower port of the register file, and those that it writes.
 */
reads: [string | null, string | null], writes: Array<string>, hasImmediate: boolean, };

export type Opened = { text: string, encoding: string, isText: boolean, };

export type PackedFrame = { columns: number, rows: number, cellWidth: number, cellHeight: number,
/**
 * So many cells in a row, and their colour as `0xRRGGBB`.
 */
runs: Array<[number, number]>, };

export type PageName = {
/**
 * The Markdown's path within the book.
 */
source: string,
/**
 * The page's path within the site.
 */
html: string, };

export type Palette = { ground: string, wall: string, pill: string, fruit: string, lambdaMan: string, ghosts: Array<string>, frightened: string, eyes: string, };

export type Pane = { title: string, lines: Array<string>, };

export type Pipeline = { tally: Tally, cycle: number, hasForwarding: boolean, decidesIn: Stage,
/**
 * From IF to WB.
 */
stages: Array<StageView>,
/**
 * The paths that are in use.
 */
forwards: Array<Forward>,
/**
 * The first and the last cycle of each column of the diagram. A long pause has only one.
 */
columns: Array<[number, number]>, rows: Array<DiagramRow>, };

export type Place = { file: string, from: number, to: number, };

export type Point = { number: number, isFromComment: boolean, spec: PointSpec, };

/**
 * Each is named after the command that sets it.
 */
export type PointKind = "break" | "tbreak" | "assertion" | "log" | "watch" | "rwatch" | "awatch";

/**
 * All that makes a point again in another run.
 */
export type PointSpec = { kind: PointKind,
/**
 * Where it is, or what it watches.
 */
name: string, line: SourceLine | null,
/**
 * Of one that has no line.
 */
address: number | null, condition: string | null,
/**
 * What a log point shows.
 */
text: string, isEnabled: boolean, };

export type Prediction = { line: SourceLine | null, address: string, text: string, entry: number | null, wasGuessedTaken: boolean, isTaken: boolean, };

export type Predictor = { tally: Tally,
/**
 * Whether each of the latest branches was taken, the oldest first.
 */
history: Array<boolean>, last: Prediction | null,
/**
 * Whether that branch is decided now.
 */
isLit: boolean, entryCount: number,
/**
 * A part of the table, which holds the entry of the latest branch.
 */
entries: Array<PredictorEntry>, };

export type PredictorEntry = { index: number, saysTaken: boolean, state: string, };

export type Program = "WholeBook" | { "Named": [number, string] } | { "Standalone": [number, number] };

/**
 * The first file is assembled with those that it needs, unless an `asmlab.toml` lists others. All can be included, and are the guest's files.
 */
export type Project = { machine: string, files: Array<SourceFile>,
/**
 * The settings of the models by their keys. They overrule those in the files, as flags do.
 */
models?: { [key in string]: string },
/**
 * The other settings, likewise. A list has spaces between its items.
 */
settings?: { [key in string]: string }, };

/**
 * `value` is as the machine's manual writes it, and `meaning` a decimal number, a float or a label.
 */
export type Register = { name: string,
/**
 * The register whose flags it spells out, if it is no register itself.
 */
flagsOf: string | null, value: string, meaning: string,
/**
 * In hexadecimal, in decimal, as a float and as a character.
 */
texts: [string, string, string, string], bits: number, hasChanged: boolean, };

export type Reply = { kind: ReplyKind, text: string, };

export type ReplyKind = "text" | "error" | "moving" | "screenshot" | "quit";

/**
 * A game at one moment, with what has happened since the scene before.
 */
export type Scene = {
/**
 * The ticks played. At the end it is one more, as the contest counts.
 */
ticks: number, score: number, lives: number, pills: number,
/**
 * The ticks until the ghosts' fright ends.
 */
frightLeft: number, hasFruit: boolean, outcome: "win" | "lose" | "timeout" | null,
/**
 * As in a map's file. Null if it has not changed.
 */
map: string | null, lambdaMan: Actor, ghosts: Array<Actor>, printed: string,
/**
 * Those of Lambda-Man's program, the first at each place.
 */
failures: Array<Diagnostic>,
/**
 * In the whole game.
 */
failedCalls: number, };

/**
 * A setting that the project's machine can have.
 */
export type SettingOffer = { key: string, label: string, example: string,
/**
 * A text has none, and a switch only `true`.
 */
choices: Array<string>, };

export type SettingOffers = { offers: Array<SettingOffer>,
/**
 * Why the settings cannot be used as they are.
 */
error: string | null,
/**
 * The files that are linked, in order.
 */
linked: Array<string>, };

export type Severity = "error" | "warning";

/**
 * What happened in one short stretch of a run.
 */
export type Slice = {
/**
 * For a terminal that turns a line feed into CR LF, with the echo of typed text. The worker fills it in.
 */
output: Uint8Array,
/**
 * The screen, if it has changed.
 */
frame: Frame | null,
/**
 * The run has gone back to before it had a screen.
 */
hasLostScreen: boolean,
/**
 * The output takes the place of all that came before.
 */
isRewound: boolean,
/**
 * The debugger is replaying the past to find a moment.
 */
isSeeking: boolean,
/**
 * How much of that is done, from 0 to 1, if that is known.
 */
progress: number | null,
/**
 * What came after this moment has been dropped.
 */
hasForgotten: boolean,
/**
 * The guest looks for keys.
 */
readsKeys: boolean,
/**
 * The settings of a screen for a picture that the guest has drawn with none.
 */
likelyScreen: string | null,
/**
 * How long to wait before the next slice, so that the guest keeps to the clock.
 */
waitMs: number,
/**
 * Nothing more happens until `type` or `deal` is called.
 */
needsInput: boolean,
/**
 * The guest has read the mouse, so the right button and touches are its own.
 */
readsMouse: boolean,
/**
 * Why the machine would not take the next card, which it still needs.
 */
refusal: string | null,
/**
 * Mistakes that the guest made and went on from.
 */
warnings: Array<Diagnostic>,
/**
 * The texts of log points.
 */
notes: Array<string>,
/**
 * The answer to `debug`.
 */
reply: Reply | null,
/**
 * Null while the request is under way.
 */
stop: Stop | null, ending: Ending | null, };

export type Snapshot = { steps: number, cycles: number | null,
/**
 * The earliest moment that is kept, this one and the latest, in steps.
 */
moments: [number, number, number], registers: Array<Register>,
/**
 * The statement that runs next, its address and what it was assembled to.
 */
next: SourceLine | null, pc: string, instructions: Array<Instruction>,
/**
 * The call stack, from the inside out.
 */
frames: Array<StackFrame>,
/**
 * What the machine has besides registers and memory.
 */
panes: Array<Pane>,
/**
 * Each expression, and its value.
 */
displays: Array<[string, string]>, points: Array<Point>, addressDigits: number,
/**
 * The base in which addresses and bytes are written.
 */
radix: number, hasMemory: boolean, cardMachine: CardMachine | null, };

export type SourceFile = { name: string, text: string,
/**
 * The one that it was opened in, unless that is UTF-8. Its strings and its download have it too.
 */
encoding?: string,
/**
 * The contents in Base64, of a file that is no text. Its `text` is empty.
 */
bytes?: string,
/**
 * Its lines end with CR LF outside the editor.
 */
crlf?: boolean,
/**
 * It is linked even if nothing needs it.
 */
linked?: boolean, };

export type SourceLine = { file: string, line: number, };

export type StackFrame = { name: string, place: string, line: SourceLine | null, };

export type Stage = "IF" | "ID" | "EX" | "MEM" | "WB";

export type StageState = "empty" | "bubble" | "working" | "held" | "discarded";

export type StageView = { stage: Stage, state: StageState, occupant: Occupant | null,
/**
 * Why it waits, will be thrown away, or is a bubble.
 */
reason: string | null, };

export type Started = {
/**
 * Null if the program has errors.
 */
session: number | null, diagnostics: Array<Diagnostic>, };

/**
 * Why a request is over.
 */
export type Stop = {
/**
 * It has done as it was asked, or was paused.
 */
isAsked: boolean,
/**
 * The reason in a line, unless it goes without saying.
 */
summary: string | null, };

/**
 * What lies on a card machine's table before a run.
 */
export type Table = {
/**
 * Null stands for a blank one.
 */
cells: Array<string | null>,
/**
 * One on each line.
 */
cards: string, };

/**
 * What one model has counted.
 */
export type Tally = {
/**
 * That of its setting.
 */
key: string, title: string, description: string,
/**
 * Each number with what it counts.
 */
figures: Array<[string, string]>,
/**
 * A whole in its parts, of which the first is the good one.
 */
shares: Array<[number, string]>, };

/**
 * A case of a test in a spec, counted from 1.
 */
export type TestCase = { spec: string, name: string, number: number, };

export type TestResult = {
/**
 * The first that failed, or else the first.
 */
case: TestCase, hasPassed: boolean, message: string, details: string, line: SourceLine | null, };

export type TestResults = {
/**
 * Why no test could be run.
 */
problem: string | null, tests: Array<TestResult>, };

export type Work = "load" | "store" | "branch" | "jump" | "other";

/**
 * The blocks of a book, with all that they include.
 */
export type Workbook = { blocks: Array<Block>, pages: Array<PageName>, };

export interface Calls {
  highlight(request: { machine: string; text: string; }): Array<Highlight>;
  help(request: { machine: string; text: string; line: number; }): Array<ExplainedWord>;
  /** Works on the request for a few milliseconds at most. Without one, it begins to run at full speed. */
  advance(request: { session: number; }): Slice;
  /** Ends the request, which may take further calls of `advance`. */
  pause(request: { session: number; }): Slice;
  /** Presses keys, given as a terminal sends them. False in the past. */
  type(request: { session: number; keys: string; }): boolean;
  /** A key that is held also types, as it does again each time that it repeats. */
  control(request: { session: number; control: Control; }): boolean;
  close(request: { session: number; }): null;
  listings(request: { workbook: Workbook; page: number; }): Array<Listing>;
  table(request: { workbook: Workbook; block: number; }): Table | null;
  startBlock(request: { workbook: Workbook; block: number; }): Started;
  /** A block's whole program, with what it needs to be run from that block. */
  detachBlock(request: { workbook: Workbook; block: number; }): Project;
  /** A block's result so far, as the HTML that the page first had, but for the screen. */
  result(request: { session: number; }): string;
  machines(request: { }): Array<MachineInfo>;
  /** `texts` has the examples' files by their paths, which the WebAssembly does not hold. */
  examples(request: { texts: { [key in string]: string }; }): Array<Example>;
  /** Decodes a file. A byte order mark overrules `encoding`. */
  open(request: { name: string; bytes: string; encoding: string; }): Opened;
  choose(request: { files: Array<SourceFile>; }): Choice;
  settings(request: { project: Project; }): SettingOffers;
  complete(request: { project: Project; file: string; offset: number; }): Completions | null;
  definition(request: { project: Project; file: string; offset: number; }): Place | null;
  test(request: { project: Project; spec: string; }): TestResults;
  /** The path and the size of each file that the guest has written. */
  written(request: { session: number; }): Array<[string, number]>;
  /** The contents of one, in Base64. */
  writtenFile(request: { session: number; path: string; }): string;
  check(request: { project: Project; }): Array<Diagnostic>;
  /** The words of a line, as the language server explains them. */
  explain(request: { project: Project; line: SourceLine; }): Array<ExplainedWord>;
  /** With `checks`, the run looks out for beginners' mistakes. */
  start(request: { project: Project; checks: boolean; test: TestCase | null; }): Started;
  /** Executes one instruction. */
  step(request: { session: number; }): Slice;
  /** Asks something of the debugger, and gives the first slice of any motion that begins. */
  debug(request: { session: number; action: Action; }): Slice;
  /** Replaces the input pile. As many of its cards as have been read are passed over. */
  deal(request: { session: number; cards: Array<string>; }): null;
  /** Takes back an ending that is `resumable`. */
  resume(request: { session: number; }): null;
  /** Chooses the cell that runs next. */
  moveBug(request: { session: number; cell: number; }): null;
  inspect(request: { session: number; }): Snapshot;
  /** `at` is an expression, or empty for the program's data. Null if it has no value. */
  memory(request: { session: number; at: string; length: number; }): MemoryView | null;
  /** `format` is what follows `x` in a command. */
  rows(request: { session: number; at: string; format: string; }): MemoryPage;
  assembled(request: { session: number; }): Array<AssembledLine>;
  models(request: { project: Project; }): Array<ModelOffer>;
  /** Null if no model watches the run. */
  hardware(request: { session: number; }): Hardware | null;
  figures(request: { session: number; }): Figures | null;
  /** The bit fields of the instructions at the cursor and in the pipeline. */
  encodings(request: { session: number; cursor: SourceLine | null; }): Array<Encoding>;
  contest(request: { texts: { [key in string]: string }; }): Contest;
  /** Gives the map's text. */
  generateMaze(request: { width: number; height: number; seed: number; }): string;
  /** Runs the player's `main`, which the contest allows to take long. `close` ends the session. */
  startGame(request: { project: Project; steered: boolean; }): Started;
  /** Plays towards a tick for a few milliseconds, or else through Lambda-Man's next move. */
  play(request: { session: number; until: number | null; }): Scene;
  /** Lambda-Man turns that way at the first opening. */
  steer(request: { session: number; direction: number; }): null;
}
