// One block: its listing or its editor, and its buttons.

import { encodeLink } from "../playground/link.ts";
import type { Runtime } from "../runtime/client.ts";
import type { Diagnostic, Listing, Workbook } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { createEditor, type Editor } from "../ui/editor.ts";
import { Result } from "./result.ts";

const RUNTIME_FOLDER = (document.currentScript as HTMLScriptElement).src;

export interface Page {
  runtime: Runtime;
  workbook: Workbook;
  /** Called after a block's text has changed. */
  edited(): void;
  /** Changes whenever the block's program does. */
  program(): string;
}

export class LiveBlock {
  readonly #figure: HTMLElement;
  readonly #number: number;
  readonly #page: Page;
  readonly #source: Workbook["blocks"][number];
  readonly #original: string;
  readonly #listing: HTMLElement;
  readonly #editorBox = element("div", { class: "editor" });
  readonly #result: Result | null;
  #editor: Editor | null = null;
  #diagnostics: Diagnostic[] = [];

  constructor(figure: HTMLElement, number: number, page: Page) {
    this.#figure = figure;
    this.#number = number;
    this.#page = page;
    const [source, listing] = [page.workbook.blocks[number], figure.querySelector<HTMLElement>(".listing")];
    if (!source || !listing) throw new Error(`the page lacks block ${number}`);
    this.#source = source;
    this.#original = this.#source.text;
    this.#listing = listing;
    this.#listing.after(this.#editorBox);
    const box = figure.querySelector<HTMLElement>(".result");
    this.#result = box && new Result(box, number, page, () => this.#showButtons());
    figure.addEventListener("asmlab-action", (event) => this.#act((event as CustomEvent<string>).detail));
  }

  show({ html, diagnostics }: Listing): void {
    // The core has escaped all that came from the source.
    this.#listing.innerHTML = html;
    this.#diagnostics = diagnostics;
    this.#editor?.showDiagnostics(diagnostics);
    this.#figure.classList.toggle(
      "faulty",
      diagnostics.some(({ severity }) => severity === "error"),
    );
  }

  checkFreshness(): void {
    this.#result?.checkFreshness();
  }

  #act(action: string): void {
    if (action === "run") void this.#result?.run();
    else if (action === "stop") void this.#result?.stop();
    else if (action === "debug") void this.#debug();
    else if (action === "reset") this.#reset();
    else if (this.#editor) this.#closeEditor();
    else this.#openEditor();
    this.#showButtons();
  }

  async #debug(): Promise<void> {
    const { runtime, workbook } = this.#page;
    try {
      const project = await runtime.call("detachBlock", { workbook, block: this.#number });
      const url = new URL(`playground.html?debug${await encodeLink(project)}`, RUNTIME_FOLDER);
      // A tab of its own keeps the reader's place and edits, if the browser allows one.
      if (!open(url)) location.assign(url);
    } catch (error) {
      this.#result?.complain(String(error));
    }
  }

  #openEditor(): void {
    const { machine, text } = this.#source;
    this.#listing.hidden = true;
    this.#editor = createEditor({
      parent: this.#editorBox,
      runtime: this.#page.runtime,
      machine,
      text: text.replace(/\n$/, ""),
      label: `${machine} source`,
      onChange: (edited) => this.#setText(`${edited}\n`),
      onRun: () => this.#act(this.#result ? "run" : "edit"),
    });
    this.#editor.showDiagnostics(this.#diagnostics);
    this.#editor.focus();
  }

  #closeEditor(): void {
    const hadFocus = this.#editorBox.contains(document.activeElement);
    this.#editor?.destroy();
    this.#editor = null;
    this.#listing.hidden = false;
    if (hadFocus) this.#button("edit")?.focus();
  }

  #setText(text: string): void {
    this.#source.text = text;
    this.#page.edited();
    this.#showButtons();
  }

  #reset(): void {
    this.#closeEditor();
    this.#result?.reset();
    this.#setText(this.#original);
  }

  #button(action: string): HTMLElement | null {
    return this.#figure.querySelector(`.tools [data-action="${action}"]`);
  }

  #showButtons(): void {
    const shown = {
      reset: this.#source.text !== this.#original || this.#result?.isRecorded === false,
      stop: this.#result?.isRunning === true,
    };
    for (const [action, isShown] of Object.entries(shown)) {
      const button = this.#button(action);
      // The focus would otherwise fall back to the top of the page.
      if (!isShown && button === document.activeElement)
        (this.#button("run") ?? this.#button("edit"))?.focus();
      button?.toggleAttribute("hidden", !isShown);
    }
    this.#button("edit")?.replaceChildren(this.#editor ? "Done" : "Edit");
  }
}
