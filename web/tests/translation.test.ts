// Random programs that run long enough to be translated, against the native interpreter.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { blockWith, build, open, run, writeBook } from "./book-page.ts";
import { ASMLAB, expect, test } from "./support.ts";

function randomFrom(seed: number): (below: number) => number {
  return (below) => {
    seed = (Math.imul(seed, 1103515245) + 12345) >>> 0;
    return Math.floor((seed / 2 ** 32) * below);
  };
}

// In a line, D is a register, N a number, H a count of bits, O an offset, B a base, F a float and L a label ahead.
const RISCV = `add|sub|and|or|xor|sll|srl|sra|slt|sltu|mul|mulh|mulhu|mulhsu|div|divu|rem|remu D,D,D
  addi|xori|ori|andi|slti|sltiu D,D,N
  slli|srli|srai D,D,H
  xor D,D,s1;add s1,s1,D
  lw|lb|lbu|lh|lhu|sw|sb|sh D,O(B)
  beq|bne|blt|bge|bltu|bgeu D,D,L
  jal leaf
  la t6,L;jr t6
  li s3,3;1:add D,D,s3;andi t6,D,1;beqz t6,2f;addi s3,s3,-1;bgtz s3,1b;2:addi s3,s3,-1;bgtz s3,1b
  xor s5,s5,s6;lw D,O(s5)
  fcvt.d.w F,D;fadd.d|fsub.d|fmul.d|fdiv.d F,F,F;flt.d|fle.d|feq.d D,F,F
  fcvt.s.w f1,D;fmul.s|fdiv.s|fadd.s f1,f1,f3;fneg.s|fabs.s|fsqrt.s f3,f1;fsw f3,O(B);flw f3,O(B);frflags D
  fmadd.d F,F,F,F;fsd F,O(B)
  fmv.w.x f1,D;fadd.s f3,f1,f3;fmv.x.w D,f3`;
const RISCV_START = "li s0,0x10010000;addi sp,sp,-60;mv s5,sp;xor s6,s0,sp;li s1,1";
const MACHINES = {
  riscv32: {
    lines: RISCV,
    registers: "zero t0 t1 t2 t3 t4 a0 a1 a2 a3 a4 a5 s7 s8 s9",
    start: RISCV_START,
    leaf: "addi a0,a0,1;ret",
  },
  riscv64: {
    lines: `${RISCV}\naddw|subw|mulw|divw|remuw|sllw|sraw|srlw D,D,D\nld|sd|lwu D,O(B)\nfmv.d.x F,D;fmv.x.d D,F`,
    registers: "zero t0 t1 t2 t3 t4 a0 a1 a2 a3 a4 a5 s7 s8 s9",
    start: RISCV_START,
    leaf: "addi a0,a0,1;ret",
  },
  mips: {
    lines: `addu|subu|and|or|xor|nor|slt|sltu|mul|sllv|srav|movn|movz D,D,D
      addiu|slti|sltiu D,D,N
      sll|srl|sra|rotr D,D,H
      xor D,D,$s1;addu $s1,$s1,D
      andi $t9,D,255;add|sub D,$t9,$t9
      mult|multu|madd|div|divu D,D;mflo|mfhi D
      wsbh|seb|clz D,D
      lw|lb|lbu|lh|lhu|sw|sb|sh D,O(B)
      beq|bne D,D,L;addiu D,D,N
      jal leaf;lw D,O(B)
      mtc1 D,F;cvt.d.w F,F;add.d|mul.d|div.d F,F,F;c.lt.d F,F;bc1t L;mfc1 D,F`,
    registers: "$zero $t0 $t1 $t2 $t3 $t4 $t5 $t6 $a0 $a1 $a2 $a3 $v1 $s6 $s7",
    start: "# @delay-slots;li $s0,0x10010000;addiu $sp,$sp,-60;li $s1,1",
    leaf: "addiu $a0,$a0,1;jr $ra;nop",
  },
};

function program(machine: keyof typeof MACHINES, random: (below: number) => number): string {
  const { lines, registers, start, leaf } = MACHINES[machine];
  const pick = (items: string[]) => items[random(items.length)] ?? "";
  const [length, sign] = [20 + random(100), machine === "mips" ? "$" : ""];
  const body = Array.from({ length }, (_, index) => {
    const parts: Record<string, () => string | number> = {
      D: () => pick(registers.split(" ")),
      N: () => random(4096) - 2048,
      H: () => random(32),
      O: () => 8 * random(6),
      B: () => sign + pick(["s0", "sp"]),
      F: () => `${sign}f${2 * random(3)}`,
      L: () => `l${Math.min(length, index + 1 + random(4))}`,
    };
    const line = pick(lines.split("\n")).replaceAll(/[a-z.|]*\|[a-z.|]+/g, (choices) =>
      pick(choices.split("|")),
    );
    return `l${index}: ${line.replaceAll(/[A-Z]/g, (letter) => `${parts[letter]?.()}`)}`;
  });
  return [start, ...body, `l${length}: j l0`, "nop", `leaf: ${leaf}`].join("\n").replaceAll(";", "\n");
}

for (const machine of ["riscv32", "riscv64", "mips"] as const) {
  test(`translated code for ${machine} ends as interpreted code does${machine === "riscv32" ? " @main" : ""}`, async ({
    page,
    browserName,
  }) => {
    const random = randomFrom(machine.length + machine.charCodeAt(machine.length - 1));
    const cases = Array.from({ length: 8 }, () => ({
      source: program(machine, random),
      steps: 2_000_000 + random(2_000_000),
    }));
    const blocks = cases.map(
      ({ source, steps }, number) =>
        `~~~${machine} standalone steps=${steps}\n# case ${number}\n${source}\n~~~\n`,
    );
    const book = writeBook({
      "page.md": blocks.join("\n"),
      ...Object.fromEntries(cases.map(({ source }, number) => [`${number}.s`, source])),
    });
    await open(page, build(join(book, "page.md")));
    for (const [number, { steps }] of cases.entries()) {
      const block = blockWith(page, `# case ${number}`);
      const recorded = await block.locator(".result").innerText();
      await block.locator(".result").evaluate((result) => result.replaceChildren());
      await run(block);
      await expect(block.locator(".result")).toHaveText(recorded, { useInnerText: true });

      const script = `stepi ${steps}\np/x s1\n`;
      const plain = execFileSync(ASMLAB, ["debug", "-m", machine, join(book, `${number}.s`)], {
        input: script,
        encoding: "utf8",
      });
      expect(plain).toContain(`step ${steps},`);
      expect(recorded).toContain(/s1 = .*0x0*([0-9a-f]+)/.exec(plain)?.[1]);
      if (number === 0 && browserName === "chromium") {
        await page.workers()[0]?.evaluate(`self.made = 0;
          WebAssembly.Instance = class extends WebAssembly.Instance { constructor(...all) { super(...all); self.made++; } }`);
      }
    }
    if (browserName === "chromium")
      expect(await page.workers()[0]?.evaluate("self.made")).toBeGreaterThanOrEqual(cases.length - 1);
  });
}
