// The page in the panel, which is made of the playground's parts.

import "../../../../web/src/ui/theme.css";
import type { Frame, PackedFrame } from "../../../../web/src/runtime/protocol.ts";
import { element } from "../../../../web/src/ui/dom.ts";
import { HardwarePanel } from "../../../../web/src/ui/hardware/panel.ts";
import { createScreen } from "../../../../web/src/ui/screen.ts";
import type { Models, Showing, Wish } from "../messages.ts";
import "./page.css";

declare function acquireVsCodeApi(): { postMessage(wish: Wish): void };

const extension = acquireVsCodeApi();
const wish = (it: Wish) => extension.postMessage(it);
const screenPart = element("div", { id: "screen", hidden: "" });
const modelsPart = element("div", { id: "models", hidden: "" });
const hint = element("p", {}, "This shows a program's screen, and any pipeline or cache that its run has.");
let models: Models | null = null;

const screen = createScreen({
  parent: screenPart,
  onKeys: (keys) => wish({ kind: "asmlab/type", keys }),
  onControl: (control) => wish({ kind: "asmlab/control", control }),
});
const hardware = new HardwarePanel({
  figures: async () => models?.figures ?? null,
  encodings: async () => models?.encodings ?? null,
  stepCycles: (count) => wish({ kind: "asmlab/cycles", count }),
  goTo: (line) => wish({ kind: "goTo", line }),
});

function unpacked({ runs, ...size }: PackedFrame): Frame {
  const pixels = new DataView(new ArrayBuffer(4 * size.columns * size.rows));
  let at = 0;
  for (const [count, colour] of runs)
    for (const end = at + 4 * count; at < end; at += 4) pixels.setUint32(at, (colour << 8) | 0xff);
  return { ...size, rgba: new Uint8Array(pixels.buffer) };
}

function show(news: Showing): void {
  if (news.screen !== undefined) {
    screenPart.hidden = !news.screen?.frame;
    if (news.screen?.frame) screen.draw(unpacked(news.screen.frame));
    screen.giveMouse(news.screen?.readsMouse ?? false);
    if (document.hasFocus() && document.activeElement === document.body) screen.focus();
  }
  if (news.models !== undefined) {
    models = news.models;
    modelsPart.hidden = !models;
    if (models) void hardware.show(models.hardware, models.isWhole);
  }
  hint.hidden = !screenPart.hidden || !modelsPart.hidden;
}

function followTheme(): void {
  document.documentElement.dataset.theme = document.body.className.includes("light") ? "light" : "dark";
}

modelsPart.append(hardware.root);
document.body.append(hint, screenPart, modelsPart);
followTheme();
new MutationObserver(followTheme).observe(document.body, { attributeFilter: ["class"] });
addEventListener("message", ({ data }: MessageEvent<Showing>) => show(data));
addEventListener("focus", () => document.activeElement === document.body && screen.focus());
wish({ kind: "ready" });
