import { readFile } from "node:fs/promises";
import { filesOf, test } from "./playground-page.ts";
import { expect } from "./support.ts";

test("mistakes are listed as they are typed, and go when they are mended @main", async ({
  playground,
  page,
}) => {
  await playground.visitProgram("riscv32", "nop");
  await playground.typeAtStart("# 🐍 is two units long\naddj a0, a0, 1\n");
  await expect(playground.problems).toContainText("did you mean");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("addj");
  await playground.problems.getByRole("button", { name: "main.s:2" }).click();
  await page.keyboard.type("#");
  await expect(playground.problems).toBeHidden();
});

test("a mistake in an included file leads to its tab", async ({ playground, page }) => {
  const files = [
    { name: "main.z80", text: ' include "more.inc"\n' },
    { name: "more.inc", text: " nop\r\n nop\r\n jp nowhere\r\n" },
  ];
  await playground.visitProject({ machine: "z80", files });
  await playground.problems.getByRole("button", { name: "more.inc:3" }).click();
  await expect(page.getByRole("tab", { selected: true })).toHaveText("more.inc");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("nowhere");
});

test("an instruction is explained under the pointer, and by F1", async ({ playground, page }) => {
  await playground.visitProgram("riscv32", "start: addi a0, a0, 1", "ecall");
  await page.locator(".tok-instruction", { hasText: "ecall" }).hover();
  await expect(page.locator(".cm-help")).toContainText("system call");
  await page.mouse.move(0, 0);
  await expect(page.locator(".cm-help")).toBeHidden();
  await playground.editor.press("F1");
  await expect(page.locator(".cm-help")).toContainText("At 0x00400000");
  await page.keyboard.press("Escape");
  await page.locator(".tok-register").first().hover();
  await expect(page.locator(".cm-help dt")).toHaveText("a0 = x10");
  await page.mouse.move(0, 0);
  await expect(page.locator(".cm-help")).toBeHidden();
});

test("another machine checks and colours the same text anew", async ({ playground, page }) => {
  await playground.visitProgram("riscv32", " djnz $");
  await expect(playground.problems).toBeVisible();
  await page.getByLabel("Machine").selectOption("z80");
  await expect(playground.status).toHaveText("Ready");
  await expect(page.locator(".tok-instruction")).toHaveText("djnz");
});

test("the keyboard runs a program, and leaves the editor and the console", async ({ playground, page }) => {
  await playground.visitProgram("z80", "halt");
  await playground.editor.press("Tab");
  expect(await playground.editor.textContent()).toBe("        halt");
  await page.keyboard.press("Control+Enter");
  await expect(playground.status).toHaveText("Halted");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("textbox", { name: "Console" })).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.getByLabel("Show registers as")).toBeFocused();
});

test("markup in source, names, messages and output is only text", async ({ playground, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  const text = `.data\ntext: .asciz "${markup}"\n.text\nla a0, text\nli a7, 4\necall\n`;
  await playground.visitProject({ machine: "riscv32", files: [{ name: `${markup}.s`, text }] });
  await expect(playground.editor).toContainText(markup);
  await playground.press("Run");
  await expect(playground.console).toContainText(markup);
  await playground.typeAtStart(`.include "${markup}"\n`);
  await expect(playground.problems.locator("span")).toContainText(markup);
  await playground.chooseExample("snake");
  await expect(playground.notices).toContainText(markup);
  await playground.press("Earlier work");
  await expect(page.getByRole("dialog")).toContainText(markup);
  await expect(page.locator("img")).toHaveCount(0);
});

test("files are opened with the program first, and saved", async ({ playground, page }) => {
  await playground.visit();
  const chooser = page.waitForEvent("filechooser");
  await playground.press("Open");
  const program = ' include "a.inc"\n out (1),a\n halt\n';
  await (
    await chooser
  ).setFiles([
    { name: "a.inc", mimeType: "text/plain", buffer: Buffer.from(" ld a,'Z'\n") },
    { name: "b.z80", mimeType: "text/plain", buffer: Buffer.from(program.replaceAll("\n", "\r\n")) },
  ]);
  await expect(playground.tabs).toHaveText(["b.z80", "a.inc"]);
  await expect(page.getByLabel("Machine")).toHaveValue("z80");
  await playground.press("Run");
  await expect(playground.console).toHaveText("Z");

  await playground.typeAtStart("; é\n");
  const download = page.waitForEvent("download");
  await playground.press("Save");
  expect((await download).suggestedFilename()).toBe("b.z80");
  expect(await readFile(await (await download).path(), "utf8")).toBe(
    `; é\n${program}`.replaceAll("\n", "\r\n"),
  );
});

test("a dropped file is opened, unless it is too large", async ({ playground, page }) => {
  async function drop(name: string, text: string): Promise<void> {
    const dataTransfer = await page.evaluateHandle(
      (file) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([file.text], file.name));
        return transfer;
      },
      { name, text },
    );
    await playground.editor.dispatchEvent("drop", { dataTransfer });
  }
  await playground.visit();
  await drop("game.com", "x".repeat(3 << 20));
  await expect(playground.notices).toContainText("Cannot open game.com");
  await drop("dropped.z80", " halt");
  await expect(playground.tabs).toHaveText(["dropped.z80"]);
  await expect(playground.editor).toHaveText("halt");
});

test("files are added, renamed and removed, with a way back", async ({ playground, page }) => {
  await playground.visitProgram("z80", ' include "two.inc"');
  await playground.press("Add a file");
  await page.keyboard.type("one.inc\n");
  await playground.typeAtStart(" halt");
  await playground.press("File options");
  await page.getByLabel("File name").fill("main.s");
  await playground.press("Rename");
  await expect(page.locator("input:invalid")).toBeVisible();
  await page.getByLabel("File name").fill("two.inc");
  await playground.press("Rename");
  await expect(playground.status).toHaveText("Ready");

  await playground.press("File options");
  await playground.press("Remove");
  await expect(playground.tabs).toHaveText(["main.s"]);
  await playground.press("Go back to it");
  await playground.tabs.first().press("ArrowRight");
  await expect(playground.editor).toHaveText("halt");
});

test("the theme is switched, console included, and remembered", async ({ playground, page }) => {
  await playground.visit();
  await playground.press("Dark theme");
  await expect(playground.console).toHaveCSS("color", "rgb(221, 227, 238)");
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(14, 17, 24)");
});

test("a message has its second place, and its code without backticks", async ({ playground, page }) => {
  await playground.visitProgram("riscv32", "again: nop", "nop", "again: ecall");
  await expect(playground.problems.locator("span code").first()).toHaveText("again");
  await expect(playground.problems).not.toContainText("`");
  await playground.problems.getByRole("button", { name: "main.s:1" }).click();
  await page.keyboard.type("first_");
  await expect(playground.problems).toBeHidden();
});

test("names are completed, and lead to their definitions", async ({ playground, page }) => {
  const files = filesOf({ "main.s": "ecall\n", "lib.s": ".globl multiply\n\nmultiply: ret" });
  await playground.visitProject({ machine: "riscv32", files: files.map((it) => ({ ...it, linked: true })) });
  await playground.editor.press("ControlOrMeta+End");
  await page.keyboard.type("add");
  await expect(page.getByRole("option", { name: /^addi/ }).first()).toBeVisible();
  await page.keyboard.type(" a0, a0, a0\njal mult");
  await page.getByRole("option", { name: /^multiply/ }).click();
  await expect(playground.editor.locator(".cm-line")).toHaveText(["ecall", "add a0, a0, a0", "jal multiply"]);
  await page.keyboard.press("F12");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("lib.s");
  await page.keyboard.type("!");
  await expect(playground.editor).toContainText("!multiply: ret");
});

test("a new program is the first choice, and takes the keys", async ({ playground, page }) => {
  await playground.visit();
  await playground.press("Examples");
  await page.keyboard.press("Enter");
  await expect(playground.tabs).toHaveText(["main.s"]);
  await page.keyboard.type("# Sums the squares.");
  await page.getByRole("button", { name: "Share" }).dblclick();
  await expect(page.getByLabel("Link")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await playground.chooseExample("snake");
  await playground.press("Earlier work");
  await expect(page.getByRole("dialog")).toContainText("# Sums the squares.");
});

test("the Z80's pairs and flags are among its registers", async ({ playground, page }) => {
  await playground.visitProgram("z80", "ld hl,258\nxor a\nhalt");
  await playground.editor.press("Control+Enter");
  await expect(playground.status).toHaveText("Halted");
  await expect(page.locator('[data-register="hl"] dd')).toHaveText("0102");
  await expect(page.locator('[data-register="f"] dd')).toHaveText(["44", "-Z-P--"]);
});
