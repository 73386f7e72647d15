// The files that the guest has written, under its console.

import type { Runtime } from "../../runtime/client.ts";
import { button, element } from "../../ui/dom.ts";
import { fromBase64 } from "../base64.ts";
import { showFailure } from "../notices.ts";
import { part } from "../page.ts";
import { counted } from "../status.ts";
import type { Workspace } from "../workspace.ts";
import { addFiles } from "./dialogs.ts";
import { readFile } from "./opening.ts";
import { download } from "./saving.ts";

const MOST_LISTED = 100;

export class WrittenFiles {
  readonly #runtime: Runtime;
  readonly #workspace: Workspace;
  #session: number | null = null;

  constructor(runtime: Runtime, workspace: Workspace) {
    this.#runtime = runtime;
    this.#workspace = workspace;
  }

  watch(session: number | null): void {
    this.#session = session;
    part("written").hidden = true;
  }

  async refresh(): Promise<void> {
    const session = this.#session;
    if (session === null) return;
    const files = await this.#runtime.call("written", { session }).catch(() => []);
    if (session !== this.#session) return;
    part("written").replaceChildren(
      ...files.slice(0, MOST_LISTED).map(([path, size]) => this.#item(session, path, size)),
    );
    part("written").hidden = files.length === 0;
  }

  #item(session: number, path: string, size: number): HTMLElement {
    const act = (name: string, use: (file: Blob) => unknown) => {
      const take = () =>
        this.#runtime.call("writtenFile", { session, path }).then((it) => use(new Blob([fromBase64(it)])));
      return button(name, () => void take().catch(showFailure), {
        class: "quiet",
        "aria-label": `${name} ${path}`,
      });
    };
    return element(
      "li",
      {},
      element("code", {}, path),
      element("span", { class: "hint" }, counted(size, "byte")),
      act("Download", (file) => download(path.replace(/.*\//, ""), file)),
      act("Keep", async (file) => addFiles(this.#workspace, [await readFile(this.#runtime, { path, file })])),
    );
  }
}
