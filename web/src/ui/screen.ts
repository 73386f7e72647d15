// The guest's screen, which takes keys while it has the focus.

import type { Frame } from "../runtime/protocol.ts";
import { element } from "./dom.ts";
import { createKeypad } from "./keypad.ts";
import { terminalKeys } from "./keys.ts";
import "./screen.css";

export interface ScreenOptions {
  parent: HTMLElement;
  onKeys(keys: string): void;
}

export interface Screen {
  draw(frame: Frame): void;
  focus(): void;
  destroy(): void;
}

export function createScreen({ parent, onKeys }: ScreenOptions): Screen {
  const canvas = element("canvas", { tabindex: "0", role: "application", "aria-label": "Screen" });
  const stage = element("div", { class: "screen-stage" }, canvas);
  const box = element("div", { class: "screen" }, stage, createKeypad(onKeys));
  parent.append(box);

  canvas.addEventListener("keydown", (event) => {
    const keys = terminalKeys(event);
    if (keys === null) return;
    event.preventDefault();
    onKeys(keys);
  });

  return {
    draw(frame) {
      const { columns, rows, cellWidth, cellHeight } = frame;
      if (!paint(canvas, frame)) return;
      box.style.setProperty("--screen-width", `${columns * cellWidth}px`);
      box.style.setProperty("--screen-ratio", `${(columns * cellWidth) / (rows * cellHeight)}`);
    },
    focus: () => canvas.focus({ preventScroll: true }),
    destroy: () => box.remove(),
  };
}

/** A still of the screen, like the one that a book records. */
export function pictureOf(frame: Frame): HTMLElement {
  const canvas = element("canvas");
  paint(canvas, frame);
  return element("img", {
    class: "picture",
    alt: "The screen after the run",
    width: String(frame.columns * frame.cellWidth),
    height: String(frame.rows * frame.cellHeight),
    src: canvas.toDataURL(),
  });
}

/** False if the frame is empty. */
function paint(canvas: HTMLCanvasElement, { columns, rows, rgba }: Frame): boolean {
  if (columns === 0 || rows === 0) return false;
  if (canvas.width !== columns || canvas.height !== rows)
    Object.assign(canvas, { width: columns, height: rows });
  canvas.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(rgba), columns, rows), 0, 0);
  return true;
}
