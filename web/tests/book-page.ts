// A book as its author and its reader meet it.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Locator, Page } from "@playwright/test";
import { ASMLAB, expect, test } from "./support.ts";

export function build(book: string): string {
  const site = test.info().outputPath("site");
  execFileSync(ASMLAB, ["book", "build", book, "-o", site], { stdio: "pipe" });
  return site;
}

export function writeBook(files: Record<string, string>): string {
  const folder = test.info().outputPath("book");
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export const writePage = (markdown: string) => writeBook({ "page.md": markdown });

export const open = (page: Page, site: string, name = "index.html") =>
  page.goto(pathToFileURL(join(site, name)).href);
export const openPage = (page: Page, markdown: string) =>
  open(page, build(join(writePage(markdown), "page.md")));
export const blockWith = (page: Page, text: string) =>
  page.locator("figure.block", { hasText: text }).first();
export const press = (block: Locator, name: string) => block.getByRole("button", { name }).click();

/** Runs a block, and waits until what it shows is no longer the recorded result. */
export async function run(block: Locator): Promise<void> {
  await press(block, "Run");
  await expect(block.getByRole("button", { name: "Reset" })).toBeVisible();
}

export async function rewrite(block: Locator, text: string): Promise<void> {
  await press(block, "Edit");
  for (const key of ["ControlOrMeta+a", "Delete"]) await block.getByRole("textbox").press(key);
  await block.page().keyboard.insertText(text);
}
