import { AxeBuilder } from "@axe-core/playwright";
import { filesOf, PLAYGROUND_FOLDER, test } from "./playground-page.ts";
import { expect } from "./support.ts";

test("the first visit shows snake, which runs from a sub-path @main", async ({ playground, serveFolder }) => {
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

test("a key on the screen steers snake away from its food @main", async ({ playground, page }) => {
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

  for (const [width, height] of [
    [360, 740],
    [740, 360],
  ] as const) {
    test(`at ${width} by ${height}, the board, the score and the status are all in view`, async ({
      playground,
      page,
    }) => {
      await page.setViewportSize({ width, height });
      await playground.visit();
      await playground.press("Run");
      await expect(playground.status).toHaveText("Exited with status 0");
      const [header, footer] = await Promise.all(
        ["header", "footer"].map((it) => page.locator(it).boundingBox()),
      );
      for (const part of [
        playground.screen,
        playground.console.getByText("Game over"),
        page.getByRole("button", { name: "Down" }),
      ]) {
        const { y = NaN, height: own = NaN } = (await part.boundingBox()) ?? {};
        expect(y).toBeGreaterThanOrEqual((header?.y ?? NaN) + (header?.height ?? NaN));
        expect(y + own).toBeLessThanOrEqual(footer?.y ?? NaN);
      }
      expect(await playground.status.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    });
  }

  test("a stop at a breakpoint shows its line", async ({ playground, page }) => {
    await playground.visitProgram("riscv32", "nop", "nop", "ecall");
    await playground.clickLineNumber(2);
    await playground.press("Run");
    await expect(page.locator(".cm-next-line")).toBeInViewport();
  });
});

test("asmlab playground serves a game of Wordle @main", async ({ playground, page, serveWithAsmlab }) => {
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

test("a step marks the next line, and the registers and bytes that changed @main", async ({
  playground,
  page,
}) => {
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

test("a held key does not delay the next, and arrows steer snake", async ({ playground, page }) => {
  await playground.visit();
  await playground.press("Debug");
  await playground.command("break turn");
  await playground.screen.focus();
  for (let repeat = 0; repeat < 10; repeat++) await page.keyboard.down("s");
  await page.keyboard.press("ArrowLeft");
  await playground.press("Run");
  await expect(playground.register("t1")).toHaveText("00000073");
  await playground.press("Run");
  await expect(playground.register("t1")).toHaveText("00000061");
});

test("Ctrl-Enter gives the keys to a program that looks for them", async ({ playground, page }) => {
  await playground.visit();
  await playground.chooseExample("wordle");
  await playground.editor.press("ControlOrMeta+Enter");
  await expect(page.getByRole("textbox", { name: "Console" })).toBeFocused();
});

test("a long line stays whole when the screen appears beside it", async ({ playground }) => {
  const print = `start lea text,a1\n move.b #14,d0\n trap #15\n move.b #5,d0\n trap #15\n move.b #82,d0\n trap #15\n simhalt`;
  await playground.visitProgram("m68k", print, `text dc.b '${"word ".repeat(14)}last',0`, " end start");
  await playground.press("Run");
  await expect(playground.console).toContainText("last");
  await playground.page.keyboard.press("x");
  await expect(playground.screen).toBeVisible();
  await playground.page.setViewportSize({ width: 1100, height: 860 });
  await expect(playground.console.locator("> div").nth(1)).not.toHaveText("");
  await expect(playground.console).toContainText(/l\s*a\s*s\s*t/);
});

test("registers and memory have formats, in which changes are marked and pages follow on", async ({
  playground,
  page,
}) => {
  const [place, rows] = [page.getByLabel("Go to a label"), page.locator("#memory .address")];
  await page.setViewportSize({ width: 1280, height: 720 });
  await playground.visitProgram(
    "riscv32",
    ".data\n.word 1, 2\n.text\nli t0, 0x10010000\nli a0, 65\nli a1, -2\nli a2, 0x3fc00000\nsw a1, 4(t0)\n" +
      "nop\n".repeat(40),
  );
  await playground.clickLineNumber(8);
  await playground.press("Run");
  for (const [label, name, text] of [
    ["decimal", "a1", "-2"],
    ["float", "a2", "1.5"],
    ["character", "a0", "'A'"],
  ] as const) {
    await page.getByLabel("Show registers as").selectOption({ label });
    await expect(playground.register(name)).toHaveText(text);
  }
  await place.fill("10010000");
  await place.press("Enter");
  await page.getByLabel("Format").selectOption({ label: "decimal" });
  await playground.press("Step");
  await expect(page.locator("#memory mark")).toHaveText(["-2"]);
  await expect(page.getByLabel("Higher addresses")).toBeInViewport({ ratio: 1 });
  await place.fill("400000");
  await place.press("Enter");
  await page.getByLabel("Format").selectOption({ label: "code" });
  await expect(rows.last()).toHaveText("0040003c");
  await playground.press("Higher addresses");
  await expect(rows.first()).toHaveText("00400040");
  await playground.press("Lower addresses");
  await expect(rows.first()).toHaveText("00400000");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe finds no fault in the ${colorScheme} theme`, async ({ playground, page }) => {
    const faults = async () => {
      const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
      return violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target, any }) => `${id}: ${target} ${any[0]?.message}`),
      );
    };
    const files = filesOf({
      "p.s": "# @screen\nmain: li a0, 1\nlw a0, (a0)\necall",
      "p.test.toml": "version = 1\n[[test]]\noutput = 'x'",
    });
    await page.emulateMedia({ colorScheme });
    await playground.visitProject({ machine: "riscv32", files });
    for (const name of ["Debug", "Run", "Run tests"]) await playground.press(name);
    await expect(page.locator(".test-failed")).toBeVisible();
    expect(await faults()).toEqual([]);
    for (const name of ["Settings", "Models", "Examples", "Files", "Share"]) {
      await playground.press(name);
      await expect(page.getByRole("dialog")).toBeVisible();
      expect(await faults()).toEqual([]);
      await page.keyboard.press("Escape");
    }
  });
}
