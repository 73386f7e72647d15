// One block: its listing or its editor, and its buttons.

import { encodeLink } from "../playground/link.ts";
import type { Runtime } from "../runtime/client.ts";
import type { Diagnostic, Listing, Workbook } from "../runtime/protocol.ts";
import { button, element } from "../ui/dom.ts";
import type { Editor } from "../ui/editor.ts";
import { isError } from "../ui/severity.ts";
import { loadScript, RUNTIME_FOLDER } from "./fetched.ts";
import { keep, type Place, type Work } from "./kept.ts";
import { Result } from "./result.ts";
import { runtimeOf } from "./runtimes.ts";
import { tableEditor } from "./table.ts";

export interface Page {
  workbook: Workbook;
  /** Puts the reader's work on the block into the workbook. */
  changed(work: Work): void;
  /** Called after one or more such changes. */
  edited(): void;
  /** Changes whenever the block's program does. */
  program(): string;
  /** Links to the edits in the program's other blocks. */
  otherEdits(): HTMLElement[];
}

const isEmpty = (work: Work) => Object.keys(work).length === 0;

export class LiveBlock {
  readonly family: string;
  readonly #figure: HTMLElement;
  readonly #number: number;
  readonly #page: Page;
  readonly #place: Place;
  readonly #listing: HTMLElement;
  readonly #editorBox = element("div", { class: "editor" });
  readonly #tableBox = element("div");
  readonly #result: Result | null;
  #editor: Editor | null = null;
  #diagnostics: Diagnostic[] = [];
  /** The program that the listing is of. */
  #listed: string;
  #work: Work = {};
  /** What Reset or another browser tab took away, until there is other work. */
  #undone: Work | null = null;
  /** False while it has work that the browser's storage does not take. */
  isKept = true;

  constructor(figure: HTMLElement, number: number, place: Place, page: Page) {
    this.family = figure.dataset["family"] ?? "";
    this.#place = place;
    this.#figure = figure;
    this.#number = number;
    this.#page = page;
    this.#listed = page.program();
    const listing = figure.querySelector<HTMLElement>(".listing");
    if (!listing) throw new Error(`the page lacks block ${number}`);
    this.#listing = listing;
    this.#listing.after(this.#editorBox, this.#tableBox);
    const box = figure.querySelector<HTMLElement>(".result");
    this.#result =
      box &&
      new Result(box, number, {
        workbook: page.workbook,
        runtime: () => this.#runtime(),
        program: () => page.program() + JSON.stringify([this.#work.cards, this.#work.cells]),
        otherEdits: () => page.otherEdits(),
        onChange: () => this.#showButtons(),
        onVerdict: (isSolved) => this.#judge(isSolved),
      });
    figure.addEventListener("asmlab-action", (event) => this.#act((event as CustomEvent<string>).detail));
    const undo = { "data-action": "undo", title: "Bring back your work", hidden: "" };
    this.#button("reset")?.before(button("Undo", () => this.#replace(this.#undone ?? this.#work), undo));
  }

  get isListingOutdated(): boolean {
    return this.#listed !== this.#page.program();
  }

  /** Takes the work that was kept by an earlier visit or by another browser tab. */
  restore(work: Work): void {
    if (!this.isKept || JSON.stringify(work) === JSON.stringify(this.#work)) return;
    this.#closeEditors();
    this.#undone = isEmpty(this.#work) ? null : this.#work;
    this.#show(work);
    // The blocks after it may have edits too.
    if (work.solved) queueMicrotask(() => this.#result?.showSolved());
  }

  show({ html, diagnostics }: Listing): void {
    // The core has escaped all that came from the source.
    this.#listing.innerHTML = html;
    this.#listed = this.#page.program();
    this.#diagnostics = diagnostics;
    this.#editor?.showDiagnostics(diagnostics);
    this.#figure.classList.toggle("faulty", diagnostics.some(isError));
  }

  checkFreshness(): void {
    this.#result?.checkFreshness();
  }

  #runtime(): Promise<Runtime> {
    return runtimeOf(this.family);
  }

  #act(action: string): void {
    const complain = ({ message = "The editor could not be loaded." }) => this.#result?.complain(message);
    if (action === "run") void this.#result?.run();
    else if (action === "stop") void this.#result?.stop();
    else if (action === "debug") this.#debug().catch(complain);
    else if (action === "cards") this.#switchTable().catch(complain);
    else if (action === "reset") this.#reset();
    else if (this.#editor) this.#closeEditor();
    else this.#openEditor().catch(complain);
    this.#showButtons();
  }

  async #debug(): Promise<void> {
    const request = { workbook: this.#page.workbook, block: this.#number };
    const project = await (await this.#runtime()).call("detachBlock", request);
    const url = new URL(`playground.html?debug${await encodeLink(project)}`, RUNTIME_FOLDER);
    // A tab of its own keeps the reader's place and edits, if the browser allows one.
    if (!open(url)) location.assign(url);
  }

  async #switchTable(): Promise<void> {
    if (this.#tableBox.hasChildNodes()) return this.#tableBox.replaceChildren();
    const workbook = structuredClone(this.#page.workbook);
    Object.assign(workbook.blocks[this.#number] ?? {}, { cards: undefined, cells: undefined });
    const table = await (await this.#runtime()).call("table", { workbook, block: this.#number });
    if (!table) throw new Error("The cells are not known until the program assembles.");
    const change = (changes: Work) => {
      const { text } = this.#work;
      this.#change({ ...(text !== undefined && { text }), ...changes });
    };
    this.#tableBox.replaceChildren(tableEditor(table, this.#work, change));
    this.#showButtons();
  }

  async #openEditor(): Promise<void> {
    const [runtime] = await Promise.all([
      this.#runtime(),
      globalThis.asmlabEditor || loadScript("editor.js"),
    ]);
    const [createEditor, machine] = [
      globalThis.asmlabEditor,
      this.#page.workbook.blocks[this.#number]?.machine,
    ];
    if (!createEditor || !machine || this.#editor) return;
    this.#listing.hidden = true;
    this.#tableBox.replaceChildren();
    this.#editor = createEditor({
      parent: this.#editorBox,
      runtime,
      machine,
      text: (this.#work.text ?? this.#place.original).replace(/\n$/, ""),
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

  #closeEditors(): void {
    this.#closeEditor();
    this.#tableBox.replaceChildren();
  }

  #setText(text: string): void {
    const { text: _old, solved: _solved, ...rest } = this.#work;
    this.#change({ ...(text !== this.#place.original && { text }), ...rest });
  }

  #judge(isSolved: boolean): void {
    const { solved, ...rest } = this.#work;
    if (this.#figure.classList.contains("exercise") && isSolved !== Boolean(solved))
      this.#change({ ...rest, ...(isSolved && { solved: true }) });
  }

  #change(work: Work): void {
    this.isKept = keep(this.#place, work);
    if (!isEmpty(work)) this.#undone = null;
    this.#show(work);
    this.#page.edited();
  }

  #show(work: Work): void {
    this.#work = work;
    this.#page.changed(work);
    this.#figure.classList.toggle("edited", !isEmpty(work));
    this.#figure.classList.toggle("solved", work.solved === true);
    this.#figure.classList.toggle("unkept", !this.isKept);
    this.#showButtons();
  }

  #replace(work: Work): void {
    this.#closeEditors();
    this.#change(work);
    if (work.solved) this.#result?.showSolved();
  }

  #reset(): void {
    this.#result?.reset();
    if (!isEmpty(this.#work)) this.#undone = this.#work;
    this.#replace({});
  }

  #button(action: string): HTMLElement | null {
    return this.#figure.querySelector(`.tools [data-action="${action}"]`);
  }

  #showButtons(): void {
    const shown = {
      reset: !isEmpty(this.#work) || this.#result?.isRecorded === false,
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
    this.#button("cards")?.setAttribute("aria-expanded", String(this.#tableBox.hasChildNodes()));
  }
}
