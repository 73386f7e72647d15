// The look of the maze and its figures. The unit is a square's side, and (0, 0) is a square's middle.

import type { Palette } from "../../runtime/protocol.ts";

export type Pen = CanvasRenderingContext2D;

const QUARTER_TURN = Math.PI / 2;
const WALL_WIDTH = 0.62;
const WALL_EDGE = 0.09;

export function disc(pen: Pen, x: number, y: number, radius: number, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** Each wall is a rounded bar through its squares' middles, with a brighter edge. */
export function drawWalls(pen: Pen, rows: string[], { wall, ground }: Palette): void {
  const isWall = (x: number, y: number) => rows[y]?.[x] === "#";
  const inside = `color-mix(in srgb, ${wall} 35%, ${ground})`;
  for (const [width, colour] of [
    [WALL_WIDTH, wall],
    [WALL_WIDTH - 2 * WALL_EDGE, inside],
  ] as const) {
    pen.fillStyle = colour;
    const bar = (x: number, y: number, across: number, down: number) => {
      pen.beginPath();
      pen.roundRect(x - width / 2, y - width / 2, across + width, down + width, width / 2);
      pen.fill();
    };
    rows.forEach((row, y) => {
      for (let x = row.indexOf("#"); x >= 0; x = row.indexOf("#", x + 1)) {
        const [right, below] = [isWall(x + 1, y), isWall(x, y + 1)];
        if (right && below && isWall(x + 1, y + 1)) bar(x, y, 1, 1);
        else if (right || !below) bar(x, y, Number(right), 0);
        if (below) bar(x, y, 0, 1);
      }
    });
  }
}

/** His mouth shuts once in each move. */
export function drawLambdaMan(pen: Pen, direction: number, progress: number, palette: Palette): void {
  const gape = 0.05 + 0.6 * Math.abs(1 - 2 * progress);
  pen.rotate((direction - 1) * QUARTER_TURN);
  pen.fillStyle = palette.lambdaMan;
  pen.beginPath();
  pen.moveTo(-0.12, 0);
  pen.arc(0, 0, 0.52, gape, -gape);
  pen.fill();
}

/** A ghost that has been eaten has no body. */
export function drawGhost(pen: Pen, direction: number, body: string | undefined, palette: Palette): void {
  if (body) {
    pen.fillStyle = body;
    pen.beginPath();
    pen.arc(0, -0.04, 0.48, Math.PI, 0);
    for (let point = 0; point <= 6; point++) pen.lineTo(0.48 - 0.16 * point, point % 2 ? 0.33 : 0.5);
    pen.fill();
  }
  const [lookX, lookY] = [Math.sin(direction * QUARTER_TURN), -Math.cos(direction * QUARTER_TURN)];
  for (const x of [-0.19, 0.19]) {
    disc(pen, x + 0.04 * lookX, -0.1 + 0.04 * lookY, 0.15, palette.eyes);
    disc(pen, x + 0.11 * lookX, -0.1 + 0.11 * lookY, 0.08, palette.ground);
  }
}

export function drawFruit(pen: Pen, { fruit, pill }: Palette): void {
  pen.strokeStyle = pill;
  pen.lineWidth = 0.08;
  pen.beginPath();
  pen.moveTo(0, -0.1);
  pen.quadraticCurveTo(0, -0.38, 0.18, -0.44);
  pen.stroke();
  for (const x of [-0.11, 0.11]) disc(pen, x, 0.1, 0.3, fruit);
}
