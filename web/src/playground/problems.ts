// A project's diagnostics: checked as it is edited, underlined, and listed under the editor.

import type { Runtime } from "../runtime/client.ts";
import type { Diagnostic, Place, Project } from "../runtime/protocol.ts";
import { element, withCode } from "../ui/dom.ts";
import { isError } from "../ui/severity.ts";
import { part } from "./page.ts";
import { counted, showActive, showStatus } from "./status.ts";
import type { Tabs } from "./tabs.ts";

const TYPING_PAUSE_MS = 300;
const MOST_LISTED = 100;

export class Problems {
  readonly #runtime: Runtime;
  readonly #tabs: Tabs;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** The project whose check is awaited. */
  #checking: Project | null = null;

  constructor(runtime: Runtime, tabs: Tabs) {
    this.#runtime = runtime;
    this.#tabs = tabs;
  }

  checkSoon(project: Project): void {
    clearTimeout(this.#timer);
    this.#checking = project;
    this.#timer = setTimeout(async () => {
      const diagnostics = await this.#runtime
        .call("check", { project })
        .catch((error: Error) => [unplaced(error)]);
      if (this.#checking === project) this.show(project, diagnostics);
    }, TYPING_PAUSE_MS);
  }

  show(project: Project, diagnostics: Diagnostic[]): void {
    clearTimeout(this.#timer);
    this.#checking = null;
    this.#tabs.showDiagnostics(diagnostics);
    const items = diagnostics.slice(0, MOST_LISTED).map((diagnostic) => this.#item(project, diagnostic));
    const unlisted = diagnostics.length - items.length;
    if (unlisted > 0) items.push(element("li", { class: "hint" }, `and ${unlisted} more`));
    part("problems").replaceChildren(...items);
    part("problems").hidden = items.length === 0;
  }

  /** Says that errors keep a program from starting. */
  refuseToStart(diagnostics: Diagnostic[], goToFirst: boolean): void {
    const errors = diagnostics.filter(isError);
    showActive(false);
    showStatus("bad", `${counted(errors.length, "error")} in the source`);
    const place = errors[0]?.place;
    if (goToFirst && place) this.#tabs.goTo(place.file, place.from)?.focus();
  }

  #item({ files }: Project, { severity, message, place, related }: Diagnostic): HTMLElement {
    const link = (kind: string, text: string, to: Place | null) => {
      const before = to && files.find(({ name }) => name === to.file)?.text.slice(0, to.from);
      const where =
        to && typeof before === "string" ? `${to.file}:${before.split("\n").length}` : (to?.file ?? "");
      const parts = [
        element("b", {}, kind),
        element("span", {}, ...withCode(text)),
        element("code", {}, where),
      ];
      const made = element("button", { class: `problem problem-${kind || "related"}` }, ...parts);
      made.addEventListener("click", () => to && this.#tabs.goTo(to.file, to.from)?.focus());
      return made;
    };
    return element(
      "li",
      {},
      link(severity, message, place),
      ...related.map(([text, to]) => link("", text, to)),
    );
  }
}

export function unplaced({ message }: Error): Diagnostic {
  return { severity: "error", message, rendered: message, place: null, related: [] };
}
