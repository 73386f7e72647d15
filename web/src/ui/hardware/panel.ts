// The pictures of a run's models, one at a time, under a bar that chooses among them and steps by cycles.
// It needs nothing of a page but theme.css, and an element with a height.

import "./panel.css";
import "./pipeline.css";
import "./tables.css";
import type { Encoding, Figures, Hardware } from "../../runtime/protocol.ts";
import { button, element } from "../dom.ts";
import { drawCache } from "./cache.ts";
import { drawDiagram } from "./diagram.ts";
import { drawFields } from "./fields.ts";
import { drawFigures } from "./figures.ts";
import type { GoTo } from "./parts.ts";
import { drawPredictor } from "./predictor.ts";
import { drawStages } from "./stages.ts";

/** The run that a panel shows. The costlier data is asked for only while its picture is showing. */
export interface HardwareOwner {
  figures(): Promise<Figures | null>;
  encodings(): Promise<Encoding[] | null>;
  /** Backwards if negative. */
  stepCycles(count: number): void;
  goTo: GoTo;
}

type Picture = () => Promise<HTMLElement | null> | HTMLElement;

const FIGURES = "Figures";
const FIELDS = "Fields";
/** The pixels that stay between what is lit and the edge. */
const MARGIN = 24;

export class HardwarePanel {
  readonly root: HTMLElement;
  /** Its owner may add controls at the end. */
  readonly bar: HTMLElement;
  readonly #owner: HardwareOwner;
  readonly #stepper: HTMLElement;
  readonly #cycle = element("span", { class: "hw-cycle" });
  readonly #choices = element("div", { class: "hw-choices", role: "group", "aria-label": "Pictures" });
  readonly #body = element("div", { class: "hw-body" });
  #pictures = new Map<string, Picture>();
  /** The one that the user has asked for, the one to show until then, and the one that is showing. */
  #chosen = "";
  #usual = "";
  #showing = "";
  #drawings = 0;

  constructor(owner: HardwareOwner) {
    this.#owner = owner;
    const step = (text: string, name: string, count: number) =>
      button(text, () => owner.stepCycles(count), { "aria-label": name, title: name });
    const steps = [step("‹", "Previous cycle", -1), this.#cycle, step("›", "Next cycle", 1)];
    this.#stepper = element("div", { class: "hw-stepper" }, ...steps);
    this.bar = element("div", { class: "hw-bar" }, this.#stepper, this.#choices);
    this.root = element("div", { class: "hw-panel" }, this.bar, this.#body);
  }

  /** `isWhole` is for a run that is not being stepped, whose figures say more than its last cycle. */
  show(hardware: Hardware, isWhole: boolean): Promise<void> {
    const before = [...this.#pictures.keys()].join();
    this.#pictures = picturesOf(hardware, this.#owner);
    const names = [...this.#pictures.keys()];
    // The buttons stay if they can, so that they keep the focus.
    if (names.join() !== before)
      this.#choices.replaceChildren(...names.map((name) => button(name, () => void this.#choose(name))));
    this.#usual = isWhole ? FIGURES : (names[0] ?? FIGURES);
    this.#stepper.hidden = !hardware.pipeline;
    this.#cycle.textContent = `Cycle ${(hardware.pipeline?.cycle ?? 0).toLocaleString("en")}`;
    return this.#draw();
  }

  /** The fields follow the editor's cursor. */
  cursorMoved(): void {
    if (this.#showing === FIELDS) void this.#draw();
  }

  #choose(name: string): Promise<void> {
    this.#chosen = name;
    return this.#draw();
  }

  async #draw(): Promise<void> {
    const name = this.#pictures.has(this.#chosen) ? this.#chosen : this.#usual;
    const drawing = ++this.#drawings;
    const picture = await this.#pictures.get(name)?.();
    if (!picture || drawing !== this.#drawings) return;
    for (const choice of this.#choices.children) choice.ariaPressed = String(choice.textContent === name);
    const scrolled = name === this.#showing ? this.#body.querySelector(".hw-scroller")?.scrollTop : 0;
    this.#showing = name;
    this.#body.replaceChildren(picture);
    const scroller = this.#body.querySelector(".hw-scroller");
    if (scroller) revealPresent(scroller, scrolled ?? 0);
  }
}

function picturesOf({ pipeline, caches, predictor, hasFields }: Hardware, owner: HardwareOwner) {
  const pictures = new Map<string, Picture>();
  const { goTo } = owner;
  if (pipeline) {
    const diagram = () =>
      element("div", { class: "hw-scroller", tabindex: "0" }, drawDiagram(pipeline, goTo));
    pictures.set("Pipeline", () =>
      element("div", { class: "hw-pipeline" }, drawStages(pipeline, goTo), diagram()),
    );
    pictures.set("Diagram", () => element("div", { class: "hw-pipeline" }, diagram()));
  }
  for (const cache of caches) pictures.set(cache.tally.title, () => drawCache(cache));
  if (predictor) pictures.set("Predictor", () => drawPredictor(predictor, goTo));
  if (hasFields) pictures.set(FIELDS, () => owner.encodings().then((it) => it && drawFields(it)));
  return pictures.set(FIGURES, () => owner.figures().then((it) => it && drawFigures(it, goTo)));
}

/** Scrolls only this part, as `scrollIntoView` would move a narrow page too. */
function revealPresent(scroller: Element, formerTop: number): void {
  if (scroller.querySelector(".hw-diagram"))
    return scroller.scrollTo(scroller.scrollWidth, scroller.scrollHeight);
  scroller.scrollTop = formerTop;
  const [all, own] = [scroller, scroller.querySelector("[aria-current]")].map((it) =>
    it?.getBoundingClientRect(),
  );
  if (!all || !own) return;
  scroller.scrollBy(
    beyond(own.left - all.left, own.right - all.right),
    beyond(own.top - all.top, own.bottom - all.bottom),
  );
}

/** How far to scroll, by the distances between two things' starts and between their ends. */
function beyond(starts: number, ends: number): number {
  return Math.min(0, starts - MARGIN) + Math.max(0, ends + MARGIN);
}
