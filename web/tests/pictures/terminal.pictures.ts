import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { asmlab, folder, saveFilesOf } from "./manual.ts";
import { FRAME_MS, ROUTE } from "./snake.ts";
import { test } from "./terminal.ts";

test("debugger", async ({ terminal }) => {
  saveFilesOf("student", "first");
  terminal.start(124, 29, "debug", "squares.s");
  await terminal.shows("(asmlab)");
  await terminal.enter("input 3", "\n3 ");
  await terminal.enter("break 11", "breakpoint 1 at");
  await terminal.enter("continue", "step 28");
  await terminal.enter("print t0", "t0 = 2");
  await terminal.enter("who t0", "from 1 to 2");
  await terminal.enter("who t0", "from 8 to 1");
  await terminal.savePicture("debugger");
});

test("debugger-z80", async ({ terminal }) => {
  saveFilesOf("retro");
  terminal.start(120, 36, "debug", "greet.z80", "--", "Ada");
  await terminal.shows("(asmlab)");
  await terminal.enter("break next", "breakpoint 1 at");
  await terminal.enter("continue", "step 12");
  await terminal.enter("x/4c tail+1", "'A' 'D' 'A'");
  await terminal.enter("continue", "step 25");
  await terminal.enter("who e", "changes e");
  await terminal.savePicture("debugger-z80");
});

test("terminal-snake", async ({ terminal }) => {
  const keys = ROUTE.map((key, frame) => `${key}@${(frame + 0.5) * FRAME_MS}`);
  terminal.start(90, 34, "example", "snake", "--keys", keys.join(","));
  await terminal.shows("Score: 4");
  await terminal.savePicture("terminal-snake");
});

test("cpm-prompt", async ({ terminal }) => {
  saveFilesOf("retro");
  // The reader has no other file yet.
  for (const name of readdirSync(folder())) if (name !== "greet.z80") rmSync(join(folder(), name));
  asmlab("asm", "greet.z80", "-o", "greet.com", "--listing", "greet.lst");
  terminal.start(80, 7, "cpm");
  await terminal.shows("A>");
  await terminal.enter("dir", "LST");
  await terminal.enter("greet ada", "Hello ADA!\n\nA>");
  await terminal.savePicture("cpm-prompt");
});

test("terminal-wordle", async ({ terminal }) => {
  // The moment of the first key chooses the word.
  terminal.start(90, 18, "example", "wordle", "--keys", "c@100");
  await terminal.shows("Guess 1");
  for (const [index, word] of ["crane", "moist", "build"].entries())
    await terminal.enter(word, `Guess ${index + 2}`);
  await terminal.savePicture("terminal-wordle");
});
