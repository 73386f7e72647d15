import type { Page } from "@playwright/test";
import { fragmentOf, Playground, PLAYGROUND_FILE, PLAYGROUND_FOLDER, test } from "./playground-page.ts";
import { expect } from "./support.ts";

// People have these in their bookmarks and their browsers. Never change them: add new ones beside them.
const VERSION_1_LINK =
  "#v1=eJyrVspNTM7IzEtVslKqsjBQ0lFKy8xJLVayiq5WykvMBQlnZOpBZEpSK0qUrJSsFdyLDu85PD81Jk8hMy85pzQlVSEGpCozLzlGKSZPISMxpyQmT6lWB9mIzLxkhBEKOSkKiTrmRjF5CvmlJQoahpo6iSAdsbUARysuZA";
const VERSION_1_STORED = String.raw`{"version":1,
  "current":{"machine":"z80","files":[{"name":"now.z80","text":"; kept\n halt\n"}]},
  "earlier":[{"machine":"riscv32","files":[{"name":"then.s","text":"# put aside\nnop\n"}],"at":1700000000000}]}`;

const stored = (page: Page) => page.evaluate(() => localStorage.getItem("asmlab.playground"));

async function reloadWith(page: Page, value: string): Promise<void> {
  await page.evaluate((text) => localStorage.setItem("asmlab.playground", text), value);
  await page.reload();
}

test("work outlasts a reload, and the choice of an example", async ({ playground, page }) => {
  await playground.visit();
  await playground.typeAtStart("# mine\n");
  await page.reload();
  await expect(playground.editor).toContainText("# mine");

  await playground.chooseExample("hello");
  await playground.chooseExample("wordle");
  await page.reload();
  await playground.press("Earlier work");
  // An example that was not edited is not worth keeping.
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(1);
  await page.getByRole("dialog").getByText("snake.s").click();
  await expect(playground.editor).toContainText("# mine");
});

test("work stored in version 1 is read", async ({ playground, page }) => {
  await playground.visit();
  await reloadWith(page, VERSION_1_STORED);
  await expect(playground.editor).toContainText("; kept");
  expect(JSON.parse((await stored(page)) ?? "")).toEqual(JSON.parse(VERSION_1_STORED));
  await playground.press("Earlier work");
  await page.getByRole("dialog").getByText("then.s").click();
  await expect(playground.editor).toContainText("# put aside");
});

test("newer or unreadable work is overwritten only on request", async ({ playground, page }) => {
  await playground.visit();
  for (const [value, message] of [
    ['{"version":2,"anything":true}', "newer asmlab"],
    ['{"version":1,"curr', "cannot be read"],
  ] as const) {
    await reloadWith(page, value);
    await expect(playground.notices).toContainText(message);
    await playground.typeAtStart("# mine\n");
    expect(await stored(page)).toBe(value);
  }
  await playground.press("Overwrite it");
  expect(await stored(page)).toContain("# mine");
});

test("full storage is reported", async ({ playground, page }) => {
  await playground.visit();
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler ${size}`, "x".repeat(size));
      } catch {
        // A smaller piece may fit.
      }
    }
  });
  await playground.typeAtStart(`# ${"more ".repeat(20)}\n`);
  await expect(playground.notices).toContainText("changes are not kept");
});

test("two browser tabs do not lose each other's work", async ({ playground, context, serveFolder }) => {
  const url = await serveFolder(PLAYGROUND_FOLDER);
  const other = new Playground(await context.newPage());
  await playground.visit(url);
  await other.visit(url);
  await other.typeAtStart("# theirs\n");
  await expect.poll(() => stored(playground.page)).toContain("# theirs");
  await playground.typeAtStart("# ours\n");
  expect(await stored(playground.page)).toMatch(/"current".*# ours.*"earlier".*# theirs/);
});

test("a version 1 link opens, and leaves a way back", async ({ playground, page }) => {
  await playground.visit();
  await playground.typeAtStart("# mine\n");
  await page.goto(PLAYGROUND_FILE + VERSION_1_LINK);
  await expect(playground.editor).toContainText("; Grüße");
  await expect(page).toHaveURL(PLAYGROUND_FILE);
  await playground.press("Run");
  await expect(playground.console).toHaveText("H");
  await playground.press("Go back to it");
  await expect(playground.editor).toContainText("# mine");
});

test("a shared link brings every file to a browser that has none", async ({ playground, page }) => {
  await playground.visit();
  await playground.chooseExample("wordle");
  await playground.typeAtStart("; für dich 🎁\n");
  await playground.press("Share");
  const link = await page.getByLabel("Link").inputValue();
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await playground.visit(link);
  await expect(playground.editor).toContainText("; für dich 🎁");
  await expect(playground.tabs).toContainText(["wordle.asm", "words.inc"]);
});

test("a bad link says what is wrong, and changes nothing", async ({ playground, page }) => {
  const huge = { machine: "z80", files: [{ name: "a", text: " ".repeat(20 << 20) }] };
  await playground.visit();
  for (const [fragment, message] of [
    [VERSION_1_LINK.slice(0, -9), "damaged"],
    ["#v1=!!!", "damaged"],
    [fragmentOf({ machine: "z80", files: [] }), "damaged"],
    [fragmentOf(huge), "too large"],
    ["#v2=anything", "newer asmlab"],
  ]) {
    await page.goto(PLAYGROUND_FILE + fragment);
    await expect(playground.notices).toContainText(`${message}`);
    await playground.press("Dismiss");
  }
  await expect(playground.tabs).toHaveText(["snake.s"]);
});

test("a link for an unknown machine still shows its text", async ({ playground }) => {
  await playground.visitProgram("abacus", "slide 3");
  await expect(playground.editor).toHaveText("slide 3");
  await expect(playground.problems).toContainText("abacus");
});
