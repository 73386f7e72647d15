// The guest's screen, which takes the mouse, and keys while it has the focus.

import type { Control, Frame } from "../runtime/protocol.ts";
import { watchKeys, watchPointer } from "./controls.ts";
import { element } from "./dom.ts";
import { createKeypad } from "./keypad.ts";
import "./screen.css";

export interface ScreenOptions {
  parent: HTMLElement;
  onKeys(keys: string): void;
  onControl(control: Control): void;
}

export interface Screen {
  draw(frame: Frame): void;
  /** Whether the right button and touches go to the guest alone. */
  giveMouse(isGiven: boolean): void;
  focus(): void;
  destroy(): void;
}

export function createScreen({ parent, onKeys, onControl }: ScreenOptions): Screen {
  const canvas = element("canvas", { tabindex: "0", role: "application", "aria-label": "Screen" });
  const stage = element("div", { class: "screen-stage" }, canvas);
  const box = element("div", { class: "screen" }, stage, createKeypad(onKeys, onControl));
  parent.append(box);

  let size: [number, number] = [1, 1];
  watchKeys(canvas, onControl);
  watchPointer(canvas, () => size, onControl);
  canvas.addEventListener("contextmenu", (event) => {
    if (canvas.classList.contains("reads-mouse")) event.preventDefault();
  });

  return {
    draw(frame) {
      const { columns, rows, cellWidth, cellHeight } = frame;
      if (!paint(canvas, frame)) return;
      canvas.classList.toggle("fine", cellWidth === 1 && columns > 512);
      size = [columns * cellWidth, rows * cellHeight];
      box.style.setProperty("--screen-width", `${columns * cellWidth}px`);
      box.style.setProperty("--screen-ratio", `${(columns * cellWidth) / (rows * cellHeight)}`);
    },
    giveMouse: (isGiven) => void canvas.classList.toggle("reads-mouse", isGiven),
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
