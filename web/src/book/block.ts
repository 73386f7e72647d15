// One block: its listing or its editor, and its buttons.

import { encodeLink } from "../playground/link.ts";
import type { Runtime } from "../runtime/client.ts";
import type { Diagnostic, Listing, Workbook } from "../runtime/protocol.ts";
import { button, element } from "../ui/dom.ts";
import type { Editor } from "../ui/editor.ts";
import { isError } from "../ui/severity.ts";
import { keepEdit } from "./edits.ts";
import { loadScript, RUNTIME_FOLDER } from "./fetched.ts";
import { Result } from "./result.ts";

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
  readonly #key: string;
  readonly #listing: HTMLElement;
  readonly #editorBox = element("div", { class: "editor" });
  readonly #result: Result | null;
  #editor: Editor | null = null;
  #diagnostics: Diagnostic[] = [];
  /** The edit that Reset or another browser tab took away, until there is another. */
  #undone: string | null = null;
  /** False while it has an edit that the browser's storage does not take. */
  isKept = true;

  /** Its edits are kept under `key`. */
  constructor(figure: HTMLElement, number: number, key: string, page: Page) {
    this.#key = key;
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
    const undo = { "data-action": "undo", title: "Bring back your edit", hidden: "" };
    this.#button("reset")?.before(button("Undo", () => this.#undo(), undo));
  }

  /** Takes the edit that was kept by an earlier visit or by another browser tab. Null says that none is. */
  restore(kept: string | null): void {
    const text = kept ?? this.#original;
    if (!this.isKept || text === this.#source.text) return;
    this.#closeEditor();
    this.#undone = this.#source.text === this.#original ? null : this.#source.text;
    this.#showText(text);
  }

  show({ html, diagnostics }: Listing): void {
    // The core has escaped all that came from the source.
    this.#listing.innerHTML = html;
    this.#diagnostics = diagnostics;
    this.#editor?.showDiagnostics(diagnostics);
    this.#figure.classList.toggle("faulty", diagnostics.some(isError));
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
    else void this.#openEditor();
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

  async #openEditor(): Promise<void> {
    if (!globalThis.asmlabEditor) {
      const failed = () => this.#result?.complain("The editor could not be loaded.");
      await loadScript("editor.js").catch(failed);
    }
    const createEditor = globalThis.asmlabEditor;
    if (!createEditor || this.#editor) return;
    const { machine, text } = this.#source;
    this.#listing.hidden = true;
    this.#editor = createEditor({
      parent: this.#editorBox,
      runtime: this.#page.runtime,
      machine,
      text: text.replace(/\n$/, ""),
      label: () => `${machine} source`,
      onChange: (edited) => this.#setText(`${edited}\n`),
      onRun: () => this.#act(this.#result ? "run" : "edit"),
    });
    this.#editor.showDiagnostics(this.#diagnostics);
    this.#editor.focus();
    this.#showButtons();
  }

  #closeEditor(): void {
    const hadFocus = this.#editorBox.contains(document.activeElement);
    this.#editor?.destroy();
    this.#editor = null;
    this.#listing.hidden = false;
    if (hadFocus) this.#button("edit")?.focus();
  }

  #setText(text: string): void {
    this.isKept = keepEdit(this.#key, text === this.#original ? null : text);
    if (text !== this.#original) this.#undone = null;
    this.#showText(text);
  }

  #showText(text: string): void {
    this.#source.text = text;
    this.#figure.classList.toggle("edited", text !== this.#original);
    this.#page.edited();
    this.#showButtons();
  }

  #reset(): void {
    this.#closeEditor();
    this.#result?.reset();
    if (this.#source.text !== this.#original) this.#undone = this.#source.text;
    this.#setText(this.#original);
  }

  #undo(): void {
    this.#closeEditor();
    this.#setText(this.#undone ?? this.#source.text);
  }

  #button(action: string): HTMLElement | null {
    return this.#figure.querySelector(`.tools [data-action="${action}"]`);
  }

  #showButtons(): void {
    const shown = {
      reset: this.#source.text !== this.#original || this.#result?.isRecorded === false,
      stop: this.#result?.isRunning === true,
      undo: this.#undone !== null,
    };
    for (const [action, isShown] of Object.entries(shown)) {
      const tool = this.#button(action);
      // The focus would otherwise fall back to the top of the page.
      if (!isShown && tool === document.activeElement) (this.#button("run") ?? this.#button("edit"))?.focus();
      tool?.toggleAttribute("hidden", !isShown);
    }
    this.#button("edit")?.replaceChildren(this.#editor ? "Done" : "Edit");
  }
}
