// A branch predictor's table, under its latest guess.

import type { Prediction, Predictor, PredictorEntry } from "../../runtime/protocol.ts";
import { element } from "../dom.ts";
import { classes, compact, drawEvent, drawNote, drawTally, type GoTo, lineLink } from "./parts.ts";

export function drawPredictor(predictor: Predictor, goTo: GoTo): HTMLElement {
  const { tally, history, last, isLit, entries, entryCount } = predictor;
  const table = element(
    "ol",
    { class: "hw-entries hw-scroller", "aria-label": "Entries", tabindex: "0" },
    ...entries.map((entry) => drawEntry(entry, last?.entry === entry.index ? last : null, isLit)),
  );
  const part = `These are entries ${entries[0]?.index} to ${entries.at(-1)?.index} of ${entryCount}.`;
  return element(
    "div",
    { class: "hw-predictor" },
    drawTally(tally),
    last ? drawPrediction(last, isLit, goTo) : drawNote("No branch yet."),
    history.length > 0 ? drawHistory(history) : "",
    entries.length > 0 ? table : drawNote("This kind of predictor has no table."),
    entries.length > 0 && entries.length < entryCount ? drawNote(part) : "",
  );
}

const direction = (isTaken: boolean) => (isTaken ? "taken" : "not taken");

function drawPrediction(it: Prediction, isLit: boolean, goTo: GoTo): HTMLElement {
  const isRight = it.wasGuessedTaken === it.isTaken;
  const story = [
    element("code", {}, lineLink(compact(it.text), it.line, goTo)),
    ` at ${it.address} was guessed ${direction(it.wasGuessedTaken)}`,
    it.entry === null ? "" : ` by entry ${it.entry}`,
    `, ${isRight ? "and" : "but"} is ${direction(it.isTaken)}.`,
  ];
  return drawEvent(isRight ? "Right" : "Wrong", isRight, isLit, ...story);
}

function drawHistory(history: boolean[]): HTMLElement {
  const outcomes = history.map((isTaken) =>
    element("span", { class: isTaken ? "hw-taken" : "", title: direction(isTaken) }, isTaken ? "T" : "N"),
  );
  return element("p", { class: "hw-history" }, "History, the oldest first ", ...outcomes);
}

/** `asker` is given for the entry that it has asked. */
function drawEntry({ index, saysTaken, state }: PredictorEntry, asker: Prediction | null, isLit: boolean) {
  const isRight = asker?.wasGuessedTaken === asker?.isTaken;
  const marks = asker && {
    class: classes({ "hw-good": isRight, "hw-bad": !isRight, "hw-past": !isLit }),
    "aria-current": "true",
  };
  return element(
    "li",
    { ...marks },
    element("b", {}, String(index)),
    " ",
    element("span", { class: saysTaken ? "hw-taken" : "", "aria-hidden": "true" }, saysTaken ? "T" : "N"),
    ` ${state}`,
  );
}
