import type { Page } from "@playwright/test";
import { type Playground, test } from "./playground-page.ts";
import { expect } from "./support.ts";

const SQUARES = [
  "main: li s0, 3",
  "again: mv a0, s0",
  "jal square",
  "addi s0, s0, -1",
  "bnez s0, again",
  "li a7, 10",
  "ecall",
  "square: mul a0, a0, a0",
  "ret",
];

async function command(page: Page, line: string): Promise<void> {
  await page.getByLabel("Debugger command").fill(line);
  await page.keyboard.press("Enter");
}

const clickLineNumber = (page: Page, line: number) =>
  page.locator(".cm-lineNumbers .cm-gutterElement:visible").getByText(String(line), { exact: true }).click();

const cell = ({ screen }: Playground, column: number, row: number) =>
  screen.evaluate(
    (canvas: HTMLCanvasElement, [x = 0, y = 0]) => {
      const size = canvas.width / 32;
      return Array.from(canvas.getContext("2d")?.getImageData(x * size, y * size, 1, 1).data ?? []);
    },
    [column, row],
  );

test("from snake's game over one runs back to the meal, and the screen goes back", async ({
  playground,
  page,
}) => {
  await playground.visit();
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 0");
  await expect(playground.console).toContainText("Game over");
  expect(await cell(playground, 20, 12)).toEqual([0x60, 0, 0, 255]);

  await playground.press("Debug");
  await command(page, "break eat");
  await playground.press("Run back");
  await expect(playground.status).toHaveText("Paused: breakpoint 1");
  await expect(page.locator(".cm-next-line")).toContainText("eat:");
  await expect(playground.console).toHaveText("");
  expect(await cell(playground, 20, 12)).toEqual([0xff, 0xc8, 0x30, 255]);
  expect(await cell(playground, 19, 12)).toEqual([0x30, 0xd0, 0x50, 255]);

  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 0");
  await expect(playground.console).toHaveText("Score: 1Game over. Score: 1");
});

test("a click sets a breakpoint, which follows its line through an edit", async ({ playground, page }) => {
  const next = page.locator(".cm-next-line");
  await playground.visitProgram("riscv32", ...SQUARES);
  await clickLineNumber(page, 8);
  await playground.press("Run");
  await expect(next).toHaveText("square: mul a0, a0, a0");
  await expect(page.getByRole("list", { name: "Call stack" })).toHaveText("square  main.s:8main  main.s:3");
  await playground.press("Out");
  await expect(playground.register("a0").locator("mark")).toHaveText("00000009");
  await playground.press("Back over");
  await expect(next).toHaveText("square: mul a0, a0, a0");

  await playground.typeAtStart("nop\n");
  await playground.press("Run");
  await expect(page.getByRole("list", { name: "Points" })).toContainText("main.s:9");
  await expect(next).toHaveText("square: mul a0, a0, a0");
  await clickLineNumber(page, 9);
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 0");
});

test("a register's name leads to its writer, its value can be set, and the timeline seeks", async ({
  playground,
  page,
}) => {
  await playground.visitProgram("riscv32", ...SQUARES);
  await playground.press("Debug");
  await expect(page.locator(".cm-line").nth(1)).toHaveAttribute("data-note", "add a0, zero, s0");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 0");
  await page.locator('[data-register="a0"] dt').click();
  await expect(playground.status).toContainText("main.s:8");
  await playground.register("a0").click();
  await page.keyboard.type("5\n");
  await playground.press("Into");
  await expect(playground.register("a0")).toHaveText("00000019");
  await page.getByLabel("Moment").fill("1");
  await expect(page.locator("#counts")).toHaveText("1 step");
});

test("with checks on, a finding stops the run and is listed", async ({ playground, page }) => {
  await playground.visitProgram("riscv32", "nop", "addi a0, t0, 1", "nop");
  await playground.press("Debug");
  await page.getByLabel("Checks").check();
  await playground.press("Run");
  await expect(playground.status).toHaveText("Paused: check: `t0` is used, but was never set");
  await expect(playground.problems).toContainText("main.s:2");
});

test("the CARDIAC's cells and cards go back", async ({ playground, page }) => {
  await playground.visitProgram("cardiac", "inp x", "out x", "hrs 0", "x: data 0");
  await page.getByLabel("Input cards").fill("42");
  await playground.press("Run");
  await expect(page.getByLabel("Output cards")).toHaveText("042");
  await playground.press("Debug");
  await playground.press("Run back");
  await expect(page.getByLabel("Output cards")).toHaveText("");
  await expect(page.locator("#cells")).not.toContainText("042");
});

test("a log point, and a point that is switched off, stay so after a reset", async ({ playground, page }) => {
  const points = page.getByRole("list", { name: "Points" });
  await playground.visitProgram("riscv32", ...SQUARES);
  await clickLineNumber(page, 8);
  await playground.press("Run");
  await expect(points).toContainText("main.s:8");
  await command(page, "disable 1");
  await expect(page.locator("#debug-log")).toContainText("switched off");
  await command(page, "log 8 here {2 + 3}");
  await expect(points).toContainText("log");
  await command(page, "log 8 only {a0}");
  await command(page, "condition 3 a0 == 2");
  await expect(points).toContainText("a0 == 2");
  await playground.press("Reset");
  await expect(playground.status).toHaveText("Ready");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 0");
  await expect(points).toContainText("main.s:8");
  await expect(page.locator("#debug-log")).toContainText("here 5");
  await expect(page.locator("#debug-log")).toContainText("only 2");
  await expect(page.locator("#debug-log")).not.toContainText("only 3");
});
