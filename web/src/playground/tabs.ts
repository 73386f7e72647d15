// A tab and an editor for each file, so that each keeps its cursor and its undo history.

import type { Runtime } from "../runtime/client.ts";
import type {
  Diagnostic,
  Point,
  Project,
  Snapshot,
  SourceFile,
  SourceLine,
  StageView,
} from "../runtime/protocol.ts";
import { button, element } from "../ui/dom.ts";
import { createEditor, type Editor } from "../ui/editor.ts";
import { isError } from "../ui/severity.ts";
import { annotate, debugGutter, markPoints, pointsIn } from "./debug/gutter.ts";
import { machineOfFile } from "./game/parts.ts";
import { markStages, stageGutter } from "./models/gutter.ts";
import { completion, goingToDefinitions } from "./names.ts";
import { part } from "./page.ts";
import { counted } from "./status.ts";

interface Tab {
  name: string;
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
  onLineNumber = (_line: SourceLine) => {};
  readonly #runtime: Runtime;
  readonly #listener: TabsListener;
  #tabs = new Map<string, Tab>();

  constructor(runtime: Runtime, listener: TabsListener) {
    this.#runtime = runtime;
    this.#listener = listener;
    part("tabs").addEventListener("keydown", (event) => this.#moveByKey(event));
  }

  /** A file that stays keeps its editor, and with that its points and its undo history. */
  load(project: Project, showing = project.files[0]?.name ?? ""): void {
    const old = this.#tabs;
    this.#tabs = new Map();
    for (const file of project.files) {
      const machine = machineOfFile(project, file);
      const tab = old.get(file.name) ?? this.#create(file, machine);
      old.delete(file.name);
      this.#tabs.set(file.name, tab);
      if (tab.editor.text() !== file.text) tab.editor.setText(file.text);
      tab.editor.setMachine(machine);
      tab.pane.dataset.binary =
        file.bytes === undefined
          ? ""
          : `${file.name} is no text. It has ${counted(atob(file.bytes).length, "byte")}.`;
    }
    old.forEach(destroy);
    part("tabs").replaceChildren(...[...this.#tabs.values()].map(({ handle }) => handle));
    this.show(this.#tabs.has(showing) ? showing : (project.files[0]?.name ?? ""));
  }

  clear(): void {
    this.#tabs.forEach(destroy);
    this.#tabs.clear();
  }

  rename(old: string, name: string): void {
    const tab = this.#tabs.get(old);
    if (!tab) return;
    this.#tabs.delete(old);
    this.#tabs.set(name, tab);
    tab.name = tab.handle.textContent = name;
  }

  /** Marks the tabs of the files that differ from those on disk. */
  markUnsaved(names: string[]): void {
    for (const [name, { handle }] of this.#tabs) handle.classList.toggle("unsaved", names.includes(name));
  }

  focus(): void {
    this.#tabs.get(this.showing)?.editor.focus();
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

  /** Those on the lines of the files, which they follow through edits. */
  get points(): Point[] {
    return [...this.#tabs].flatMap(([file, { editor }]) =>
      pointsIn(editor.view).map(([line, point]) => ({
        ...point,
        spec: { ...point.spec, line: { file, line } },
      })),
    );
  }

  /** Gives those that lie in no tab. */
  showPoints(points: Point[]): Point[] {
    for (const [name, { editor }] of this.#tabs)
      markPoints(
        editor.view,
        points.filter(({ spec }) => spec.line?.file === name),
      );
    return points.filter(({ spec }) => !spec.line || !this.#tabs.has(spec.line.file));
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
    const [runtime, listener, pane] = [
      this.#runtime,
      this.#listener,
      part("editors").appendChild(element("div")),
    ];
    const tab = { name };
    const about = () => ({ project: listener.project(), file: tab.name });
    const editor = createEditor({
      parent: pane,
      runtime,
      machine,
      text,
      label: () => `Source of ${tab.name}`,
      ...(/\.lisp$/i.test(name) && { indentation: 2 }),
      extensions: [
        debugGutter((line) => this.onLineNumber({ file: tab.name, line })),
        stageGutter(),
        completion((offset) => runtime.call("complete", { ...about(), offset })),
        goingToDefinitions(async (offset) => {
          const place = await runtime.call("definition", { ...about(), offset }).catch(() => null);
          if (place) this.goTo(place.file, place.from)?.focus();
        }),
      ],
      explain: (line) =>
        runtime.call("explain", { project: listener.project(), line: { file: tab.name, line } }),
      onChange(edited) {
        const isKnown = listener
          .project()
          .files.some((file) => file.name === tab.name && file.text === edited);
        if (!isKnown) listener.onEdit({ name: tab.name, text: edited });
      },
      onRun: () => listener.onRun(),
    });
    const handle = button(name, () => this.show(tab.name), { role: "tab", "aria-controls": "editors" });
    return Object.assign(tab, { handle, pane, editor });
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

function destroy({ editor, pane }: Tab): void {
  editor.destroy();
  pane.remove();
}

/** Scrolls only the row of tabs, as `scrollIntoView` would move a narrow page too. */
function reveal(handle: HTMLElement): void {
  const [row, own] = [part("tabs").getBoundingClientRect(), handle.getBoundingClientRect()];
  part("tabs").scrollLeft += Math.min(0, own.left - row.left) + Math.max(0, own.right - row.right);
}
