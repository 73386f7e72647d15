import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { blockWith, build, open, openPage, press, rewrite, run, writePage } from "./book-page.ts";
import { accepted, expect, fillStorage, test, WEB } from "./support.ts";

const EXAMPLE = join(WEB, "../examples/book");
const ARTICLE = "1-rock-paper-scissors.html";

test("an edit to the article's table changes a later run, until it is reset", async ({
  page,
  serveFolder,
}) => {
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto((await serveFolder(build(EXAMPLE))) + ARTICLE);
  const guide = page.locator("figure.block").first();
  const partOne = blockWith(page, "part_one:");
  await expect(partOne.locator(".output")).toHaveText("15");
  expect(asked.filter((url) => url.includes("runtime"))).toEqual([]);

  // Paper beats rock for 8 points, and scissors lose to it for 3.
  await rewrite(guide, 'guide: db "A Y", "A Y", "A Y", "A Z", 0');
  await expect(partOne.locator(".result")).toHaveClass(/stale/);
  await expect(blockWith(page, "read_round:").locator(".address", { hasText: "100d" })).toBeVisible();
  await run(partOne);
  await expect(partOne.locator(".output")).toHaveText("27");
  await expect(partOne.locator(".verdict")).toHaveCount(0);
  expect(asked.flatMap((url) => /terminal|machine-.*/.exec(url) ?? [])).toEqual(["machine-z80.js"]);

  await press(guide, "Reset");
  await press(partOne, "Run");
  await expect(partOne.locator(".output")).toHaveText("15");
});

test.describe("without JavaScript", () => {
  test.use({ javaScriptEnabled: false });
  test("a page has its results and links, and no buttons", async ({ page }) => {
    await open(page, build(EXAMPLE));
    await page.getByRole("link", { name: "Next" }).click();
    await expect(blockWith(page, "part_two:").locator(".output")).toHaveText("12");
    await expect(page.getByRole("button")).toHaveCount(0);
    await blockWith(page, "part_one:").getByRole("link", { name: "tally" }).click();
    await expect(page.locator(":target")).toContainText("tally:  ld hl,0");
  });
});

test("the outside article prints 15 in 1402 T-states and 12 in 1651", async ({ page }) => {
  const folder = process.env.ASMLAB_CONFORMANCE ?? "";
  test.skip(!folder, "ASMLAB_CONFORMANCE does not name a folder of outside cases");
  await open(page, build(join(folder, "cases/literate/advent-day2.md")));
  await expect(page.locator("figure.run")).toHaveCount(2);
  for (const [index, [output, tStates]] of [
    ["15", "1402"],
    ["12", "1651"],
  ].entries()) {
    const block = page.locator("figure.run").nth(index);
    await block.locator(".result").evaluate((result) => result.replaceChildren());
    await run(block);
    await expect(block.locator(".output")).toHaveText(`${output}`);
    await expect(block.locator(".ending")).toContainText(`${tStates} T-states`);
  }
});

test("snake is steered in the lesson", async ({ page }) => {
  await open(page, build(EXAMPLE), "2-snake.html");
  const game = blockWith(page, "paint_body:");
  await expect(game.locator(".output")).toContainText("Game over. Score: 1");
  await run(game);
  await expect(game.getByRole("application")).toBeFocused();
  await page.keyboard.press("w");
  await expect(game.locator(".output")).toHaveText("Game over. Score: 0");
  await expect(game.getByRole("img")).toBeVisible();
  await expect(game.locator(".verdict")).toHaveCount(0);
});

test("an exercise says what is wrong until it is solved @main", async ({ page }) => {
  await openPage(
    page,
    '```z80 exercise\n; double B\nhalt\n```\n```testcase\n{"startingRegisters":{"b":21},"expectedRegisters":{"a":42}}\n```\n',
  );
  const exercise = page.locator("figure.exercise");
  await expect(exercise.locator(".verdict")).toContainText("a is 0, but should be 42");
  await rewrite(exercise, "ld a,b\nadd a,bb\nhalt");
  await expect(exercise.locator(".cm-lintRange-error")).toHaveText("bb");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(exercise.locator(".problem")).toContainText("page.md:3");
  await exercise.getByRole("textbox").fill("ld a,b\nadd a,b\nhalt");
  await press(exercise, "Run");
  await expect(exercise.locator(".verdict")).toContainText("Solved");
});

test("Stop and Reset answer in endless loops, and a block can ask for input", async ({ page }) => {
  const asks = "```riscv standalone input=20 play\nli a7, 5\necall\nadd a0, a0, a0\nli a7, 1\necall\n```\n";
  await openPage(page, "```z80 run\nhalt\n```\n" + asks);
  const block = page.locator("figure.run").first();
  await rewrite(block, "jr $");
  await press(block, "Run");
  await press(block, "Stop");
  await expect(block.locator(".ending")).toContainText("Stopped");
  await block.getByRole("textbox").fill("ld a,'x'\nmore: out (1),a\njr more");
  await press(block, "Run");
  await expect(block.locator(".console")).toContainText("xxxxxxxx");
  await press(block, "Reset");
  await expect(block.locator(".ending")).toHaveText("Halted after 1 instruction and 4 T-states.");
  await expect(block.locator(".listing")).toContainText("halt");

  const asking = page.locator("figure.run").last();
  await expect(asking.locator(".output")).toHaveText("40");
  await run(asking);
  await expect(asking.getByLabel("Console")).toBeFocused();
  await page.keyboard.type("12\n");
  await expect(asking.locator(".output")).toHaveText("12\n24");
});

const source = (text: string) =>
  `ld hl,text ; ${text}\nmore: ld a,(hl)\ninc hl\nout (1),a\nor a\njr nz,more\nhalt\ntext: db "${text}",0`;

test("markup in the prose, the source and the output stays text", async ({ page }) => {
  const markup = "</script></pre><img src=x onerror=alert(1)><b>bold</b>";
  await openPage(page, `<script>alert(2)</script>\n\n\`\`\`z80 run\n${source(markup)}\n\`\`\`\n`);
  const block = page.locator("figure.run");
  await expect(page.locator("main")).toContainText("<script>alert(2)</script>");
  await expect(block.locator(".output")).toHaveText(markup);
  await rewrite(block, source(`<i>${markup}`));
  await press(block, "Done");
  await press(block, "Run");
  await expect(block.locator(".output")).toHaveText(`<i>${markup}`);
  await expect(block.locator(".listing")).toContainText(`; <i>${markup}`);
  await expect(page.locator("main :is(img, b, i, script)")).toHaveCount(0);
});

const printing = (operand: string) => `\`\`\`z80 run\nld a,${operand}\nout (1),a\nhalt\n\`\`\`\n`;

test("a served page follows each save, through a mistake", async ({ page, serveWithAsmlab }) => {
  await page.goto(
    await serveWithAsmlab("book", "serve", join(writePage(printing("'a'")), "page.md"), "--port", "0"),
  );
  await expect(page.locator(".output")).toHaveText("a");
  writePage(printing("nowhere"));
  await expect(page.getByRole("alert")).toContainText("page.md:2");
  await expect(page.locator(".output")).toHaveText("a");
  writePage(printing("'z'"));
  await expect(page.locator(".output")).toHaveText("z");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an edit outlasts a reload, a Reset, and changes to the page", async ({ page, serveWithAsmlab }) => {
  await page.goto(await serveWithAsmlab("book", "serve", writePage(printing("'a'")), "--port", "0"));
  const block = page.locator("figure.run");
  await rewrite(block, "halt ; mine");
  writePage(`More prose.\n\n${printing("'a'")}`);
  await expect(page.locator("main")).toContainText("More prose.");
  await expect(block.locator(".listing")).toContainText("; mine");
  await press(block, "Reset");
  await expect(block.locator(".listing")).toContainText("'a'");
  await press(block, "Undo");
  await page.reload();
  await expect(block.locator(".listing")).toContainText("; mine");

  writePage(printing("'z'"));
  await expect(page.locator(".orphan")).toContainText("halt ; mine");
  await expect(block.locator(".listing")).toContainText("'z'");
  await press(page.locator(".orphan"), "Discard");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
});

test("a page asks before it is left with an edit that is not kept", async ({ page }) => {
  await openPage(page, printing("'a'"));
  await fillStorage(page);
  await rewrite(page.locator("figure.run"), "halt ; mine");
  const [question] = await Promise.all([accepted(page), page.reload()]);
  expect(question).toBe("beforeunload");
});

const writes = (descriptor: number) =>
  `.data\nm: .string "ok"\n.text\nli a0,${descriptor}\nla a1,m\nli a2,2\nli a7,64\necall\n`;

test("a site has no hidden solution, and standard error does not solve an exercise", async ({ page }) => {
  const fences = [
    "```riscv standalone exercise expect=ok\nnop\n",
    "```riscv solution hidden\n# HUSH\n" + writes(1),
  ];
  await openPage(page, fences.map((fence) => fence + "```\n").join(""));
  const exercise = page.locator("figure.exercise");
  await rewrite(exercise, writes(2));
  expect((await page.content()) + (await page.evaluate("JSON.stringify(asmlabWorkbook)"))).not.toContain(
    "HUSH",
  );
  await press(exercise, "Run");
  await expect(exercise.locator(".output")).toHaveText("ok");
  await expect(exercise.locator(".verdict")).toContainText("the output is missing");
  await exercise.getByRole("textbox").fill(writes(1));
  await press(exercise, "Run");
  await expect(exercise.locator(".verdict")).toContainText("Solved");
});

test("an include keeps its encoding when a block is run again", async ({ page }) => {
  const folder = writePage('```z80 run dump=text:4\nhalt\ntext: include "text.inc"\n```\n');
  // 你好，这是一个测试程序 in GBK.
  const text = Buffer.from("c4e3bac3a3acd5e2cac7d2bbb8f6b2e2cad4b3ccd0f2", "hex");
  writeFileSync(join(folder, "text.inc"), Buffer.concat([Buffer.from(' db "'), text, Buffer.from('"\n')]));
  await open(page, build(folder));
  const block = page.locator("figure.run");
  await block.locator(".result").evaluate((result) => result.replaceChildren());
  await run(block);
  await expect(block.locator(".dump")).toContainText("c4 e3 ba c3");
});

const lines = (middle: string) => `lw t0, 0(sp)\n${middle}\naddi t1, t0, 1\n`;

test("Debug takes a fence's models along to the playground", async ({ page, context }) => {
  await openPage(page, '```riscv32 diagram dcache="sets=2"\n' + lines("") + "```\n");
  const [playground] = await Promise.all([
    context.waitForEvent("page"),
    press(blockWith(page, "lw"), "Debug"),
  ]);
  await playground.getByRole("button", { name: "Next cycle" }).click();
  await expect(playground.getByRole("group", { name: "IF" })).toContainText("lw t0, 0(sp)");
  await expect(playground.getByRole("button", { name: "Data cache" })).toBeVisible();
});

test("a diagram and its figures are made again after an edit", async ({ page }) => {
  await openPage(page, "```riscv32 exercise diagram max_stalls=0\n" + lines("") + "```\n");
  const block = page.locator("figure.run");
  await expect(block.locator(".diagram")).toContainText("waits for t0, which line 2 loads");
  await expect(block.locator(".verdict")).toContainText("it has 1 stall, but may have 0");
  await rewrite(block, lines("li t2, 7"));
  await press(block, "Run");
  await expect(block.locator(".verdict")).toContainText("Solved");
  await expect(block.locator(".diagram .stage")).toHaveCount(15);
  await expect(block.locator(".figures")).toContainText("7 cycles for 3 instructions");
});

test("one click opens a block in the debugger, at that block", async ({ page }) => {
  await openPage(
    page,
    "```riscv32\ndouble: add a0, a0, a0\n ret\n```\n\n```riscv32 run\n li a0, 21\n jal double\n```\n",
  );
  const [debugPage] = await Promise.all([page.waitForEvent("popup"), press(blockWith(page, "21"), "Debug")]);
  await expect(debugPage.locator(".cm-next-line")).toHaveText("li a0, 21");
  for (const move of ["Over", "Over"])
    await debugPage.getByRole("button", { name: move, exact: true }).click();
  await expect(debugPage.locator('[data-register="a0"] dd')).toHaveText("0000002a");
});
