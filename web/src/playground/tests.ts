// The pane that runs the specs among a project's files.

import workerSource from "asmlab:worker";
import { Runtime } from "../runtime/client.ts";
import type { TestCase, TestResult } from "../runtime/protocol.ts";
import { button, element, withCode } from "../ui/dom.ts";
import { onClick, part } from "./page.ts";
import { specsOf } from "./project.ts";
import type { Workspace } from "./workspace.ts";

export class Tests {
  /** A spec is one long call, so it has a worker of its own, which Stop can end. */
  readonly #runtime = new Runtime(workerSource);
  readonly #workspace: Workspace;
  readonly #onDebug: (test: TestCase) => void;
  #running: object | null = null;

  constructor(workspace: Workspace, onDebug: (test: TestCase) => void) {
    this.#workspace = workspace;
    this.#onDebug = onDebug;
    onClick("run-tests", () => (this.#running ? this.#stop("Stopped") : this.#run()));
  }

  /** The project has changed, so that any results are of another program. */
  outdate(): void {
    part("tests-panel").hidden = specsOf(this.#workspace.project).length === 0;
    if (this.#running || part("test-results").hasChildNodes()) this.#stop("Edited since");
  }

  clear(): void {
    this.#stop("");
    part("test-results").replaceChildren();
  }

  #stop(summary: string): void {
    if (this.#running) this.#runtime.restart();
    this.#end(summary);
  }

  #end(summary: string): void {
    this.#running = null;
    part("run-tests").textContent = "Run tests";
    part("test-summary").textContent = summary;
  }

  async #run(): Promise<void> {
    const [{ project }, run, list] = [this.#workspace, (this.#running = {}), part("test-results")];
    const [specs, all] = [specsOf(project), [] as TestResult[]];
    part("run-tests").textContent = "Stop tests";
    part("test-summary").textContent = "Running";
    list.replaceChildren();
    for (const spec of specs) {
      const { problem, tests } = await this.#runtime
        .call("test", { project, spec })
        .catch(({ message }: Error) => ({ problem: message, tests: [] }));
      if (run !== this.#running) return;
      if (specs.length > 1) list.append(element("h3", {}, spec));
      if (problem) list.append(element("pre", { class: "test-problem" }, ...withCode(problem)));
      else
        list.append(
          ...tests.map((test, index) => this.#item(test, tests.findIndex((it) => !it.hasPassed) === index)),
        );
      all.push(...tests);
    }
    this.#end(
      all.length > 0 ? `${all.filter(({ hasPassed }) => hasPassed).length} of ${all.length} pass` : "",
    );
  }

  #item({ case: test, hasPassed, message, details, line }: TestResult, isOpen: boolean): HTMLElement {
    const debug = button("Debug this case", () => this.#onDebug(test));
    const place = line
      ? [button(`${line.file}:${line.line}`, () => this.#workspace.tabs.goToLine(line)?.focus())]
      : [];
    const heading = element("summary", {}, element("b", {}, hasPassed ? "passed" : "failed"), " ", test.name);
    const explanation = hasPassed
      ? []
      : [element("p", {}, ...withCode(message)), element("pre", {}, ...withCode(details))];
    const attributes = { class: hasPassed ? "test-passed" : "test-failed", ...(isOpen && { open: "" }) };
    return element(
      "details",
      attributes,
      heading,
      ...explanation,
      element("div", { class: "dialog-row" }, debug, ...place),
    );
  }
}
