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
  await playground.command("break eat");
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

test("a click sets a breakpoint, which follows its line through an edit @main", async ({
  playground,
  page,
}) => {
  const next = page.locator(".cm-next-line");
  await playground.visitProgram("riscv32", ...SQUARES);
  await playground.clickLineNumber(8);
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
  await playground.clickLineNumber(9);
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
  await expect(playground.status).toHaveText("Paused: check: t0 is used, but was never set");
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
  await playground.clickLineNumber(8);
  await playground.press("Run");
  await expect(points).toContainText("main.s:8");
  await playground.command("disable 1");
  await expect(page.locator("#debug-log")).toContainText("switched off");
  await playground.command("log 8 here {2 + 3}");
  await expect(points).toContainText("log");
  await playground.command("log 8 only {a0}");
  await playground.command("condition 3 a0 == 2");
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

test("a breakpoint on the first instruction stops a run, once", async ({ playground }) => {
  await playground.visitProgram("riscv32", ...SQUARES);
  await playground.clickLineNumber(1);
  await playground.press("Run");
  await expect(playground.status).toHaveText("Paused: breakpoint 1");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 0");
});

test("points keep their numbers, conditions and lines through edits and a new name", async ({
  playground,
  page,
}) => {
  const [points, log] = [
    page.getByRole("list", { name: "Points" }).getByRole("listitem"),
    page.locator("#debug-log"),
  ];
  await playground.visitProgram("riscv32", ...SQUARES);
  for (const line of [7, 4]) await playground.clickLineNumber(line);
  for (const line of ["break 8 if a0 == 2", "log 5 left {s0}", "display s0 + 10"])
    await playground.command(line);
  await expect(log).toContainText("s0 + 10 = 10");
  await playground.editor.press("ControlOrMeta+Home");
  await page.keyboard.type("# One.\n");
  await playground.press("Delete point 1");
  await expect(points).toHaveText([
    /^2 break at main.s:5/,
    /^3 break at main.s:9 if a0 == 2/,
    /^4 log at main.s:6/,
  ]);
  await playground.press("Delete point 2");

  await playground.press("File options");
  await page.getByLabel("File name").fill("other.s");
  await playground.press("Rename");
  await expect(playground.status).toHaveText("Ready");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Paused: breakpoint 3");
  await expect(log).toContainText("left 2");
  await expect(page.getByRole("list", { name: "Displays" })).toHaveText("s0 + 10 = 12 (0xc)");
  for (const _ of ["line", "comment"]) await playground.editor.press("ControlOrMeta+z");
  await expect(playground.editor).not.toContainText("# One.");

  await playground.command("watch s0");
  await expect(points).toHaveCount(3);
  await playground.chooseExample("hello");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 0");
  await expect(points).toHaveCount(0);
});

test("a step over a read gives the keys to the console, where shortcuts still work", async ({
  playground,
  page,
}) => {
  await playground.visitProgram("riscv32", "li a7, 5", "ecall", "nop", "nop");
  await playground.editor.press("F7");
  await expect(page.locator(".cm-next-line")).toHaveText("ecall");
  await page.keyboard.press("F7");
  await expect(page.getByRole("textbox", { name: "Console" })).toBeFocused();
  await page.keyboard.type("42\n");
  await expect(playground.register("a0")).toHaveText("0000002a");
  const download = page.waitForEvent("download");
  await page.keyboard.press("ControlOrMeta+s");
  expect((await download).suggestedFilename()).toBe("main.s");
});

test("the keys for stepping work while the screen has the focus", async ({ playground, page }) => {
  await playground.visit();
  await playground.press("Debug");
  await playground.command("break steer");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Paused: breakpoint 1");
  await playground.screen.focus();
  await page.keyboard.press("F7");
  await expect(page.locator(".cm-next-line")).toContainText("a1, down");
  await page.keyboard.press("F8");
  await expect(page.locator(".cm-next-line")).toContainText("steer:");
});

test("with Debug off, checks and dots are away, and they come back with it", async ({ playground, page }) => {
  await playground.visitProgram("riscv32", "nop", "addi a0, t0, 1", "nop", "nop");
  await playground.clickLineNumber(4);
  await page.getByLabel("Checks").check();
  await playground.press("Debug");
  await expect(page.locator(".cm-breakpoint").first()).toHaveCSS("background-image", "none");
  await playground.press("Reset");
  await playground.press("Debug");
  await playground.press("Run");
  await expect(playground.status).toContainText("Paused: check");
});

test("a fault is listed only until it is mended", async ({ playground }) => {
  await playground.visitProgram("riscv32", "li t0, 1", "lw a0, 0(t0)", "li a7, 10", "ecall");
  await playground.press("Debug");
  await playground.press("Run");
  await expect(playground.problems).toContainText("main.s:2");
  await playground.command("set t0 = sp");
  await expect(playground.problems).toBeHidden();
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 0");
});

test("the first step back after a long run says how far it has got", async ({ playground, page }) => {
  await playground.visitProgram(
    "riscv32",
    "li t0, 20000000",
    "on: addi t0, t0, -1",
    "bnez t0, on",
    "li a7, 10",
    "ecall",
  );
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 0");
  const said = page.waitForFunction(() =>
    /Replaying the run: \d+%/.test(document.querySelector("#status")?.textContent ?? ""),
  );
  await page.keyboard.press("Shift+F6");
  await said;
});
