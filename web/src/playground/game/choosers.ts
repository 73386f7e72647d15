// The dialogs that put a built-in player, ghost or maze, or a generated maze, into a game.

import type { Runtime } from "../../runtime/client.ts";
import type { BuiltIn, Contest, SourceFile } from "../../runtime/protocol.ts";
import { element } from "../../ui/dom.ts";
import { choice } from "../choosers.ts";
import { closingButton, openDialog } from "../dialog.ts";
import type { Workspace } from "../workspace.ts";
import { plays, type Role } from "./parts.ts";

function field(value: number): HTMLInputElement {
  return element("input", { type: "number", min: "0", max: "4294967295", required: "", value: `${value}` });
}

export class GameChoosers {
  readonly #runtime: Runtime;
  readonly #workspace: Workspace;
  readonly #contest: Contest;
  /** Texts that can be had again, so that replacing one need not put the project under Earlier work. */
  readonly #stock: Set<string>;
  #recipe = { width: 25, height: 21, seed: 0 };

  constructor(runtime: Runtime, workspace: Workspace, contest: Contest) {
    this.#runtime = runtime;
    this.#workspace = workspace;
    this.#contest = contest;
    const builtIn = [...contest.player, ...contest.ghost, ...contest.maze];
    this.#stock = new Set(builtIn.flatMap(({ files }) => files.map(({ text }) => text)));
  }

  chooseMaze(): void {
    openDialog("Maze", this.#list("maze"), element("h3", {}, "Or generate one"), this.#generator());
  }

  choosePlayers(): void {
    openDialog(
      "Players",
      element("h3", {}, "Lambda-Man"),
      this.#list("player"),
      element("h3", {}, "Ghosts"),
      element("p", {}, "The ghosts take up to four programs in turn. Choose one for all, or add one."),
      this.#list("ghost"),
    );
  }

  #list(role: Role): HTMLElement {
    const item = ({ name, summary, files }: BuiltIn) => {
      const extension = files[0]?.name.split(".").at(-1) ?? "";
      const replace = choice(name, extension, summary, () => this.#put(files, (file) => plays(role, file)));
      const add = closingButton("Add", () => this.#put(files, () => false), { "aria-label": `Add ${name}` });
      return element("li", {}, replace, role === "ghost" ? add : "");
    };
    return element("ul", { class: "choices" }, ...this.#contest[role].map(item));
  }

  #generator(): HTMLElement {
    const width = field(this.#recipe.width);
    const height = field(this.#recipe.height);
    const seed = field(this.#recipe.seed);
    const refusal = element("p", { role: "alert" });
    const form = element(
      "form",
      { class: "generator" },
      element("label", {}, "Width", width),
      element("label", {}, "Height", height),
      element("label", {}, "Seed", seed),
      element("button", { class: "primary" }, "Generate"),
      refusal,
    );
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const recipe = { width: width.valueAsNumber, height: height.valueAsNumber, seed: seed.valueAsNumber };
      const text = await this.#runtime.call("generateMaze", recipe).catch((error: Error) => error);
      if (text instanceof Error) return refusal.replaceChildren(`Cannot generate it: ${text.message}.`);
      this.#recipe = { ...recipe, seed: recipe.seed + 1 };
      this.#stock.add(text);
      form.closest("dialog")?.close();
      this.#put([{ name: `maze-${recipe.seed}.txt`, text }], (file) => plays("maze", file));
    });
    return form;
  }

  /** The first of `incoming` takes the place of the first file that `leaves`, and what it includes goes last. */
  #put(incoming: SourceFile[], leaves: (file: SourceFile) => boolean): void {
    const old = this.#workspace.project.files;
    const isLost = (file: SourceFile) => leaves(file) || incoming.some(({ name }) => name === file.name);
    const place = old.findIndex(isLost);
    const files = old
      .filter((file) => !isLost(file))
      .toSpliced(place < 0 ? old.length : place, 0, ...incoming.slice(0, 1))
      .concat(incoming.slice(1));
    const showing = incoming[0]?.name;
    if (old.filter(isLost).every(({ text }) => this.#stock.has(text)))
      this.#workspace.rearrange(files, showing);
    else this.#workspace.revise(files, showing);
  }
}
