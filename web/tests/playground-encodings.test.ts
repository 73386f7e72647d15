import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { type Playground, test } from "./playground-page.ts";
import { expect } from "./support.ts";

// The bytes are from Python's codecs.
const SAMPLES = [
  ["windows-1252", "Grüße für £5 – café", "4772fcdf652066fc7220a335209620636166e9"],
  ["windows-1251", "Привет, это проверка", "cff0e8e2e5f22c20fdf2ee20eff0eee2e5f0eae0"],
  ["gbk", "你好，这是一个测试程序", "c4e3bac3a3acd5e2cac7d2bbb8f6b2e2cad4b3ccd0f2"],
  ["shift_jis", "こんにちは、表示のテスト", "82b182f182c982bf82cd8141955c8ea682cc836583588367"],
] as const;

const around = (before: string, hex: string, after: string) =>
  Buffer.concat([Buffer.from(before), Buffer.from(hex, "hex"), Buffer.from(after)]);

async function open(playground: Playground, name: string, buffer: Buffer): Promise<void> {
  const [chooser] = await Promise.all([
    playground.page.waitForEvent("filechooser"),
    playground.press("Open"),
  ]);
  await chooser.setFiles({ name, mimeType: "text/plain", buffer });
  await expect(playground.tabs).toHaveText([name]);
}

async function saved(playground: Playground): Promise<Buffer> {
  const [download] = await Promise.all([playground.page.waitForEvent("download"), playground.press("Save")]);
  return readFile(await download.path());
}

/** Prints the bytes of the string in hexadecimal. */
const DUMP = [
  " ld hl,text\nnext: ld a,(hl)\n or a\n jr z,done\n rra\n rra\n rra\n rra\n call digit",
  " ld a,(hl)\n call digit\n inc hl\n jr next\ndone: halt",
  "digit: and 15\n add a,'0'\n cp '9'+1\n jr c,put\n add a,'a'-'9'-1\nput: out (1),a\n ret\ntext: db \"",
].join("\n");

async function expectPrinted(playground: Playground, text: string): Promise<void> {
  await expect(playground.status).toHaveText("Ready");
  await playground.press("Run");
  await expect(playground.console).toHaveText(text);
}

const lastLine = (page: Page) => page.locator(".cm-line", { hasText: "text:" });

test("a file keeps its encoding in strings, through a reload, and when it is saved", async ({
  playground,
  page,
}) => {
  await playground.visit();
  for (const [encoding, text, hex] of SAMPLES) {
    const source = around(DUMP, hex, '",0\n');
    await open(playground, `${encoding}.z80`, source);
    await page.reload();
    await expect(lastLine(page)).toContainText(text);
    await expectPrinted(playground, hex);
    expect(await saved(playground)).toEqual(source);
  }
});

test("the 68000 prints a string of any encoding as its text", async ({ playground }) => {
  await playground.visit();
  for (const [encoding, text, hex] of SAMPLES) {
    const code = " ORG $1000\nSTART LEA T,A1\n MOVE.B #14,D0\n TRAP #15\n SIMHALT\nT DC.B '";
    await open(playground, `${encoding}.x68`, around(code, hex, "',0\n END START\n"));
    await expectPrinted(playground, text);
  }
});

test("UTF-16 is read and saved, and its strings are UTF-8", async ({ playground }) => {
  const source = Buffer.from(`\ufeff${DUMP}é",0\n`, "utf16le");
  await playground.visit();
  await open(playground, "wide.z80", source);
  await expectPrinted(playground, "c3a9");
  expect(await saved(playground)).toEqual(source);
});

test("an encoding can be corrected, and a character that it lacks is an error", async ({
  playground,
  page,
}) => {
  await playground.visit();
  await open(playground, "short.z80", around(DUMP, "e9", '",0\n'));
  await playground.press("File options");
  await page.getByLabel("Read it as").selectOption("windows-1251");
  await expect(lastLine(page)).toContainText("й");
  await playground.typeAtStart("; 你\n");
  await expect(playground.problems).toContainText("windows-1251, which has no 你");
  await playground.press("File options");
  await playground.press("Convert to UTF-8");
  await expectPrinted(playground, "d0b9");
});
