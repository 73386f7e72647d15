import { PLAYGROUND_FOLDER, test } from "./playground-page.ts";
import { expect } from "./support.ts";

test("the first visit shows snake, which runs from a sub-path", async ({ playground, serveFolder }) => {
  await playground.visit(await serveFolder(PLAYGROUND_FOLDER));
  await expect(playground.tabs).toHaveText(["snake.s"]);
  await playground.press("Run");
  await expect(playground.screen).toBeFocused();
  await expect(playground.console).toContainText("Game over. Score: 1");
  await expect(playground.status).toHaveText("Exited with status 0");
  const corner = await playground.screen.evaluate((canvas: HTMLCanvasElement) =>
    Array.from(canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data ?? []),
  );
  expect(corner).toEqual([0x60, 0, 0, 255]);
});

test("a key on the screen steers snake away from its food", async ({ playground, page }) => {
  await playground.visit();
  // The key waits in a paused machine, so the test does not race the snake.
  await playground.press("Step");
  await playground.screen.click();
  await page.keyboard.press("w");
  await playground.press("Run");
  await expect(playground.console).toContainText("Game over. Score: 0");
  await expect(playground.register("s1")).toHaveText("ffffffff");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("the page fits, and the keypad steers snake", async ({ playground, page }) => {
    await playground.visit();
    await playground.press("Step");
    await page.getByRole("button", { name: "w", exact: true }).tap();
    await playground.press("Run");
    await expect(playground.register("s1")).toHaveText("ffffffff");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});

test("asmlab playground serves a game of Wordle", async ({ playground, page, serveWithAsmlab }) => {
  await playground.visit(await serveWithAsmlab("playground", "--port", "0"));
  await playground.chooseExample("wordle");
  await expect(playground.tabs).toContainText(["wordle.asm", "words.inc"]);
  await playground.press("Run");
  await expect(playground.console).toContainText("Press C for colour");
  await page.keyboard.type("c");
  // None of these is a word, so none can win.
  for (const [index, guess] of ["aeiou", "bcdfg", "hjklm", "npqrs", "tvwxy", "zzzzz"].entries()) {
    await expect(playground.console).toContainText(`Guess ${index + 1}:`);
    await page.keyboard.type(`${guess}\n`);
  }
  await expect(playground.console).toContainText(/Out of tries\. The word was [A-Z]{5}/);
  await expect(playground.console.locator(".xterm-bg-7").first()).toBeVisible();
  await page.keyboard.type("n\n");
  await expect(playground.status).toHaveText("Exited with status 0");
});

test("Stop and Reset answer in an endless loop", async ({ playground, page }) => {
  await playground.visitProgram("z80", "again: inc hl", " jr again");
  await playground.press("Run");
  await expect(page.locator("#counts")).toHaveText(/,\d{3} steps · [\d,]+ cycles/);
  await playground.press("Stop");
  await expect(playground.status).toHaveText("Paused");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Running");
  await playground.press("Reset");
  await expect(playground.status).toHaveText("Ready");
  await expect(page.locator("#counts")).toHaveText("0 steps · 0 cycles");
});

test("Stop answers in a flood of output, and Reset clears it", async ({ playground }) => {
  await playground.visitProgram(
    "riscv32",
    '.data\nline: .asciz "again and again\\n"\n.text',
    "la a0, line\nli a7, 4\nmore: ecall\nj more",
  );
  await playground.press("Run");
  await expect(playground.console).toContainText("again and again");
  await playground.press("Stop");
  await expect(playground.status).toHaveText("Paused");
  await playground.press("Reset");
  await expect(playground.console).toHaveText("");
});

test("a step marks the next line, and the registers and bytes that changed", async ({ playground, page }) => {
  await playground.visitProgram("z80", " ld a,42", " ld (cell),a", " halt", "other: db 1", "cell: db 7");
  await playground.press("Step");
  await expect(playground.register("a").locator("mark")).toHaveText("2a");
  await expect(page.locator(".cm-next-line")).toHaveText("ld (cell),a");

  await page.keyboard.press("F10");
  await expect(page.locator("#memory mark")).toHaveText(["2a"]);
  await expect(playground.register("a").locator("mark")).toHaveCount(0);

  const place = page.getByLabel("Go to a label");
  await place.fill("cell");
  await place.press("Enter");
  await expect(page.locator("#memory > div").first()).toHaveText(/^0007 2a/);
  await expect(page.locator("#memory mark")).toHaveText(["2a"]);
  await place.fill("nowhere");
  await place.press("Enter");
  await expect(page.locator("#memory")).toContainText("is not a label");

  await playground.press("Step");
  await expect(playground.status).toHaveText("Halted");
  await expect(page.locator(".cm-next-line")).toHaveCount(0);
});

test("a step that needs input waits for it, and then pauses", async ({ playground, page }) => {
  await playground.visitProgram("riscv32", "li a7, 5", "ecall", "nop", "nop");
  await playground.press("Step");
  await playground.press("Step");
  await expect(playground.status).toHaveText("Waiting for input");
  await page.getByRole("textbox", { name: "Console" }).pressSequentially("255\n");
  await expect(playground.register("a0")).toHaveText("000000ff");
  await expect(playground.status).toHaveText("Paused");
  await expect(page.locator("#counts")).toHaveText("2 steps");
});

test("a fault is shown at its line", async ({ playground, page }) => {
  await playground.visitProgram("riscv32", "nop", "lw a0, 0(zero)");
  await playground.press("Run");
  await expect(playground.status).toContainText("Fault");
  await expect(playground.problems).toContainText("main.s:2");
  await expect(page.locator(".cm-line").nth(1).locator(".cm-lintRange-error").first()).toBeVisible();
});

test("after an edit, Run starts the new program in place of the old", async ({ playground }) => {
  await playground.visitProgram("z80", "again: jr again");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Running");
  await playground.typeAtStart(" halt\n");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Halted");
});

test("the registers are up to date at each wait for input", async ({ playground, page }) => {
  await playground.visitProgram("riscv32", "li a7, 5", "ecall", "mv s0, a0", "ecall", "mv s1, a0", "ecall");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Waiting for input");
  await page.keyboard.type("1\n2\n");
  await expect(playground.register("s1")).toHaveText("00000002");
});
