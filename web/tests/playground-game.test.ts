import { join } from "node:path";
import type { Page } from "@playwright/test";
import { type Playground, test } from "./playground-page.ts";
import { expect, WEB } from "./support.ts";

const CORRIDOR = "#######\n#..\\ %#\n#######\n";
const totals = (page: Page) => page.locator("#scoreboard dd");

function visitGame(playground: Playground, player: string, map = CORRIDOR): Promise<void> {
  const files = [
    { name: "player.gcc", text: player },
    { name: "ghost.ghc", text: "hlt" },
    { name: "map.txt", text: map },
  ];
  return playground.visitProject({ machine: "lambdaman", files });
}

/** A player whose step function is these instructions. */
const stepping = (...lines: string[]) => ["ldc 0", "ldf 4", "cons", "rtn", ...lines].join("\n");

test("opened files make a game, which ends as on the contest's simulator", async ({ playground, page }) => {
  await playground.visit();
  const paths = ["maps/own-crowd.txt", "lambdamen/hunter.gcc", "ghosts/allints.ghc"];
  const chooser = page.waitForEvent("filechooser");
  await playground.press("Open");
  await (await chooser).setFiles(paths.map((path) => join(WEB, "../tests/cases/lambdaman", path)));
  await page.getByRole("combobox", { name: "Speed" }).selectOption("Fastest");
  await expect(playground.status).toHaveText("Ready");
  await playground.press("Step");
  await expect(page.locator("#ticks")).toHaveText("127");
  await playground.press("Run");
  await expect(playground.status).toHaveText("Lambda-Man wins: 22,560 points");
  await expect(totals(page)).toHaveText(["22,560", "3", "0", "14,681"]);
});

test("mistakes in the map and failures of the player name their lines", async ({ playground, page }) => {
  await visitGame(playground, stepping("ldc 7", "dbug", "ldc 1", "car"), CORRIDOR.replace(" ", "<"));
  await expect(playground.problems.getByRole("listitem").first()).toContainText(
    /< is no square.*map\.txt:2/s,
  );
  await playground.tabs.last().click();
  await playground.editor.fill(CORRIDOR);
  await playground.press("Step");
  await expect(playground.problems).toContainText(/tick 127.*player\.gcc:8/s);
  await expect(page.getByRole("group", { name: "Printed" })).toContainText("7");
  await expect(page.locator("#counts")).toHaveText("1 failed call");
});

test("Stop answers while the player loops, and a person can take over", async ({ playground, page }) => {
  await visitGame(playground, stepping("ldc 1", "tsel 4 4"));
  await playground.press("Run");
  await expect(playground.problems).toContainText("CycleLimit");
  await playground.press("Stop");
  await expect(playground.status).toHaveText("Paused");

  await page.getByRole("checkbox", { name: "Steer" }).check();
  await expect(playground.status).toHaveText("Ready");
  await page.keyboard.press("ArrowLeft");
  await expect(playground.status).toHaveText("Lambda-Man wins: 80 points");
});

test("the example takes a generated maze, and is kept", async ({ playground, page }) => {
  await playground.visit();
  await playground.chooseExample("Lambda-Man");
  await playground.press("Maze");
  await page.getByRole("spinbutton", { name: "Seed" }).fill("7");
  await playground.press("Generate");
  await expect(playground.tabs.nth(2)).toHaveText("maze-7.txt");
  await page.reload();
  await expect(playground.tabs.nth(2)).toHaveText("maze-7.txt");
  await expect(playground.status).toHaveText("Ready");
  await playground.press("Run");
  await expect(page.locator("#score")).not.toHaveText("0");
});

test("alone, a ghost's memory is decimal and the GCC shows its stack", async ({ playground, page }) => {
  await playground.visitProgram("ghc", "mov a,200", "mov [10],a", "hlt");
  await playground.press("Run");
  await expect(playground.register("a")).toHaveText("200");
  await expect(page.locator("#memory > div").nth(1)).toHaveText(/^0008 +0 +0 200 /);

  await playground.visitProgram("gcc", "ldc 4", "ldc -5", "cons", "rtn");
  await expect(playground.editor).toContainText("ldc 4");
  await playground.press("Step");
  await playground.press("Step");
  await expect(playground.register("top")).toHaveText("-5");
  await expect(page.locator("#memory")).toContainText("data stack:  -5  4");
});
