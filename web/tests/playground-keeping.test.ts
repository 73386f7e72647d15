import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { fragmentOf, Playground, PLAYGROUND_FILE, PLAYGROUND_FOLDER, test } from "./playground-page.ts";
import { accepted, ASMLAB, expect, fillStorage } from "./support.ts";

const TWO_PROJECTS = String.raw`{"version":1,
  "current":{"machine":"z80","files":[{"name":"now.z80","text":"; kept\n halt\n"}]},
  "earlier":[{"machine":"riscv32","files":[{"name":"then.s","text":"# put aside\nnop\n"}],"at":1700000000000}]}`;

const stored = (page: Page) => page.evaluate(() => localStorage.getItem("asmlab.playground"));

const named = (name: string, text = `; ${name}\n halt\n`) => ({ machine: "z80", files: [{ name, text }] });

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

test("newer or unreadable work is overwritten only on request", async ({ playground, page }) => {
  await playground.visit();
  page.on("dialog", (question) => question.accept());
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

test("the readable projects in damaged work outlast its overwriting", async ({ playground, page }) => {
  await playground.visit();
  await reloadWith(page, TWO_PROJECTS.replace('"earlier":[', '"earlier":[{"machine":7},'));
  await expect(playground.editor).toContainText("; kept");
  await playground.typeAtStart("; mine\n");
  await page.reload();
  await expect(playground.editor).toContainText("; mine");
  await playground.press("Overwrite it");
  await expect(playground.notices).toBeEmpty();
  expect(await stored(page)).toMatch(/; mine.*# put aside/);
});

test("no number of links evicts a project", async ({ playground, page }) => {
  await playground.visit();
  await playground.typeAtStart("# mine\n");
  for (let count = 1; count <= 25; count++) await playground.visitProject(named(`link-${count}.z80`));
  // The first release leaves alone what has a version above 1, and would cut this list to 20.
  expect(JSON.parse((await stored(page)) ?? "").version).toBeGreaterThan(1);
  await page.reload();
  await playground.press("Earlier work");
  await expect(page.getByRole("dialog").getByRole("listitem")).toHaveCount(25);
  await page.getByRole("dialog").getByText("snake.s").click();
  await expect(playground.editor).toContainText("# mine");
});

test("work that storage has no room for is not replaced, and outlasts a reload", async ({
  playground,
  page,
}) => {
  await playground.visitProject(named("spare.z80", `;${" room".repeat(100)}`));
  await playground.visitProject(named("mine.z80"));
  await fillStorage(page);
  await playground.typeAtStart(`; ${"more ".repeat(20)}\n`);
  await expect(playground.notices).toContainText("changes are not kept");

  const link = fragmentOf(named("link.z80"));
  for (const replace of [() => playground.chooseExample("hello"), () => page.goto(PLAYGROUND_FILE + link)]) {
    await replace();
    await expect(page.getByRole("dialog")).toContainText("mine.z80 is not kept");
    await playground.press("Stay with it");
  }
  const [question] = await Promise.all([accepted(page), page.reload()]);
  expect(question).toBe("beforeunload");
  await expect(playground.editor).toContainText("; more more");

  await playground.press("Earlier work");
  await Promise.all([accepted(page), playground.press("Delete spare.z80")]);
  await expect(playground.notices).toBeEmpty();
  expect(await stored(page)).toContain("; more more");
});

test("a project that does not fit leaves the stored one whole", async ({ playground, page }) => {
  await playground.visitProject(named("mine.z80"));
  await fillStorage(page);
  await playground.visitProject(named("large.z80"));
  await expect(playground.notices).toContainText("changes are not kept");
  await Promise.all([accepted(page), page.reload()]);
  await expect(playground.tabs).toHaveText(["large.z80"]);
  await playground.press("Earlier work");
  await expect(page.getByRole("dialog").getByRole("listitem")).toContainText(["mine.z80"]);
});

test("with storage switched off, work is given up only on request", async ({ playground, page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(globalThis, name, {
        get() {
          throw new DOMException("Access is denied", "SecurityError");
        },
      });
    }
  });
  await playground.visit();
  await playground.typeAtStart("# mine\n");
  await playground.chooseExample("wordle");
  const [download] = await Promise.all([page.waitForEvent("download"), playground.press("Save its files")]);
  expect(readFileSync(await download.path(), "utf8")).toMatch(/^# mine\n/);
  await playground.press("Discard it and go on");
  await expect(playground.tabs).toContainText(["wordle.asm"]);
  await expect(playground.notices).toBeEmpty();
});

test("the last key before a tab is closed is kept", async ({ playground, page, context, serveFolder }) => {
  const url = await serveFolder(PLAYGROUND_FOLDER);
  await playground.visit(url);
  await playground.editor.pressSequentially("#last");
  await page.close();
  const next = new Playground(await context.newPage());
  await next.page.goto(url);
  await expect(next.editor).toContainText("#last");
});

test("a dialog does not act on a project that a link has replaced", async ({ playground, page }) => {
  await playground.visitProject(named("mine.z80"));
  await playground.press("File options");
  await playground.visitProject(named("link.z80"));
  await expect(page.getByRole("dialog")).toHaveCount(0);
});

test("going back gives what another tab has made of the project", async ({
  playground,
  context,
  serveFolder,
}) => {
  const url = await serveFolder(PLAYGROUND_FOLDER);
  await playground.visit(url);
  await reloadWith(playground.page, TWO_PROJECTS);
  await expect(playground.editor).toContainText("; kept");
  const other = new Playground(await context.newPage());
  await other.visit(url + fragmentOf(named("link.z80")));
  await expect(other.notices).toContainText("now.z80, as you had it");
  await expect.poll(() => stored(playground.page)).toContain("link.z80");
  await playground.typeAtStart("; later\n");
  await expect.poll(() => stored(other.page)).toContain("; later");
  await other.press("Go back to it");
  await expect(other.editor).toContainText("; later");
  await other.press("Earlier work");
  await expect(other.page.getByRole("dialog").getByRole("listitem")).toContainText(["link.z80", "then.s"]);
});

test("a tab with an outdated copy goes back to the latest", async ({ playground, context, serveFolder }) => {
  const url = await serveFolder(PLAYGROUND_FOLDER);
  await playground.visit(url);
  await reloadWith(playground.page, TWO_PROJECTS);
  const other = new Playground(await context.newPage());
  await other.visit(url);
  await playground.typeAtStart("; later\n");
  await expect.poll(() => stored(other.page)).toContain("; later");
  await other.chooseExample("hello");
  await other.press("Go back to it");
  await expect(other.editor).toContainText("; later");
});

test("a project outlasts another tab that writes over it", async ({ playground, context, serveFolder }) => {
  const url = await serveFolder(PLAYGROUND_FOLDER);
  await playground.visit(url + fragmentOf(named("mine.z80", " halt ; first")));
  await expect(playground.editor).toContainText("; first");
  const other = new Playground(await context.newPage());
  await other.visit(url);
  await other.editor.fill("; second");
  await expect.poll(() => stored(other.page)).toMatch(/"current".*; second.*"earlier".*; first/);
});

test("two tabs that type at once each find their own work again", async ({
  playground,
  context,
  serveFolder,
}) => {
  const url = await serveFolder(PLAYGROUND_FOLDER);
  const tabs = [playground, new Playground(await context.newPage())];
  for (const tab of tabs) await tab.visit(url);
  const texts = ["#aaaaaaaaaaaaaaaaaaaa.", "#bbbbbbbbbbbbbbbbbbbb."] as const;
  await Promise.all(tabs.map((tab, index) => tab.editor.pressSequentially(texts[index] ?? "")));
  for (const [index, tab] of tabs.entries()) {
    for (const text of texts) await expect.poll(() => stored(tab.page)).toContain(text);
    await tab.page.reload();
    await expect(tab.editor).toContainText(texts[index] ?? "");
  }
});

const startAt = (url: string) =>
  promisify(execFile)(ASMLAB, ["playground", "--port", new URL(url).port], { timeout: 20_000 });

test("a busy port is never traded for one whose storage lacks the work", async ({
  serveWithAsmlab,
  serveFolder,
}) => {
  const running = await serveWithAsmlab("playground", "--port", "0");
  expect(await startAt(running)).toMatchObject({
    stdout: `${running}\n`,
    stderr: expect.stringContaining("running already"),
  });
  await expect(startAt(await serveFolder(PLAYGROUND_FOLDER))).rejects.toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("--port"),
  });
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

test("a link opens, and leaves a way back", async ({ playground, page }) => {
  await playground.visit();
  await playground.typeAtStart("# mine\n");
  await playground.visitProject(named("link.z80"));
  await expect(page).toHaveURL(PLAYGROUND_FILE);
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
    [fragmentOf(named("link.z80")).slice(0, -9), "damaged"],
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
