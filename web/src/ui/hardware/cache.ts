// A cache as a grid of sets and ways, under the address of its latest access.

import type { Access, Cache, CacheLine } from "../../runtime/protocol.ts";
import { element } from "../dom.ts";
import { classes, drawBits, drawEvent, drawNote, drawTally } from "./parts.ts";

/** The sets stand side by side in tables of this many. */
const SETS_IN_A_TABLE = 8;

export function drawCache(cache: Cache): HTMLElement {
  const { tally, access, sets } = cache;
  const count = Math.ceil(sets.length / SETS_IN_A_TABLE);
  const tables = Array.from({ length: count }, (_, index) => drawSets(cache, index * SETS_IN_A_TABLE));
  return element(
    "div",
    { class: "hw-cache" },
    drawTally(tally),
    ...(access ? [drawAccess(cache, access), drawBits(access.parts)] : [drawNote("No access yet.")]),
    element("div", { class: "hw-grid hw-scroller", tabindex: "0" }, ...tables),
    ...extent(cache).map(drawNote),
  );
}

function drawAccess({ tally, isLit }: Cache, { address, label, isWrite, miss, set, way, victim }: Access) {
  const verb = isWrite ? "A write to" : tally.key === "icache" ? "A fetch from" : "A read of";
  const place = `set ${set}, way ${way}`;
  const outcome = miss
    ? way === null
      ? "brings no line in"
      : `brings its line into ${place}`
    : `finds its line in ${place}`;
  const loss = victim
    ? `, in place of that at ${victim.address}${victim.isDirty ? ", which is written back" : ""}`
    : "";
  const story = [`${verb} `, element("code", {}, address), label ? ` (${label})` : "", ` ${outcome}${loss}.`];
  return drawEvent(miss ? `Miss, ${miss}` : "Hit", miss === null, isLit, ...story);
}

function drawSets({ sets, firstSet, firstWay, access, isLit }: Cache, from: number): HTMLElement {
  const ways = (sets[0] ?? []).map((_, way) => element("th", { scope: "col" }, `Way ${firstWay + way}`));
  const rows = sets.slice(from, from + SETS_IN_A_TABLE).map((lines, index) => {
    const set = firstSet + from + index;
    const own = access?.set === set ? access : null;
    const cells = lines.map((line, way) => drawLine(line, own?.way === firstWay + way ? own : null, isLit));
    const marks = { class: own ? "hw-asked" : "" };
    return element("tr", marks, element("th", { scope: "row" }, String(set)), ...cells);
  });
  return element("table", {}, element("tr", {}, element("th", { scope: "col" }, "Set"), ...ways), ...rows);
}

/** `access` is given for the line that it has touched. */
function drawLine(line: CacheLine | null, access: Access | null, isLit: boolean): HTMLElement {
  if (!line) return element("td", { class: "hw-invalid" }, "empty");
  const marks = access && {
    class: classes({ "hw-good": !access.miss, "hw-bad": !!access.miss, "hw-past": !isLit }),
    "aria-current": "true",
  };
  return element(
    "td",
    { title: `The line at ${line.address}`, ...marks },
    access?.victim ? element("del", { title: "The line that was put out" }, access.victim.tag) : "",
    element("span", {}, line.tag),
    access?.victim ? "" : element("small", {}, `at ${line.address}`),
    line.isDirty ? element("i", { title: "Dirty: it must be written back" }, "D") : "",
  );
}

/** Says so if the grid is only a part of the cache. */
function extent({ sets, setCount, wayCount, firstSet, firstWay }: Cache): string[] {
  const parts = [
    ...part("sets", firstSet, sets.length, setCount),
    ...part("ways", firstWay, sets[0]?.length ?? 0, wayCount),
  ];
  return parts.length > 0 ? [`These are ${parts.join(", and ")}.`] : [];
}

function part(noun: string, first: number, shown: number, count: number): string[] {
  return shown < count ? [`${noun} ${first} to ${first + shown - 1} of ${count}`] : [];
}
