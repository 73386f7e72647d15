// What the pictures of the models share. Each picture is a function from the protocol's data to elements.

import type { BitField, SourceLine, Tally } from "../../runtime/protocol.ts";
import { button, element } from "../dom.ts";

/** Shows a line of the source. */
export type GoTo = (line: SourceLine) => void;

export function lineLink(text: string, line: SourceLine | null, goTo: GoTo): Node | string {
  if (!line) return text;
  return button(text, () => goTo(line), { class: "hw-link", title: `${line.file}:${line.line}` });
}

/** An instruction without the padding of a listing. */
export function compact(text: string): string {
  return text.replaceAll(/\s+/g, " ");
}

/** The names of the classes whose conditions hold. */
export function classes(all: Record<string, boolean>): string {
  return Object.keys(all)
    .filter((name) => all[name])
    .join(" ");
}

/** A word cut into its fields, the highest first. Each is as wide as its bits. */
export function drawBits(fields: BitField[]): HTMLElement {
  return element("div", { class: "hw-bits" }, ...fields.map(drawField));
}

function drawField({ name, bits, lowest, meaning }: BitField): HTMLElement {
  const ends = bits.length > 1 ? [lowest + bits.length - 1, lowest] : bits === "" ? [] : [lowest];
  const made = element(
    "div",
    { class: "hw-field", role: "group", "aria-label": name },
    element("div", { class: "hw-ends" }, ...ends.map((bit) => element("span", {}, String(bit)))),
    element("div", { class: "hw-digits" }, ...Array.from(bits, (bit) => element("span", {}, bit))),
    element("div", { class: "hw-name" }, name),
    element("div", { class: "hw-meaning" }, meaning),
  );
  made.style.flexGrow = String(Math.max(1, bits.length));
  return made;
}

/** A model's counts, and a bar of where its cycles, accesses or branches went. */
export function drawTally({ title, description, figures, shares }: Tally): HTMLElement {
  const numbers = figures.map(([value, name]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, grouped(value))),
  );
  const [bar, legend] = [element("div", { class: "hw-shares" }), element("ul", { class: "hw-legend" })];
  shares.forEach(([count, name], index) => {
    if (count === 0) return;
    const tone = { class: `hw-share-${index}` };
    bar.appendChild(element("span", tone)).style.flexGrow = String(count);
    legend.append(element("li", tone, `${grouped(String(count))} ${name}`));
  });
  return element(
    "section",
    { class: "hw-tally", "aria-label": title },
    element("h3", {}, title, " ", element("span", {}, description)),
    element("dl", {}, ...numbers),
    element("div", {}, bar, legend),
  );
}

/** A whole number gets commas, and other text stays as it is. */
export function grouped(text: string): string {
  return /^\d+$/.test(text) ? BigInt(text).toLocaleString("en") : text;
}

/** What has just happened, under a word such as "Hit". Without `isNow` it is the latest, which came earlier. */
export function drawEvent(word: string, isGood: boolean, isNow: boolean, ...story: (Node | string)[]) {
  return element(
    "p",
    { class: classes({ "hw-event": true, "hw-good": isGood, "hw-bad": !isGood, "hw-past": !isNow }) },
    element("b", {}, word),
    " ",
    element("span", {}, ...story, isNow ? "" : " That was in an earlier cycle."),
  );
}

export function drawNote(text: string): HTMLElement {
  return element("p", { class: "hw-note" }, text);
}
