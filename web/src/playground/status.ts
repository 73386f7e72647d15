// The status line, and which controls are of use.

import type { Snapshot } from "../runtime/protocol.ts";
import { withCode } from "../ui/dom.ts";
import { part } from "./page.ts";

type Tone = "idle" | "busy" | "held" | "good" | "bad";

export function showStatus(tone: Tone, message: string): void {
  const status = part("status");
  status.dataset.tone = tone;
  if (status.title === message) return;
  status.title = message;
  status.replaceChildren(...withCode(message));
}

export function showActive(active: boolean): void {
  part("run").ariaDisabled = String(active);
  part("stop").ariaDisabled = String(!active);
}

/** Run starts an edited program afresh, even while the old one is running. */
export function allowRun(): void {
  part("run").ariaDisabled = "false";
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function showCounts(snapshot: Snapshot | null): void {
  const counts = snapshot ? [counted(snapshot.steps, "step")] : [];
  if (snapshot && snapshot.cycles !== null) counts.push(counted(snapshot.cycles, "cycle"));
  part("counts").textContent = counts.join(" · ");
}

/** The first step back after a plain run replays all of that. */
export function showSeeking(progress: number | null): void {
  showStatus(
    "busy",
    progress === null ? "Looking back" : `Replaying the run: ${Math.floor(100 * Math.min(1, progress))}%`,
  );
}
