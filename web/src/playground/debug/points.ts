// The points and the displays of a project, which outlast its runs. Those on lines are kept in the editors.

import type { Action, Point, Snapshot, SourceLine } from "../../runtime/protocol.ts";
import type { Tabs } from "../tabs.ts";

export class Points {
  readonly #tabs: Tabs;
  #others: Point[] = [];
  #displays: string[] = [];

  constructor(tabs: Tabs) {
    this.#tabs = tabs;
  }

  /** In the order of their numbers, and without those from the source's comments. */
  get all(): Point[] {
    return [...this.#tabs.points, ...this.#others].toSorted((one, other) => one.number - other.number);
  }

  /** What gives them to a new run. */
  get actions(): Action[] {
    const points = this.all.map(({ number, spec }): Action => ({ restorePoint: [number, spec] }));
    return [...points, ...this.#displays.map((display) => ({ display }))];
  }

  /** A run of the source as it stands has these. */
  take({ points, displays }: Snapshot): void {
    this.#keep(points.filter(({ isFromComment }) => !isFromComment));
    this.#displays = displays.map(([expression]) => expression);
  }

  on({ file, line }: SourceLine): Point[] {
    return this.all.filter(({ spec }) => spec.line?.file === file && spec.line.line === line);
  }

  addBreakpoint(line: SourceLine): Point {
    const spec = {
      kind: "break",
      name: "",
      line,
      address: null,
      condition: null,
      text: "",
      isEnabled: true,
    } as const;
    const point = { number: (this.all.at(-1)?.number ?? 0) + 1, isFromComment: false, spec };
    this.#keep([...this.all, point]);
    return point;
  }

  remove(number: number): void {
    this.#keep(this.all.filter((point) => point.number !== number));
  }

  clear(): void {
    this.#keep([]);
    this.#displays = [];
  }

  #keep(points: Point[]): void {
    this.#others = this.#tabs.showPoints(points);
  }
}
