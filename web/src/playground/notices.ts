// Messages under the toolbar. A topic has one at a time.

import { button, element, withCode } from "../ui/dom.ts";
import { part } from "./page.ts";

type Topic = "storage" | "replaced" | "failure" | "elsewhere" | "disk" | "screen" | "test";

const shown = new Map<Topic, HTMLElement>();

export function showNotice(
  topic: Topic,
  message: string,
  actions: Record<string, () => void> = {},
  dismiss = () => dismissNotice(topic),
): void {
  dismissNotice(topic);
  const notice = element(
    "div",
    { class: `notice notice-${topic}` },
    element("p", {}, ...withCode(message)),
    ...Object.entries(actions).map(([name, act]) => button(name, act)),
    button("×", dismiss, { class: "quiet", "aria-label": "Dismiss" }),
  );
  shown.set(topic, notice);
  part("notices").append(notice);
}

export function dismissNotice(topic: Topic): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

export function showFailure(error: unknown): void {
  showNotice("failure", error instanceof Error ? error.message : String(error));
}
