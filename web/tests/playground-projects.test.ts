import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { PLAYGROUND_FOLDER, filesOf, Playground, test } from "./playground-page.ts";
import { ASMLAB, expect } from "./support.ts";

const LINKED = {
  "helper.s": ".globl answer\nanswer: li a0, 42\nret\n",
  "lib/macros.s": '.include "../lib/more.s"\n',
  "lib/more.s": ".macro finish\nli a7, 93\necall\n.end_macro\n",
  "work.s": '.include "./lib/Macros.s"\njal answer\nfinish\n',
};

function write(folder: string, files: Record<string, string>): string {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

test("a dropped folder is a project, with its program first and its helper linked", async ({
  playground,
  page,
  serveFolder,
}, info) => {
  const folder = write(info.outputPath("lab"), { ...LINKED, ".git/HEAD": "ref" });
  await playground.visit(await serveFolder(PLAYGROUND_FOLDER));
  const browser = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: 300,
      y: 300,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  await expect(playground.tabs).toHaveText(["work.s", "helper.s", "lib/macros.s", "lib/more.s"]);
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 42");
  await playground.press("Files");
  const zip = Object.entries(unzipSync(await playground.download("Download all as a zip")));
  expect(Object.fromEntries(zip.map(([name, bytes]) => [name, strFromU8(bytes)]))).toEqual(LINKED);
});

test("a zip opens too, and of two helpers with one name neither is guessed", async ({ playground, page }) => {
  const files = Object.entries({ ...LINKED, "old.s": LINKED["helper.s"].replace("42", "7") });
  await playground.visit();
  await playground.open({
    "lab.zip": Buffer.from(
      zipSync(Object.fromEntries(files.map(([name, text]) => [`lab/${name}`, strToU8(text)]))),
    ),
  });
  await expect(playground.problems).toContainText("answer is in both helper.s and old.s");
  await page.getByRole("tab", { name: "old.s" }).click();
  await playground.press("File options");
  await page.getByLabel("Always link").check();
  await page.keyboard.press("Escape");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 7");
});

test("settings change the program, and outlast a reload and a link @main", async ({ playground, page }) => {
  await playground.visitProgram("riscv32", "li a0, 1", "main: addi a0, a0, N", "li a7, 93", "ecall");
  await playground.press("Settings");
  await page.getByLabel("Constants").fill("N=x");
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("whole number");
  await page.getByLabel("Constants").fill("N=40");
  await page.getByLabel("Start at").fill("main");
  await page.getByLabel("Program arguments").fill('one "and two"');
  await playground.press("Apply");
  await page.reload();
  await expect(playground.status).toHaveText("Ready");
  await playground.press("Share");
  const link = await page.getByLabel("Link").inputValue();
  await page.keyboard.press("Escape");
  await playground.chooseExample("hello");
  await page.goto(link);
  await expect(playground.tabs).toHaveText(["main.s"]);
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 42");
});

test("a program that draws with no display is offered one", async ({ playground }) => {
  const fill = [
    "li t0, 0x10008000",
    "li t1, 0xff0000",
    "li t2, 1024",
    "on: sw t1, (t0)",
    "addi t0, t0, 4",
    "addi t2, t2, -1",
  ];
  await playground.visitProgram("riscv32", ...fill, "bnez t2, on", "li a7, 10", "ecall");
  await playground.press("Run");
  await playground.press("Switch that display on");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 0");
  const corner = await playground.screen.evaluate((canvas: HTMLCanvasElement) =>
    Array.from(canvas.getContext("2d")?.getImageData(0, 0, 1, 1).data ?? []),
  );
  expect(corner).toEqual([255, 0, 0, 255]);
});

test("a file that the guest writes appears, with the bytes that it read", async ({ playground, page }) => {
  const copy = `.data\nfrom: .asciz "data.bin"\nto: .asciz "copy.bin"\nbuffer: .space 9\n.text
    la a0, from\nli a1, 0\nli a7, 1024\necall\nla a1, buffer\nli a2, 9\nli a7, 63\necall\nmv s0, a0
    la a0, to\nli a1, 1\nli a7, 1024\necall\nla a1, buffer\nmv a2, s0\nli a7, 64\necall\nli a7, 10\necall`;
  const data = Buffer.from([0, 13, 10, 255, 13]);
  await playground.visit();
  await playground.open({ "data.bin": data, "copy.s": copy });
  await expect(playground.tabs).toHaveText(["copy.s", "data.bin"]);
  await playground.press("Run");
  await expect(page.getByRole("list", { name: "Written files" })).toContainText("5 bytes");
  expect(await playground.download("Download copy.bin")).toEqual(data);
  await playground.press("Keep copy.bin");
  await expect(playground.tabs).toHaveCount(3);
});

test("an ELF file and a .com file run", async ({ playground, page }, info) => {
  const folder = write(info.outputPath(), { "p.s": "li $a0, 5\nli $v0, 17\nsyscall\n" });
  execFileSync(ASMLAB, ["asm", "p.s", "-o", "p.elf"], { cwd: folder });
  await playground.visit();
  await playground.open({ "p.elf": readFileSync(join(folder, "p.elf")) });
  await expect(page.getByLabel("Machine")).toHaveValue("mips");
  await page.reload();
  await expect(playground.status).toHaveText("Ready");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Exited with status 5");
  // ld c,2; ld e,'A'; call 5; ret
  await playground.open({ "A.COM": Buffer.from([0x0e, 2, 0x1e, 65, 0xcd, 5, 0, 0xc9]) });
  await expect(playground.tabs).toHaveText(["A.COM"]);
  await playground.press("Run");
  await expect(playground.console).toHaveText("A");
});

test("a spec's failure is explained, and its case opens in the debugger @main", async ({
  playground,
  page,
}) => {
  const spec = `version = 1\n[[test]]\nname = "runs"\ninput = "0"\noutput = "0"
    [[test]]\nname = "doubles"\ncolumns = ["n", "m"]\nrows = [[2, 4], [3, 6]]\ninput = "{n}"\noutput = "{m}"\n`;
  const source = "li a7, 5\necall\nmul a0, a0, a0\nli a7, 1\necall\nli a7, 10\necall\n";
  await playground.visitProject({
    machine: "riscv32",
    files: filesOf({ "twice.s": source, "lab.test.toml": spec }),
  });
  await playground.press("Run tests");
  await expect(page.locator("#test-summary")).toHaveText("1 of 2 pass");
  await expect(page.locator(".test-failed")).toContainText("in case 2 of 2");
  await page.locator(".test-failed").getByRole("button", { name: "Debug this case" }).click();
  await playground.clickLineNumber(3);
  await playground.press("Run");
  await expect(playground.register("a0")).toHaveText("00000003");
  await playground.editor.fill(source.replace("mul", "add"));
  await playground.press("Run tests");
  await expect(page.locator("#test-summary")).toHaveText("2 of 2 pass");
  await playground.press("Leave the test");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Waiting for input");
});

test("files on disk are saved back as they were written, and no change there is lost", async ({
  playground,
  page,
  serveWithAsmlab,
}, info) => {
  const folder = write(info.outputPath("lab"), {
    ...LINKED,
    "work.s": `\ufeff${LINKED["work.s"].replaceAll("\n", "\r\n")}`,
  });
  const [work, original] = [join(folder, "work.s"), readFileSync(join(folder, "work.s"), "utf8").slice(1)];
  await page.goto(await serveWithAsmlab("playground", folder));
  await expect(playground.tabs.first()).toHaveText("work.s");
  await playground.typeAtStart("# Mine.\n");
  await playground.press("Save");
  await expect(playground.status).toHaveText("Saved");
  expect(readFileSync(work, "utf8")).toBe(`\ufeff# Mine.\r\n${original}`);

  writeFileSync(work, `# Theirs.\r\n${original}`);
  await expect(playground.editor).toContainText("# Theirs.");
  await playground.typeAtStart("# Mine again.\n");
  writeFileSync(work, `# Theirs again.\r\n${original}`);
  await playground.press("Save");
  await expect(playground.notices).toContainText("has changed on disk");
  expect(readFileSync(work, "utf8")).toContain("# Theirs again.");
  await playground.press("Keep mine");
  await playground.press("Save");
  await expect.poll(() => readFileSync(work, "utf8")).toContain("# Mine again.");
  await playground.press("Earlier work");
  await page.getByRole("dialog").getByText("# Theirs again.").click();
  // That is another project now, though its files have the same names.
  expect(String(await playground.download("Save"))).toContain("# Theirs again.");
  expect(readFileSync(work, "utf8")).toContain("# Mine again.");
});

test("only a request with the key reaches the files, and only those files", async ({
  serveWithAsmlab,
}, info) => {
  const folder = write(info.outputPath(), { "p.s": "nop", "secret.s": "secret" });
  const url = new URL(await serveWithAsmlab("playground", join(folder, "p.s")));
  const key = { "Asmlab-Key": url.hash.replace("#disk=", "") };
  const ask = (path: string, init: RequestInit = {}) => fetch(new URL(path, url), init);
  const status = async (path: string, init?: RequestInit) => (await ask(path, init)).status;
  expect([await status("/disk"), await status("/disk/0", { headers: { "Asmlab-Key": "0" } })]).toEqual([
    403, 403,
  ]);
  expect((await ask("/disk/0", { method: "OPTIONS" })).headers.has("access-control-allow-origin")).toBe(
    false,
  );
  for (const path of ["/disk/1", "/disk/secret.s", "/p.s"])
    expect(await status(path, { headers: key })).toBe(404);
  expect(await status("/disk/0", { method: "PUT", headers: { ...key, "If-Match": '"0"' }, body: "x" })).toBe(
    412,
  );
  expect(await (await ask("/disk/0", { headers: key })).text()).toBe("nop");
  rmSync(join(folder, "p.s"));
  symlinkSync("secret.s", join(folder, "p.s"));
  expect(await (await ask("/disk/0", { headers: key })).text()).toBe("it is no plain file");
});

test("a tab is told when another changes its work", async ({
  playground,
  page,
  context,
  serveWithAsmlab,
}) => {
  const url = await serveWithAsmlab("playground", "--port", "0");
  await playground.visit(url);
  await playground.typeAtStart("# First.\n");
  const other = new Playground(await context.newPage());
  await other.visit(url);
  await other.typeAtStart("# Second.\n");
  await page.bringToFront();
  await playground.press("Load that version");
  await expect(playground.editor).toContainText("# Second.");
});
