// The symbols of a circuit diagram. `isUsed` lights one in the colour of its stage.

import { shape } from "../dom.ts";
import { classes } from "./parts.ts";

const LINE_HEIGHT = 16;

/** `path` is SVG's, of `M`, `H` and `V` only. It gets an arrowhead if it ends by going right. */
export function wire(path: string, isUsed: boolean, kind = ""): SVGElement {
  const [, end] = /H([\d.]+)$/.exec(path) ?? [];
  const y = [...path.matchAll(/(?:V|M[\d.]+ )([\d.]+)/g)].at(-1)?.[1];
  return shape(
    "g",
    { class: `${classes({ "hw-wire": true, "hw-used": isUsed })} ${kind}` },
    shape("path", { d: end ? path.replace(/[\d.]+$/, String(Number(end) - 5)) : path }),
    end ? shape("path", { class: "hw-head", d: `M${end} ${y}l-8 -4v8z` }) : "",
  );
}

export function label(x: number, y: number, text: string, kind = ""): SVGElement {
  return shape("text", { x, y, class: kind }, text);
}

function unit(outline: SVGElement, isUsed: boolean, [x, y]: [number, number], name = ""): SVGElement {
  const lines = name.split("\n");
  const top = y - ((lines.length - 1) * LINE_HEIGHT) / 2;
  const words = lines.map((line, index) => label(x, top + index * LINE_HEIGHT, line));
  return shape("g", { class: classes({ "hw-unit": true, "hw-used": isUsed }) }, outline, ...words);
}

/** A left, a top, a width and a height. */
type Frame = [number, number, number, number];

export function box([x, y, width, height]: Frame, name: string, isUsed: boolean, rx = 6): SVGElement {
  return unit(shape("rect", { x, y, width, height, rx }), isUsed, [x + width / 2, y + height / 2], name);
}

/** A multiplexer, by its left and its middle. */
export function mux(x: number, y: number, height: number, isUsed: boolean): SVGElement {
  return unit(shape("path", { d: `M${x} ${y - height / 2}l14 8v${height - 16}l-14 8z` }), isUsed, [x, y]);
}

export function adder([x, y, width, height]: Frame, name: string, isUsed: boolean): SVGElement {
  const corners = [0, 0, 1, 0.28, 1, 0.72, 0, 1, 0, 0.62, 0.2, 0.5, 0, 0.38];
  const points = corners.map((share, index) => (index % 2 ? y + share * height : x + share * width));
  return unit(
    shape("polygon", { points: points.join(" ") }),
    isUsed,
    [x + width * 0.6, y + height / 2],
    name,
  );
}

/** Words on a wire, by their middle. */
export function tag(x: number, y: number, text: string): SVGElement {
  const width = text.length * 8 + 16;
  const plate = shape("rect", { x: x - width / 2, y: y - 10, width, height: 20, rx: 10 });
  return shape("g", { class: "hw-tag" }, plate, label(x, y, text));
}
