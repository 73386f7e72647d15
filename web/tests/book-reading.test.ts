import { AxeBuilder } from "@axe-core/playwright";
import { blockWith, build, open, openPage, press, rewrite, run, writeBook } from "./book-page.ts";
import { accepted, expect, test } from "./support.ts";

const fence = (info: string, lines: string) => `\`\`\`${info}\n${lines.replaceAll("|", "\n")}\n\`\`\`\n\n`;
const LESSONS = {
  "1.md":
    "# One\n\n" +
    fence("z80", "letter: ld a,'a'|ret") +
    fence("z80 exercise expect=B", "halt") +
    fence("z80 solution", "ld a,66|out (1),a|halt"),
  "2.md":
    "# Two\n\n## Printing\n\nA zebra prints $x^2$.\n\n> [!TIP]\n> Look.\n\n" +
    fence("z80 expect=a", "call letter|out (1),a|halt") +
    fence("mips run", "nop"),
};

test("edits and solved exercises are kept across pages, until the book is reset @main", async ({
  page,
  serveFolder,
}) => {
  await page.goto((await serveFolder(build(writeBook(LESSONS)))) + "1.html");
  const exercise = page.locator("figure.exercise");
  await expect(page.getByText("z80 · solution")).toBeHidden();
  await rewrite(blockWith(page, "letter:"), "letter: ld a,'z'\nret");
  await rewrite(exercise, "ld a,'B'\nout (1),a\nhalt");
  await press(exercise, "Run");
  await expect(exercise).toHaveClass(/solved/);

  await page.getByRole("link", { name: "Next" }).click();
  const user = blockWith(page, "call letter");
  await expect(user.locator(".result")).toHaveClass(/stale/);
  await run(user);
  await expect(user.locator(".output")).toHaveText("z");

  await page.getByRole("link", { name: "Previous" }).click();
  await expect(exercise.locator(".verdict")).toContainText("Solved");
  await expect(exercise.locator(".listing")).toContainText("'B'");
  await Promise.all([accepted(page), page.waitForEvent("load"), page.getByText("Reset the book").click()]);
  await expect(exercise.locator(".verdict")).toContainText("Not solved");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("an error that was left on another page is linked to", async ({ page, serveFolder }) => {
  await page.goto((await serveFolder(build(writeBook(LESSONS)))) + "1.html");
  await rewrite(page.locator("figure.exercise"), "mul a,2");
  await page.getByRole("link", { name: "Next" }).click();
  const user = blockWith(page, "call letter");
  await press(user, "Run");
  await expect(user.locator(".problem")).toContainText("`mul`");
  await user.getByRole("link", { name: "your edit on 1.html" }).click();
  await expect(page).toHaveURL(/\/1\.html#L8-0$/);
  await expect(page.locator("#L8-0")).toContainText("mul a,2");
});

test("kept work of version 1 opens, even where its block has moved, and newer work is left alone", async ({
  page,
  serveFolder,
}) => {
  const url = await serveFolder(build(writeBook(LESSONS)));
  const key = `asmlab.book ${new URL(url).pathname}`;
  const store = async (version: number) => {
    const blocks = [
      {
        page: "old.md",
        original: "letter: ld a,'a'\nret\n",
        twin: 0,
        work: { text: "letter: ret ; mine\n" },
      },
    ];
    const json = JSON.stringify({ version, blocks });
    await page.evaluate(([name = "", text = ""]) => localStorage.setItem(name, text), [key, json]);
    await page.reload();
    return json;
  };
  await page.goto(url + "1.html");
  await store(1);
  await expect(blockWith(page, "letter:")).toContainText("; mine");
  const newer = await store(2);
  await rewrite(blockWith(page, "letter:"), "letter: ret");
  await expect(blockWith(page, "letter:")).toHaveClass(/unkept/);
  expect(await page.evaluate((name) => localStorage.getItem(name), key)).toBe(newer);
});

test("search and the theme work from a file, and a printed page is light and has no tools @main", async ({
  page,
  browserName,
}) => {
  await open(page, build(writeBook(LESSONS)), "1.html");
  await page.getByRole("searchbox").fill("ZEBRA prin");
  await page.getByRole("link", { name: "Two › Printing" }).click();
  await expect(page.locator(":target")).toHaveText("Printing");
  await page.getByRole("searchbox").fill("ld a,66");
  await expect(page.getByText("Nothing found.")).toBeVisible();
  await page.getByRole("button", { name: "Dark theme" }).click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("color", "rgb(221, 227, 238)");
  if (browserName !== "chromium") return;
  await page.emulateMedia({ media: "print" });
  await expect(page.locator("body")).toHaveCSS("color", "rgb(28, 34, 48)");
  await expect(page.getByRole("button").or(page.getByRole("navigation"))).toHaveCount(0);
});

test("on a phone the contents are folded, and axe finds no fault", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open(page, build(writeBook(LESSONS)), "2.html");
  const link = page.getByRole("navigation", { name: "Contents" }).getByRole("link", { name: "One" });
  await expect(link).toBeHidden();
  await page.getByText("Contents").click();
  await expect(link).toBeVisible();
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.target}`)).toEqual([]);
});

test("a block that runs off its end stops there, in the page and in the debugger", async ({ page }) => {
  await openPage(page, fence("riscv run", "li a0, 4|li a7, 1|ecall") + fence("riscv", "ecall"));
  const block = blockWith(page, "li a0");
  await rewrite(block, "li a0, 5\nli a7, 1\necall");
  await press(block, "Run");
  await expect(block.locator(".output")).toHaveText("5");
  await expect(block.locator(".ending")).toContainText("ran off the end of its block");
  const [debugged] = await Promise.all([page.waitForEvent("popup"), press(block, "Debug")]);
  await expect(debugged.locator(".cm-next-line")).toBeVisible();
  await debugged.getByRole("button", { name: "Run", exact: true }).click();
  await expect(debugged.locator("#status")).toContainText("ran off the end");
});

test("the CARDIAC's cards and cells can be changed, are kept, and go along to the debugger", async ({
  page,
}) => {
  await openPage(
    page,
    fence('cardiac input="5\\n"', "inp a|cla a|add b|sto a|out a|hrs 0|a: data 0|b: data -12"),
  );
  const block = page.locator("figure.run");
  await press(block, "Cards");
  await expect(block.getByLabel("Cell 10")).toHaveValue("-012");
  await block.getByRole("textbox", { name: "Cards" }).fill("20\n9");
  await block.getByLabel("Cell 10").fill("100");
  await page.reload();
  await press(block, "Run");
  await expect(block.locator(".output")).toHaveText("120");
  await expect(block.locator(".input")).toHaveText("20\n9");
  await expect(block.locator(".unread")).toHaveText("9");

  const [debugged] = await Promise.all([page.waitForEvent("popup"), press(block, "Debug")]);
  const cell = debugged.locator('[data-cell="10"]');
  await expect(cell).toHaveText("100");
  await expect(debugged.locator("#input-cards")).toHaveValue("20\n9");
  await debugged.locator("#input-cards").fill("30");
  await cell.click();
  await debugged.keyboard.type("-7\n");
  await expect(cell).toHaveText("-007");
  await debugged.getByRole("button", { name: "Run", exact: true }).click();
  await expect(debugged.locator("#output-cards")).toHaveText("023");
});
