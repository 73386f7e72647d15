// The five-stage datapath, with what the present cycle uses of it lit.

import type { Forward, Occupant, Pipeline, Stage } from "../../runtime/protocol.ts";
import { shape } from "../dom.ts";
import { adder, box, label, mux, tag, wire } from "./shapes.ts";

/** Where each stage begins, and the last one ends. The pipeline's registers stand on the inner edges. */
export const EDGES = [0, 190, 420, 655, 840, 1024] as const;
const HEIGHT = 284;
/** The heights of the two operands' wires, and of those that lead back from MEM and from WB. */
const [UPPER, LOWER, FROM_MEMORY, FROM_WRITE_BACK] = [92, 154, 244, 268];

type Drawing = (SVGElement | false)[];

export function drawDatapath(pipeline: Pipeline): SVGElement {
  const { stages, forwards } = pipeline;
  const bands = stages.map(({ stage, state }, index) => {
    const [x = 0, end = 0] = EDGES.slice(index);
    const frame = { x: x + 2, y: -10, width: end - x - 4, height: HEIGHT + 10, rx: 8 };
    return shape("rect", { class: `hw-band hw-${stage} hw-${state}`, ...frame });
  });
  const drawings = [fetching, decoding, executing, accessing, writingBack];
  const parts = stages.map(({ stage, state, occupant }, index) =>
    group(`hw-${stage} hw-${state}`, drawings[index]?.(occupant, pipeline) ?? []),
  );
  const written = stages.at(-1)?.occupant?.writes ?? [];
  const lit = forwards.map((it) => `${it.register} from ${it.from} to ${it.to}`);
  const name = lit.length > 0 ? `Datapath, which forwards ${lit.join(" and ")}` : "Datapath";
  return shape(
    "svg",
    { class: "hw-datapath", viewBox: `0 0 ${EDGES[5]} ${HEIGHT}`, role: "img", "aria-label": name },
    ...bands,
    ...possibleForwards(pipeline).map((it) => wire(forwardPath(it), false, "hw-spare")),
    decision(pipeline),
    ...parts,
    ...stages.slice(1).map(({ stage }, index) => latch(index + 1, `${stages[index]?.stage}/${stage}`)),
    ...forwards.map((it) => group(`hw-forward hw-${it.from}`, [wire(forwardPath(it), true)])),
    ...(["MEM", "WB"] as const).map((from) => forwardTag(from, forwards)),
    group("hw-WB", [written.length > 0 && tag(880, FROM_WRITE_BACK, `writes ${written.join(", ")}`)]),
  );
}

/** Wires share stretches, so the idle ones lie under the rest. */
function group(kind: string, drawing: Drawing): SVGElement {
  const parts = drawing.filter((part) => part !== false);
  const idle = parts.filter((part) => part.matches(".hw-wire:not(.hw-used)"));
  return shape("g", { class: kind }, ...new Set([...idle, ...parts]));
}

function latch(index: number, name: string): SVGElement {
  const x = EDGES[index] ?? 0;
  const words = label(x, 0, name);
  words.setAttribute("transform", `translate(0 128) rotate(-90 ${x} 0)`);
  return group("hw-latch", [shape("rect", { x: x - 9, y: 34, width: 18, height: 190, rx: 4 }), words]);
}

function fetching(it: Occupant | null): Drawing {
  const isUsed = it !== null;
  return [
    wire("M42 132H54", isUsed),
    wire("M80 132H96", isUsed),
    wire("M86 132V62H108", isUsed),
    wire("M140 62H154V32H16V120H28", isUsed),
    wire("M170 132H181", isUsed),
    mux(28, 132, 52, isUsed),
    box([54, 106, 26, 52], "PC", isUsed, 4),
    adder([108, 42, 32, 40], "+4", isUsed),
    box([96, 96, 74, 84], "Code\nmemory", isUsed),
    label(95, 200, it?.address ?? "", "hw-value"),
  ];
}

function decoding(it: Occupant | null, { decidesIn, hasForwarding }: Pipeline): Drawing {
  const [upper = null, lower = null] = it?.reads ?? [];
  const [hasImmediate, isEarly] = [it?.hasImmediate ?? false, decidesIn === "ID"];
  const compares = it?.work === "branch";
  return [
    wire(`M199 132H212V${UPPER}H240`, upper !== null),
    wire("M199 132H240", lower !== null),
    wire("M199 132H212V204H240", hasImmediate),
    wire(`M318 ${UPPER}H411`, upper !== null),
    wire(`M318 ${LOWER}H411`, lower !== null),
    wire("M318 204H411", hasImmediate),
    isEarly && wire(`M386 ${UPPER}V${LOWER}`, compares),
    box([240, 68, 78, 112], "Registers", upper !== null || lower !== null),
    box([240, 191, 78, 26], "Constant", hasImmediate, 13),
    isEarly && box([373, 110, 26, 26], "=", compares, 13),
    isEarly && hasForwarding && mux(362, UPPER, 44, compares),
    isEarly && hasForwarding && mux(362, LOWER, 44, compares),
    label(339, UPPER - 12, upper ?? "", "hw-value"),
    label(339, LOWER - 12, lower ?? "", "hw-value"),
  ];
}

function executing(it: Occupant | null, { decidesIn, hasForwarding, forwards }: Pipeline): Drawing {
  const isBranch = it?.work === "branch";
  // A branch that has been decided only passes through.
  const works = it !== null && !(isBranch && decidesIn === "ID");
  const [upper = false, lower = false] = it?.reads.map((name) => works && name !== null) ?? [];
  const [stores, takesConstant] = [it?.work === "store", works && it.hasImmediate && !isBranch];
  const operand = (y: number, port: number, isRead: boolean): Drawing => {
    const isFed = forwards.some((forward) => forward.to === "EX" && forward.port === port);
    return hasForwarding ? [wire(`M429 ${y}H476`, isRead && !isFed), mux(476, y, 50, isRead)] : [];
  };
  const start = hasForwarding ? 490 : 429;
  return [
    ...operand(UPPER, 0, upper),
    ...operand(LOWER, 1, lower),
    wire(`M${start} ${UPPER}H564`, upper),
    wire(`M${start} ${LOWER}H530`, lower && !takesConstant),
    wire(`M${start} ${LOWER}H502V214H646`, stores),
    wire("M429 204H514V178H530", takesConstant),
    wire("M544 166H564", lower || takesConstant),
    wire("M620 129H646", works && !isBranch),
    mux(530, 166, 50, lower || takesConstant),
    adder([564, 68, 56, 122], "ALU", works),
  ];
}

function accessing(it: Occupant | null): Drawing {
  const [loads, stores] = [it?.work === "load", it?.work === "store"];
  return [
    wire("M664 129H684V84H831", !loads && (it?.writes.length ?? 0) > 0),
    wire("M664 129H712", loads || stores),
    wire("M664 214H698V176H712", stores),
    wire("M802 152H831", loads),
    box([712, 106, 90, 92], "Data\nmemory", loads || stores),
    label(757, 214, loads ? "read" : stores ? "write" : "", "hw-value"),
  ];
}

function writingBack(it: Occupant | null): Drawing {
  const [isUsed, loads] = [(it?.writes.length ?? 0) > 0, it?.work === "load"];
  return [
    wire("M849 84H900", isUsed && !loads),
    wire("M849 152H900", isUsed && loads),
    wire(`M914 118H960V${FROM_WRITE_BACK}H226V166H240`, isUsed),
    mux(900, 118, 100, isUsed),
  ];
}

/** The way from the stage that decides a branch back to the program counter. */
function decision({ decidesIn, stages }: Pipeline): SVGElement {
  const index = stages.findIndex(({ stage }) => stage === decidesIn);
  const { occupant, state, reason } = stages[index] ?? {};
  const isAboutToWait = state === "working" && reason !== null;
  const decides =
    ["branch", "jump"].includes(occupant?.work ?? "") && state !== "discarded" && !isAboutToWait;
  const flushes = decides && stages.slice(0, index).some((it) => it.state === "discarded");
  const starts: Partial<Record<Stage, string>> = { ID: "M399 123H404", EX: "M600 90", MEM: "M600 90V54H684" };
  return group(`hw-${decidesIn} ${flushes ? "hw-discarded" : ""}`, [
    wire(`${starts[decidesIn]}V16H8V144H28`, decides),
    decides && tag(290, 16, flushes ? "new PC" : "next PC"),
  ]);
}

type Route = Omit<Forward, "register">;

function possibleForwards({ hasForwarding, decidesIn }: Pipeline): Route[] {
  const early: Route[] = decidesIn === "ID" ? [{ from: "MEM", to: "ID", port: 0 }] : [];
  const upper: Route[] = [{ from: "MEM", to: "EX", port: 0 }, { from: "WB", to: "EX", port: 0 }, ...early];
  return hasForwarding ? upper.flatMap((route) => [route, { ...route, port: 1 }]) : [];
}

function forwardPath({ from, to, port }: Route): string {
  const y = port === 0 ? UPPER : LOWER;
  if (from === "WB") return `M914 118H960V${FROM_WRITE_BACK}H442V${y - 14}H476`;
  return `M664 129H684V${FROM_MEMORY}${to === "ID" ? `H346V${y + 12}H362` : `H457V${y + 14}H476`}`;
}

function forwardTag(from: Stage, forwards: Forward[]): SVGElement {
  const names = new Set(forwards.filter((it) => it.from === from).map((it) => it.register));
  const y = from === "WB" ? FROM_WRITE_BACK : FROM_MEMORY;
  return group(`hw-forward hw-${from}`, [names.size > 0 && tag(570, y, `forwards ${[...names].join(", ")}`)]);
}
