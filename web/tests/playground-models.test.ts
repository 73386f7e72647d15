// The expected stages are worked out by the rules of Patterson and Hennessy, and the encodings by RISC-V's manual.

import type { Page } from "@playwright/test";
import { fragmentOf, type Playground, PLAYGROUND_FILE, test } from "./playground-page.ts";
import { expect } from "./support.ts";

const HAZARDS = [
  "lw t0, 0(sp)",
  "addi t1, t0, 1",
  "sub t2, zero, t1",
  "beq zero, zero, over",
  "addi t1, zero, 0",
  "over: sw t2, 0(sp)",
];

const projectWith = (models: Record<string, string>, lines: string[], machine = "riscv32") => ({
  machine,
  files: [{ name: "main.s", text: lines.join("\n") }],
  models,
});
const group = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
const figures = (page: Page, name: string) => page.getByRole("region", { name, exact: true }).locator("dd");

async function goToCycle({ page }: Playground, from: number, to: number): Promise<void> {
  for (let count = Math.abs(to - from); count > 0; count--)
    await page.keyboard.press(to > from ? "F3" : "Shift+F3");
  await expect(page.locator(".hw-cycle")).toHaveText(`Cycle ${to}`);
}

test("cycles show a stall, the forwarding and a flush, and go back from the figures", async ({
  playground,
  page,
}) => {
  const [marks, datapath] = [page.locator(".cm-stages .hw-chip"), page.locator(".hw-datapath")];
  await playground.visitProject(projectWith({ pipeline: "textbook" }, HAZARDS));
  await playground.press("Next cycle");
  await goToCycle(playground, 1, 4);
  await expect(marks).toHaveText(["MEM", "ID", "IF"]);
  await expect(group(page, "ID")).toContainText("stalladdi t1, t0, 1waits for t0, which line 1 loads");
  await expect(group(page, "EX")).toContainText("bubble");
  await expect(datapath.locator(".hw-forward .hw-wire")).toHaveCount(0);
  await goToCycle(playground, 4, 5);
  await expect(datapath).toHaveAccessibleName("Datapath, which forwards t0 from WB to EX");
  await goToCycle(playground, 5, 6);
  await expect(datapath).toHaveAccessibleName("Datapath, which forwards t1 from MEM to EX");
  await expect(datapath.locator(".hw-forward .hw-wire")).toHaveCount(1);
  await expect(group(page, "IF")).toContainText(/flush.*thrown away.*line 4/);
  const rows = page.getByRole("table", { name: "Instructions against cycles" }).locator("tbody tr");
  await expect(rows.nth(1).locator(".hw-chip")).toHaveText(["IF", "ID", "ID", "EX", "MEM"]);

  await playground.press("Fields");
  await expect(page.getByRole("region", { name: "EX" }).locator(".hw-digits")).toHaveText(
    "0100000 00110 00000 000 00111 0110011".split(" "),
  );
  await page.locator(".cm-line").last().click();
  await expect(page.getByRole("region", { name: "Cursor" })).toContainText("sw t2, 0(sp)");

  await page.reload();
  await expect(playground.status).toHaveText("Ready");
  await playground.press("Run");
  await expect(figures(page, "Pipeline")).toHaveText(["11", "5", "2.20", "1", "1"]);
  await expect(page.getByRole("table", { name: "Costs by line" })).toContainText("waits for t0");
  await expect(playground.register("t2")).toHaveText("ffffffff");
  await goToCycle(playground, 11, 4);
  await expect(marks).toHaveText(["MEM", "ID", "IF"]);
  await expect(playground.register("t2")).toHaveText("00000000");
  await playground.typeAtStart("nop\n");
  await expect(marks).toHaveCount(0);
});

test("a cache splits the address and lights its victim, and a predictor its entry", async ({
  playground,
  page,
}) => {
  const lines = [
    "lui a0, 0x10010",
    "sw a0, 20(a0)",
    "lw t0, 16(a0)",
    "lw t0, 84(a0)",
    "bnez a0, end",
    "nop",
    "end: nop",
  ];
  const models = { dcache: "sets=4 ways=1 line=16 write=back", predictor: "rars" };
  const [event, lit] = [page.locator(".hw-event"), page.locator(".hw-body [aria-current]")];
  await playground.visitProject(projectWith(models, lines));
  await expect(page.getByRole("button", { name: "Next cycle" })).toBeHidden();
  for (let step = 0; step < 3; step++) await playground.press("Step");
  await expect(event).toContainText("Hit A read of 0x10010010");
  await playground.press("Step");
  await expect(event).toContainText("set 1, way 0, in place of that at 0x10010010, which is written back");
  await expect(page.locator(".hw-digits")).toHaveText(["00010000000000010000000001", "01", "0100"]);
  await expect(lit.locator("del, span")).toHaveText(["0x400400", "0x400401"]);

  await playground.press("Predictor");
  await playground.press("Step");
  await expect(event).toContainText(/^Wrong .* was guessed not taken by entry 4, but is taken/);
  await expect(lit).toContainText("4 T taken");
});

test("the dialog names a bad setting, and a good one goes into stored work and links", async ({
  playground,
  page,
}) => {
  const stored = () => page.evaluate(() => JSON.parse(localStorage.getItem("asmlab.playground") ?? ""));
  const [pipeline, cache] = [group(page, "Pipeline"), group(page, "Data cache")];
  await playground.visitProgram("riscv32", ...HAZARDS);
  await expect(page.getByRole("region", { name: "Models" })).toBeHidden();
  await playground.press("Models");
  await pipeline.getByLabel("Preset").selectOption("textbook");
  await pipeline.getByLabel("Forwarding").selectOption("off");
  await cache.getByLabel("Settings").fill("line=12");
  await playground.press("Apply");
  await expect(cache.getByRole("status")).toHaveText("in `dcache`, `line` is a power of two, not 12");
  await cache.getByLabel("Preset").selectOption("off");
  await playground.press("Apply");
  await expect(page.locator(".hw-cycle")).toHaveText("Cycle 0");
  expect(await stored()).toMatchObject({
    version: 1,
    current: { models: { pipeline: "textbook forwarding=off" } },
  });

  await playground.press("Share");
  const link = await page.getByLabel("Link").inputValue();
  await page.keyboard.press("Escape");
  await playground.press("Models");
  await pipeline.getByLabel("Preset").selectOption("off");
  await playground.press("Apply");
  await expect(page.getByRole("region", { name: "Models" })).toBeHidden();
  expect((await stored()).current).not.toHaveProperty("models");

  await page.goto(link);
  await expect(page.locator(".hw-cycle")).toBeVisible();
  await playground.press("Run");
  // Each of the first two results is awaited for two cycles, and the branch and its flush cover the third.
  await expect(figures(page, "Pipeline")).toHaveText(["14", "5", "2.80", "4", "1"]);
});

test("a link's models may be wrong, malformed or for another machine", async ({ playground, page }) => {
  await playground.visitProject(projectWith({ pipeline: "branch=<b>" }, HAZARDS));
  await expect(playground.problems).toContainText(/pipeline.*branch.*<b>/);
  await page.goto(PLAYGROUND_FILE + fragmentOf({ ...projectWith({}, ["nop"]), models: [7] }));
  await expect(playground.status).toHaveText("Ready");
  await expect(page.getByRole("region", { name: "Models" })).toBeHidden();

  await playground.visitProject(projectWith({ pipeline: "textbook", icache: "default" }, [" halt"], "z80"));
  await expect(group(page, "Pictures").getByRole("button")).toHaveText(["Code cache", "Figures"]);
  await page.getByLabel("Machine", { exact: true }).selectOption("cardiac");
  await expect(page.getByRole("button", { name: "Models" })).toBeHidden();
  await expect(page.getByRole("region", { name: "Models" })).toBeHidden();
});

test("asmlab.toml gives models, and the dialog overrules it", async ({ playground, page }) => {
  const settings = { name: "asmlab.toml", text: 'version = 1\nprogram = ["main.s"]\npipeline = "ripes"\n' };
  const { machine, files } = projectWith({}, HAZARDS);
  await playground.visitProject({ machine, files: [...files, settings] });
  await expect(page.locator(".hw-cycle")).toBeVisible();
  await playground.press("Models");
  await expect(group(page, "Pipeline").getByLabel("Preset")).toHaveValue("ripes");
  await group(page, "Pipeline").getByLabel("Preset").selectOption("off");
  await playground.press("Apply");
  await expect(page.getByRole("region", { name: "Models" })).toBeHidden();
});
