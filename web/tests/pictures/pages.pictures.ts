// The pages that asmlab writes: a book, and the overview of a class.

import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { open, press } from "../book-page.ts";
import { expect, test } from "../support.ts";
import { asmlab, folder, saveFilesOf, savePicture } from "./manual.ts";

test.use({ viewport: { width: 1100, height: 760 } });

test("book-page and book-exercise", async ({ page }) => {
  saveFilesOf("author");
  asmlab("book", "build", "article/index.md", "-o", "first");
  await open(page, join(folder(), "first"));
  await savePicture("book-page", page);

  asmlab("book", "build", "article", "-o", "site");
  await open(page, join(folder(), "site"), "practice.html");
  const exercise = page.locator("figure.exercise");
  await press(exercise, "Edit");
  await exercise.getByRole("textbox").press("ControlOrMeta+Home");
  for (const key of ["ArrowDown", "End", "Enter"]) await page.keyboard.press(key);
  await page.keyboard.insertText("add     a,a");
  await press(exercise, "Run");
  await expect(exercise.locator(".verdict")).toContainText("Solved");
  await page.setViewportSize({ width: 1100, height: 520 });
  await savePicture("book-exercise", page);
});

test("grades-overview and grades-student", async ({ page }) => {
  saveFilesOf("teacher");
  copyFileSync(join(folder(), "solution.s"), join(folder(), "class/ada.s"));
  asmlab("grade", "sum.test.toml", "class");
  await open(page, join(folder(), "grades"));
  await savePicture("grades-overview", page.locator("html"));
  await page.locator("#students").getByRole("link", { name: "ben" }).click();
  await savePicture("grades-student", page.locator(".work:visible"));
});
