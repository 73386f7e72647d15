// What the pictures take from the manual, and where they go.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { ASMLAB, test, WEB } from "../support.ts";

const DOCS = join(WEB, "../docs");
/** A block that the reader saves, by the rule in docs/testing.md. */
const SAVED_BLOCK = /\bas\s`(?<name>[^`\s]+)`:\n\n(?<fence>`{3,}).*\n(?<text>[^]*?\n)\k<fence>\n/g;

/** The reader's folder for the present picture. */
export function folder(): string {
  const path = test.info().outputPath("work");
  mkdirSync(path, { recursive: true });
  return path;
}

/** Saves a tutorial's files in that folder. A file that the tutorial corrects has two versions. */
export function saveFilesOf(tutorial: string, version: "first" | "last" = "last"): void {
  const blocks = [...readFileSync(join(DOCS, `tutorial-${tutorial}.md`), "utf8").matchAll(SAVED_BLOCK)];
  for (const { groups: { name = "", text = "" } = {} } of version === "last" ? blocks : blocks.toReversed()) {
    mkdirSync(dirname(join(folder(), name)), { recursive: true });
    writeFileSync(join(folder(), name), text);
  }
}

export function asmlab(...args: string[]): void {
  execFileSync(ASMLAB, args, { cwd: folder(), stdio: "pipe" });
}

export async function savePicture(name: string, subject: Page | Locator): Promise<void> {
  const input = await subject.screenshot({ animations: "disabled" });
  // With a palette the file is a third of the size.
  const smaller = execFileSync("pngquant", ["--nofs", "--speed", "1", "-"], { input });
  writeFileSync(join(DOCS, "pictures", `${name}.png`), smaller);
}
