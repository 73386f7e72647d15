// The page that `asmlab grade` writes about a class.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ASMLAB, expect, test } from "./support.ts";

const SPEC = `version = 1
title = "Twice"
machine = "riscv32"
[[test]]
name = "doubles"
points = 4
partial = true
input = "{n}"
output = "{twice}"
columns = ["n", "twice"]
rows = [[2, 4], [3, 6]]
`;

/** Each student's code differs by a constant, but for the two who copied. A tenth of them square the number. */
function program(student: number): string {
  const own = student === 999 ? 1 : student;
  return `# <b>${student}</b>\nby${student}: li t0, ${own}\nli a7, 5\necall\n${student % 10 ? "add" : "mul"} a0, a0, a0\nli a7, 1\necall\n`;
}

test("the overview of a thousand students works from a file", async ({ page }, { outputDir }) => {
  mkdirSync(join(outputDir, "class"), { recursive: true });
  writeFileSync(join(outputDir, "twice.test.toml"), SPEC);
  for (let student = 1; student <= 1000; student++) {
    writeFileSync(join(outputDir, `class/${student % 2 ? "S" : "s"}tudent${student}.s`), program(student));
  }
  execFileSync(ASMLAB, ["grade", "twice.test.toml", "class"], { cwd: outputDir });
  await page.goto(pathToFileURL(join(outputDir, "grades/index.html")).href);

  const rows = page.locator("#students tr[id]");
  await expect(rows).toHaveCount(1000);
  await expect(rows.nth(8)).toContainText("Student9");
  await expect(rows.nth(9)).toContainText("student10");
  await expect(rows.nth(9).locator(".partial")).toHaveText("2/4");
  await expect(page.locator("#students .twin")).toHaveCount(2);
  await expect(rows.nth(998).locator(".twin")).toBeVisible();

  const alike = page.locator("details", { hasText: "100 students" });
  await alike.locator("summary").click();
  await alike.getByRole("link", { name: "student500", exact: true }).click();
  const work = page.locator(".work:visible");
  await expect(work).toBeInViewport();
  await expect(work).toContainText("should be `6`");
  await expect(work).toContainText("# <b>500</b>");
  await work.getByRole("link", { name: "Feedback" }).click();
  await expect(page.locator("body")).toContainText("2 of 4 points");
});
