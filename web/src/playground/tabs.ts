// A tab and an editor for each file, so that each keeps its cursor and its undo history.

import type { Runtime } from "../runtime/client.ts";
import type {
  Diagnostic,
  Project,
  Snapshot,
  SourceFile,
  SourceLine,
  StageView,
} from "../runtime/protocol.ts";
import { button, element } from "../ui/dom.ts";
import { createEditor, type Editor } from "../ui/editor.ts";
import { isError } from "../ui/severity.ts";
import { annotate, breakpointLines, debugGutter, markBreakpoints } from "./debug/gutter.ts";
import { machineOfFile } from "./game/parts.ts";
import { markStages, stageGutter } from "./models/gutter.ts";
import { part } from "./page.ts";

interface Tab {
  handle: HTMLElement;
  pane: HTMLElement;
  editor: Editor;
}

export interface TabsListener {
  project(): Project;
  onEdit(file: SourceFile): void;
  onRun(): void;
}

export class Tabs {
  showing = "";
  /** A line's number was clicked, which has set or cleared its breakpoint. */
  onBreakpoint = (_line: SourceLine, _isSet: boolean) => {};
  readonly #runtime: Runtime;
  readonly #listener: TabsListener;
  #tabs = new Map<string, Tab>();

  constructor(runtime: Runtime, listener: TabsListener) {
    this.#runtime = runtime;
    this.#listener = listener;
    part("tabs").addEventListener("keydown", (event) => this.#moveByKey(event));
  }

  /** Keeps the editors of files that have not changed. */
  load(project: Project, showing = project.files[0]?.name ?? ""): void {
    const old = this.#tabs;
    this.#tabs = new Map();
    for (const file of project.files) {
      const machine = machineOfFile(project, file);
      const existing = old.get(file.name);
      const tab = existing?.editor.text() === file.text ? existing : this.#create(file, machine);
      tab.editor.setMachine(machine);
      this.#tabs.set(file.name, tab);
    }
    for (const [name, tab] of old) {
      if (this.#tabs.get(name) === tab) continue;
      tab.editor.destroy();
      tab.pane.remove();
    }
    part("tabs").replaceChildren(...[...this.#tabs.values()].map(({ handle }) => handle));
    this.show(showing);
  }

  show(name: string): void {
    if (!this.#tabs.has(name)) return;
    this.showing = name;
    for (const [each, { handle, pane }] of this.#tabs) {
      pane.hidden = each !== name;
      handle.ariaSelected = String(each === name);
      handle.tabIndex = each === name ? 0 : -1;
      if (each === name) reveal(handle);
    }
  }

  goTo(name: string, offset: number): Editor | undefined {
    this.show(name);
    const editor = this.#tabs.get(name)?.editor;
    editor?.goTo(offset);
    return editor;
  }

  showDiagnostics(diagnostics: Diagnostic[]): void {
    for (const [name, { handle, editor }] of this.#tabs) {
      const own = diagnostics.filter(({ place }) => place?.file === name);
      editor.showDiagnostics(own);
      handle.classList.toggle("has-errors", own.some(isError));
    }
  }

  markNext(next: Snapshot["next"]): void {
    if (next) this.show(next.file);
    for (const [name, { editor }] of this.#tabs) editor.markLine(next?.file === name ? next.line : null);
  }

  get cursorLine(): SourceLine | null {
    const state = this.#tabs.get(this.showing)?.editor.view.state;
    return state ? { file: this.showing, line: state.doc.lineAt(state.selection.main.head).number } : null;
  }

  goToLine({ file, line }: SourceLine): Editor | undefined {
    const text = this.#tabs.get(file)?.editor.view.state.doc;
    return text && line <= text.lines ? this.goTo(file, text.line(line).from) : undefined;
  }

  /** They move with their lines as the text is edited. */
  get breakpoints(): SourceLine[] {
    return [...this.#tabs].flatMap(([file, { editor }]) =>
      breakpointLines(editor.view).map((line) => ({ file, line })),
    );
  }

  showBreakpoints(lines: SourceLine[]): void {
    for (const [name, { editor }] of this.#tabs) {
      const own = lines.filter(({ file }) => file === name).map(({ line }) => line);
      markBreakpoints(editor.view, own);
    }
  }

  /** Writes a text beside each of these lines. */
  annotate(notes: (SourceLine & { text: string })[]): void {
    for (const [name, { editor }] of this.#tabs) {
      const own = notes.filter(({ file }) => file === name);
      annotate(editor.view, own);
    }
  }

  markStages(stages: StageView[]): void {
    for (const [name, { editor }] of this.#tabs) {
      const own = stages.filter(({ occupant }) => occupant?.line?.file === name);
      markStages(editor.view, own);
    }
  }

  #create({ name, text }: SourceFile, machine: string): Tab {
    const pane = part("editors").appendChild(element("div"));
    const editor = createEditor({
      parent: pane,
      runtime: this.#runtime,
      machine,
      text,
      label: `Source of ${name}`,
      ...(/\.lisp$/i.test(name) && { indentation: 2 }),
      gutter: [debugGutter((line, isSet) => this.onBreakpoint({ file: name, line }, isSet)), stageGutter()],
      explain: (line) =>
        this.#runtime.call("explain", { project: this.#listener.project(), line: { file: name, line } }),
      onChange: (edited) => this.#listener.onEdit({ name, text: edited }),
      onRun: () => this.#listener.onRun(),
    });
    const handle = button(name, () => this.show(name), { role: "tab", "aria-controls": "editors" });
    return { handle, pane, editor };
  }

  #moveByKey(event: KeyboardEvent): void {
    const names = [...this.#tabs.keys()];
    const at = names.indexOf(this.showing);
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    this.show(names.at(target % names.length) ?? "");
    this.#tabs.get(this.showing)?.handle.focus();
  }
}

/** Scrolls only the row of tabs, as `scrollIntoView` would move a narrow page too. */
function reveal(handle: HTMLElement): void {
  const [row, own] = [part("tabs").getBoundingClientRect(), handle.getBoundingClientRect()];
  part("tabs").scrollLeft += Math.min(0, own.left - row.left) + Math.max(0, own.right - row.right);
}
