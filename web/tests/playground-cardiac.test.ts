import type { Page } from "@playwright/test";
import { type Playground, test } from "./playground-page.ts";
import { expect } from "./support.ts";

const input = (page: Page) => page.getByRole("textbox", { name: "Input cards" });
const output = (page: Page) => page.getByRole("list", { name: "Output cards" }).getByRole("listitem");
const accumulator = (page: Page) => page.getByRole("group", { name: "Accumulator" });
const cell = (page: Page, address: string) => page.locator(`[data-cell="${address}"]`);
const bug = (page: Page) => page.locator("#cells [aria-current]");

function visitListing(playground: Playground, ...cells: string[]): Promise<void> {
  const text = ["ADDRESS CONTENTS", ...cells].join("\n");
  return playground.visitProject({ machine: "cardiac", files: [{ name: "main.cardiac", text }] });
}

async function visitExample(playground: Playground, name: string): Promise<void> {
  await playground.visit();
  await playground.chooseExample(name);
  await expect(playground.tabs).toHaveText([`${name}.cardiac`]);
  await expect(playground.status).toHaveText("Ready");
}

test("a step moves the bug, reads one card, and marks what changed", async ({ playground, page }) => {
  await visitListing(playground, "10 050", "11 150", "12 250", "13 910");
  await expect(page.locator("[data-cell]")).toHaveCount(100);
  await expect(bug(page)).toHaveAttribute("data-cell", "10");
  await expect(cell(page, "50")).toHaveText("");
  await input(page).fill("-876\n5");

  await playground.press("Step");
  await expect(bug(page)).toHaveAttribute("data-cell", "11");
  await expect(page.locator("#cells mark")).toHaveText(["-876"]);
  await expect(page.locator("#input-count")).toHaveText("1 of 2 read");
  await expect(page.locator(".cm-next-line")).toHaveText("11 150");

  await page.keyboard.press("F10");
  await expect(accumulator(page)).toHaveText("-876");
  await page.keyboard.press("F10");
  await expect(accumulator(page).locator("mark")).toHaveText("-1752");
  await expect(page.locator("#cells mark")).toHaveCount(0);
});

test("Run resumes after a halt, Reset rewinds, and Clear erases", async ({ playground, page }) => {
  await visitExample(playground, "decoder");
  await input(page).fill("532\n999");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Halted");
  await input(page).fill("532\n120");
  await playground.press("Run");
  await expect(output(page)).toHaveText(["297", "099"]);

  await playground.press("Reset");
  await expect(page.locator("#input-count")).toHaveText("0 of 2 read");
  await expect(output(page)).toHaveCount(0);
  await expect(cell(page, "10")).toHaveText("080");

  await playground.press("Run");
  await expect(output(page)).toHaveText(["297"]);
  await playground.press("Clear");
  await expect(input(page)).toHaveValue("");
  await expect(output(page)).toHaveCount(0);
  await expect(accumulator(page)).toHaveText("000");
  await expect(page.locator("[data-cell]").filter({ hasText: /\d/ })).toHaveText(["001", "800"]);
  await playground.press("Reset");
  await expect(cell(page, "10")).toHaveText("080");
});

test("Nim can be won from the keyboard, a card at a time", async ({ playground, page }) => {
  await visitExample(playground, "nim");
  await page.keyboard.press("F8");
  await expect(playground.status).toHaveText("Waiting for a card");
  await expect(input(page)).toBeFocused();
  // Were a card read before its Enter, this would be a legal move.
  await page.keyboard.type("12\n");
  await expect(output(page)).toHaveText(["-001"]);
  await page.keyboard.type("1\n1\n1\n1\n");
  await expect(playground.status).toHaveText("Halted");
  await expect(output(page)).toHaveText("-001 012 003 009 008 003 005 004 003 001 000".split(" "));
});

test("the bug can be put on another cell, but not off the board", async ({ playground, page }) => {
  await visitListing(playground, "10 500", "11 500", "12 910", "20 530", "21 920", "30 042");
  const field = page.getByLabel("Bug", { exact: true });
  await field.fill("100");
  await field.press("Enter");
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await field.fill("20");
  await field.press("Enter");
  await expect(bug(page)).toHaveAttribute("data-cell", "20");
  await playground.press("Run");
  await expect(output(page)).toHaveText(["042"]);
});

test("a blank card stops the run, and one that is no number waits to be mended", async ({
  playground,
  page,
}) => {
  await visitListing(playground, "10 050", "11 550", "12 810");
  await input(page).fill("1\n\n2\n<i>3</i>");
  await playground.press("Run");
  await expect(playground.status).toContainText("blank");
  await expect(output(page)).toHaveText(["001"]);
  await playground.press("Run");
  await expect(playground.status).toContainText(/Card 4.*<i>3<\/i>/);
  await input(page).fill("1\n\n2\n3");
  await playground.press("Run");
  await expect(output(page)).toHaveText(["001", "002", "003"]);
});

test("a warning at run time is listed at its line", async ({ playground }) => {
  await visitListing(playground, "10 150", "11 910");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Halted");
  await expect(playground.problems).toContainText(/warning.*blank.*main\.cardiac:2/s);
});

test("Stop answers in a flood of cards, of which the latest are kept", async ({ playground, page }) => {
  await visitListing(playground, "10 500", "11 810");
  await playground.press("Run");
  await expect(page.locator("#output-count")).toContainText("the latest of");
  await playground.press("Stop");
  await expect(playground.status).toHaveText("Paused");
  await expect(page.locator("#output-cards li")).toHaveCount(1000);
});

test("another machine has its console back", async ({ playground, page }) => {
  await visitExample(playground, "decoder");
  await expect(page.locator("#console")).toBeHidden();
  await playground.chooseExample("hello");
  await expect(page.locator("#console")).toBeVisible();
  await expect(page.locator("#cells")).toBeHidden();
  await expect(page.getByRole("button", { name: "Clear" })).toBeHidden();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("the cells fit, and Run takes a card that was added", async ({ playground, page }) => {
    await visitExample(playground, "decoder");
    await playground.press("Run");
    await expect(playground.status).toHaveText("Waiting for a card");
    await input(page).fill("123");
    await playground.press("Run");
    await expect(output(page)).toHaveText(["-198"]);
    await expect(output(page)).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await cell(page, "82").evaluate((box) => box.scrollWidth <= box.clientWidth)).toBe(true);
  });
});
