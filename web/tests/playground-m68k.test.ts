import { test } from "./playground-page.ts";
import { expect } from "./support.ts";

const READ_LEFT = "moveq #19,d0\n moveq #$25,d1\n trap #15\n tst.b d1";
// It prints 255 if the key is still down after longer than a tap, and leaves the click's place in hundreds.
const SOURCE = `
start moveq #4,d0
      trap #15
      moveq #82,d0
      trap #15
down  ${READ_LEFT}
      beq down
      moveq #23,d0
      moveq #25,d1
      trap #15
      ${READ_LEFT}
      moveq #3,d0
      trap #15
up    ${READ_LEFT}
      bne up
click moveq #61,d0
      moveq #2,d1
      trap #15
      tst.b d0
      beq click
      move.w d1,d2
      swap d1
      move.w d1,d3
      divu #100,d2
      divu #100,d3
      simhalt
      end start`;

test("a 68000 program opens its screen, and reads held keys and the mouse", async ({ playground, page }) => {
  await playground.visitProgram("m68k", SOURCE);
  await playground.press("Run");
  await expect(playground.status).toHaveText("Waiting for input");
  await page.keyboard.type("1\n");
  await expect(playground.screen).toBeFocused();
  await page.keyboard.down("ArrowLeft");
  await expect(playground.console).toContainText("255");
  await page.keyboard.up("ArrowLeft");
  // The middle is at 320, 240.
  await playground.screen.click({ button: "right" });
  await expect(playground.status).toHaveText("Halted");
  await expect(playground.register("d0")).toHaveText("00000002");
  await expect(playground.register("d2")).toHaveText(/0003$/);
  await expect(playground.register("d3")).toHaveText(/0002$/);
});
