// A game on a canvas. Walls and pills are kept in a layer of their own, as a maze can have 65,536 squares.

import type { Actor, Palette, Scene } from "../../runtime/protocol.ts";
import { disc, drawFruit, drawGhost, drawLambdaMan, drawWalls, type Pen } from "./shapes.ts";

const LARGEST_SQUARE_PX = 56;
const PILL_RADII: Record<string, number> = { ".": 0.11, o: 0.28 };
const BITE_PROGRESS = 0.6;
/** The ghosts blink in the last ticks of their fright. */
const BLINKING_TICKS = 760;
const BLINK_TICKS = 190;

export class Board {
  readonly #canvas: HTMLCanvasElement;
  readonly #layer = document.createElement("canvas");
  readonly #palette: Palette;
  #rows: string[] = [];
  #shown: { scene: Scene; isMoving: boolean } | null = null;
  /** Lambda-Man eats as his move begins, but the pill is shown until he reaches it. */
  #mouthful: { square: string; x: number; y: number } | null = null;
  #fruit: [number, number] = [0, 0];
  /** A square's side in the device's pixels. */
  #side = 1;

  constructor(canvas: HTMLCanvasElement, palette: Palette) {
    this.#canvas = canvas;
    this.#palette = palette;
    new ResizeObserver(() => {
      this.#drawLayer();
      this.#draw();
    }).observe(canvas);
  }

  /** The picture stays until the next scene, so that a restart does not flash. */
  forgetGame(): void {
    this.#rows = [];
    this.#shown = null;
  }

  clear(): void {
    this.#canvas.getContext("2d")?.reset();
  }

  /** Unless the game `isMoving`, everybody is drawn exactly on their square. */
  show(scene: Scene, isMoving: boolean): void {
    const isNewGame = !this.#shown;
    this.#shown = { scene, isMoving };
    if (scene.map !== null) {
      const before = this.#rows;
      this.#rows = scene.map.split("\n").slice(0, -1);
      if (isNewGame) this.#drawLayer();
      else this.#eraseEaten(before);
    }
    this.#draw();
  }

  #drawLayer(): void {
    const [canvas, rows] = [this.#canvas, this.#rows];
    const columns = rows[0]?.length ?? 0;
    if (columns === 0 || canvas.clientWidth === 0) return;
    canvas.parentElement?.style.setProperty("--maze-ratio", String(columns / rows.length));
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const largest = LARGEST_SQUARE_PX * devicePixelRatio;
    const fitting = Math.min(canvas.width / columns, canvas.height / rows.length, largest);
    // Whole pixels keep the walls sharp, but would shrink a large maze too much.
    this.#side = fitting > 8 ? Math.floor(fitting) : fitting;
    this.#layer.width = Math.ceil(columns * this.#side);
    this.#layer.height = Math.ceil(rows.length * this.#side);
    const pen = this.#layer.getContext("2d");
    if (!pen) return;
    pen.scale(this.#side, this.#side);
    pen.translate(0.5, 0.5);
    drawWalls(pen, rows, this.#palette);
    rows.forEach((row, y) =>
      [...row].forEach((square, x) => {
        if (square === "%") this.#fruit = [x, y];
        this.#drawPill(pen, square, x, y);
      }),
    );
  }

  #drawPill(pen: Pen, square: string, x: number, y: number): void {
    const radius = PILL_RADII[square];
    if (radius) disc(pen, x, y, Math.max(radius, 0.5 / this.#side), this.#palette.pill);
  }

  #eraseEaten(before: string[]): void {
    const pen = this.#layer.getContext("2d");
    this.#rows.forEach((row, y) => {
      if (row === before[y]) return;
      [...(before[y] ?? "")].forEach((square, x) => {
        if (square === row[x]) return;
        pen?.clearRect(x - 0.5, y - 0.5, 1, 1);
        this.#mouthful = { square, x, y };
      });
    });
  }

  #draw(): void {
    const pen = this.#canvas.getContext("2d");
    if (!pen || !this.#shown) return;
    const { scene, isMoving } = this.#shown;
    const palette = this.#palette;
    pen.reset();
    const margin = (side: "width" | "height") => (this.#canvas[side] - this.#layer[side]) >> 1;
    pen.translate(margin("width"), margin("height"));
    pen.drawImage(this.#layer, 0, 0);
    pen.scale(this.#side, this.#side);
    pen.translate(0.5, 0.5);

    // In a large maze the figures overflow their squares, or they could not be seen.
    const size = Math.max(1, (7 * devicePixelRatio) / this.#side);
    function at([x, y]: [number, number], draw: () => void): void {
      pen?.save();
      pen?.transform(size, 0, 0, size, x, y);
      draw();
      pen?.restore();
    }
    const progressOf = ({ progress }: Actor) => (isMoving ? progress : 1);
    function placeOf(actor: Actor): [number, number] {
      const between = (axis: 0 | 1) =>
        actor.from[axis] + (actor.to[axis] - actor.from[axis]) * progressOf(actor);
      return [between(0), between(1)];
    }

    if (scene.hasFruit) at(this.#fruit, () => drawFruit(pen, palette));
    const { lambdaMan, frightLeft } = scene;
    const isAhead = this.#mouthful?.x === lambdaMan.to[0] && this.#mouthful.y === lambdaMan.to[1];
    if (!isAhead || progressOf(lambdaMan) > BITE_PROGRESS) this.#mouthful = null;
    if (this.#mouthful) this.#drawPill(pen, this.#mouthful.square, this.#mouthful.x, this.#mouthful.y);
    at(placeOf(lambdaMan), () => drawLambdaMan(pen, lambdaMan.direction, progressOf(lambdaMan), palette));
    const blinks = frightLeft < BLINKING_TICKS && Math.floor(frightLeft / BLINK_TICKS) % 2 === 1;
    const frightened = blinks ? palette.pill : palette.frightened;
    scene.ghosts.forEach((ghost, number) => {
      const body = frightLeft > 0 ? frightened : palette.ghosts[number % palette.ghosts.length];
      at(placeOf(ghost), () => drawGhost(pen, ghost.direction, ghost.isEaten ? undefined : body, palette));
    });
  }
}
