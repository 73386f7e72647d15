// What a game shows, and the keys that steer in it.

import type { Palette, Scene } from "../../runtime/protocol.ts";
import { createArrowPad } from "../../ui/keypad.ts";
import { NAMED_KEYS, terminalKeys } from "../../ui/keys.ts";
import { part } from "../page.ts";
import { Board } from "./board.ts";

export const OUTCOMES = { win: "Lambda-Man wins", lose: "The ghosts win", timeout: "Time is up" };

/** In the order of the directions' numbers. */
const ARROWS = (["Up", "Right", "Down", "Left"] as const).map((way): string => NAMED_KEYS[`Arrow${way}`]);
const USES_ARROWS = "#source, #printed, select, dialog";
const COUNTS = ["score", "lives", "pills", "ticks"] as const;
const MOST_PRINTED = 20_000;

export class Arcade {
  readonly #canvas = part<HTMLCanvasElement>("board");
  readonly #board: Board;
  readonly #keypad: HTMLElement;
  #isSteered = false;

  constructor(palette: Palette, onSteer: (direction: number) => void) {
    this.#board = new Board(this.#canvas, palette);
    this.#keypad = createArrowPad((keys) => onSteer(ARROWS.indexOf(keys)));
    part("arcade").append(this.#keypad);
    part("arcade").style.setProperty("--ground", palette.ground);
    addEventListener("keydown", (event) => {
      const direction = ARROWS.indexOf(terminalKeys(event) ?? "");
      const isTaken = event.target instanceof Element && event.target.closest(USES_ARROWS);
      if (direction < 0 || !this.#isSteered || isTaken || !this.#canvas.checkVisibility()) return;
      event.preventDefault();
      onSteer(direction);
    });
  }

  prepare(isSteered: boolean): void {
    this.#board.forgetGame();
    this.#isSteered = isSteered;
    this.#keypad.hidden = !isSteered;
    part("printed").textContent = part("banner").textContent = "";
  }

  showNoGame(): void {
    this.#board.clear();
    for (const count of COUNTS) part(count).textContent = "";
    part("banner").textContent = "Mend the errors, and press Run";
  }

  show(scene: Scene, isMoving: boolean): void {
    this.#board.show(scene, isMoving);
    for (const count of COUNTS) part(count).textContent = scene[count].toLocaleString("en");
    const invitation = this.#isSteered && !isMoving && scene.ticks === 0 ? "Press an arrow to start" : "";
    part("banner").textContent = scene.outcome ? OUTCOMES[scene.outcome] : invitation;
    part("banner").classList.toggle("outcome", scene.outcome !== null);
    if (scene.printed) print(scene.printed);
  }

  /** On a narrow page it is below the editor. */
  focus(): void {
    this.#canvas.focus({ preventScroll: true });
    part("game-panel").scrollIntoView({ block: "nearest" });
  }
}

/** Keeps the latest lines, and follows them unless the reader has scrolled back. */
function print(lines: string): void {
  const box = part("printed");
  const follows = box.scrollHeight - box.scrollTop - box.clientHeight < 4;
  const all = box.textContent + lines;
  box.textContent = all.length > MOST_PRINTED ? `…${all.slice(-MOST_PRINTED)}` : all;
  if (follows) box.scrollTop = box.scrollHeight;
}
