import { join } from "node:path";
import { test } from "../playground-page.ts";
import { expect } from "../support.ts";
import { asmlab, folder, saveFilesOf, savePicture } from "./manual.ts";
import { ROUTE } from "./snake.ts";

test("playground", async ({ playground, page, serveWithAsmlab }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await playground.visit(await serveWithAsmlab("playground", "--port", "0"));
  await page.getByLabel("Go to a label, register or address").fill("food");
  await page.keyboard.press("Enter");
  // The keys wait in the paused machine, and the snake takes one in each frame.
  await playground.press("Step");
  await playground.screen.click();
  for (const key of ROUTE) await page.keyboard.press(key);
  await playground.press("Run");
  await page.locator(".cm-line", { hasText: /^frame:/ }).evaluate((line) => {
    line.scrollIntoView();
    line.closest(".cm-scroller")?.scrollTo({ left: 0 });
  });
  await expect(playground.console).toContainText("Score: 12");
  // The snake is at its most winding when it reaches the cell in column 22 of row 16.
  await page.waitForFunction(
    (canvas) => {
      const [x, y] = [(22.5 * canvas.width) / 32, (16.5 * canvas.height) / 32];
      return canvas.getContext("2d")?.getImageData(x, y, 1, 1).data[1] === 0xd0;
    },
    await playground.screen.evaluateHandle((canvas: HTMLCanvasElement) => canvas),
  );
  await savePicture("playground", page);
});

test("playground-squares", async ({ playground, page, serveWithAsmlab }) => {
  saveFilesOf("student");
  await page.setViewportSize({ width: 1360, height: 830 });
  await playground.visit(await serveWithAsmlab("playground", join(folder(), "squares.s")));
  await expect(playground.tabs).toHaveText(["squares.s"]);
  await playground.press("Run");
  await expect(page.getByRole("textbox", { name: "Console" })).toBeFocused();
  await page.keyboard.type("3\n");
  await expect(playground.console).toContainText("14");
  await playground.press("Debug");
  for (let line = 0; line < 2; line++) await playground.press("Back");
  await expect(page.locator(".cm-next-line")).toContainText("li      a7, 10");
  await savePicture("playground-squares", page);
});

test("playground-cardiac", async ({ playground, page, serveWithAsmlab }) => {
  await playground.visit(await serveWithAsmlab("playground", "--port", "0"));
  await playground.chooseExample("nim");
  await page.getByRole("textbox", { name: "Input cards" }).fill("1\n3\n2");
  await playground.press("Run");
  await expect(page.getByRole("list", { name: "Output cards" }).getByRole("listitem")).toHaveCount(7);
  await page.getByRole("textbox", { name: "Input cards" }).fill("1\n3\n2\n2");
  for (const cell of ["45", "46"]) {
    await playground.press("Step");
    await expect(page.locator("#cells [aria-current]")).toHaveAttribute("data-cell", cell);
  }
  await savePicture("playground-cardiac", page);
});

test("playground-lambdaman", async ({ playground, page, serveWithAsmlab }) => {
  await playground.visit(await serveWithAsmlab("playground", "--port", "0"));
  await playground.chooseExample("Lambda-Man");
  await expect(playground.tabs.first()).toHaveText("champion.lisp");
  await expect(playground.status).toHaveText("Ready");
  const ticks = page.locator("#ticks");
  for (let move = 0; move < 32; move++) {
    const before = await ticks.innerText();
    await playground.press("Step");
    await expect(ticks).not.toHaveText(before);
  }
  await savePicture("playground-lambdaman", page);
});

test("playground-pipeline", async ({ playground, page, serveWithAsmlab }) => {
  asmlab("example", "reorder", "--copy", ".");
  await page.setViewportSize({ width: 1360, height: 860 });
  await playground.visit(await serveWithAsmlab("playground", join(folder(), "reorder-starter.s")));
  await expect(playground.tabs).toHaveText(["reorder-starter.s"]);
  await playground.press("Models");
  await page
    .getByRole("group", { name: "Pipeline", exact: true })
    .getByLabel("Preset")
    .selectOption("textbook");
  await playground.press("Apply");
  for (let cycle = 1; cycle <= 19; cycle++) {
    await playground.press("Next cycle");
    await expect(page.locator(".hw-cycle")).toHaveText(`Cycle ${cycle}`);
  }
  await savePicture("playground-pipeline", page);
});
