// Listing, adding, renaming and removing a project's files.

import type { Runtime } from "../../runtime/client.ts";
import { decode } from "../../runtime/encodings.ts";
import type { SourceFile } from "../../runtime/protocol.ts";
import { element } from "../../ui/dom.ts";
import { closingButton, dialogRow, openDialog } from "../dialog.ts";
import { GAME } from "../game/parts.ts";
import { showFailure } from "../notices.ts";
import { sourceFile } from "../project.ts";
import type { Workspace } from "../workspace.ts";
import { type Chosen, chooseFiles } from "./choosing.ts";
import { readFiles } from "./opening.ts";
import { bytesOf, saveAsZip } from "./saving.ts";

const ENCODINGS = [
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "koi8-r",
  "ibm866",
  "windows-1253",
  "windows-1254",
  "gbk",
  "big5",
  "shift_jis",
  "euc-kr",
];

function nameForm(name: string, others: SourceFile[], verb: string, accept: (name: string) => void): Node {
  const field = element("input", {
    "aria-label": "File name",
    placeholder: "name.s, or folder/name.s",
    value: name,
    required: "",
    pattern: ".*\\S.*",
    maxlength: "200",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const form = element("form", { class: "dialog-row" }, field, element("button", { class: "primary" }, verb));
  field.addEventListener("input", () => {
    const taken = others.some((file) => file.name === field.value.trim());
    field.setCustomValidity(taken ? "Another file has this name." : "");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    form.closest("dialog")?.close();
    accept(field.value.trim());
  });
  return form;
}

/** One of the same name is replaced. */
export function addFiles(workspace: Workspace, added: SourceFile[]): void {
  const old = workspace.project.files;
  const fresh = added.filter(({ name }) => !old.some((file) => file.name === name));
  const files = [...old.map((file) => added.find(({ name }) => name === file.name) ?? file), ...fresh];
  if (fresh.length < added.length) workspace.revise(files, added[0]?.name);
  else workspace.rearrange(files, added[0]?.name);
}

/** By their folders, for a project with more files than its tabs can show. */
export function listFiles(workspace: Workspace, onFolder: (files: Chosen[]) => void): void {
  const { project, tabs } = workspace;
  const folders = Map.groupBy(project.files.map(({ name }) => name).toSorted(), (name) =>
    name.replace(/[^/]*$/, ""),
  );
  const lists = [...folders]
    .toSorted(([a], [b]) => a.localeCompare(b))
    .flatMap(([folder, names]) => {
      const link = (name: string) =>
        closingButton(name.slice(folder.length), () => (tabs.show(name), tabs.focus()), { class: "choice" });
      const list = element(
        "ul",
        { class: "choices file-list" },
        ...names.map((name) => element("li", {}, link(name))),
      );
      return folder === "" ? [list] : [element("h3", {}, folder), list];
    });
  const zip = closingButton("Download all as a zip", () => saveAsZip(project));
  openDialog(
    "Files",
    dialogRow(
      zip,
      closingButton("Open a folder", () => chooseFiles(onFolder, "webkitdirectory")),
    ),
    ...lists,
  );
}

export function askForNewFile(runtime: Runtime, workspace: Workspace): void {
  const add = (added: SourceFile[]) => addFiles(workspace, added);
  const addFromDisk = (chosen: Chosen[]) => readFiles(runtime, chosen, false).then(add, showFailure);
  const roles =
    workspace.project.machine === GAME
      ? "The first .lisp or .gcc file is Lambda-Man, each .ghc file a ghost, and the first .txt file the map."
      : "The first file is the program. Another is linked with it if it has a global label that is needed. Any file can be included, or read by the program.";
  openDialog(
    "Add a file",
    element("p", {}, roles),
    nameForm(
      "",
      workspace.project.files,
      "Create",
      (name) => (add([{ name, text: "" }]), workspace.tabs.focus()),
    ),
    dialogRow(closingButton("Add from this computer", () => chooseFiles(addFromDisk))),
  );
}

export function showFileOptions(workspace: Workspace): void {
  const { machine, files } = workspace.project;
  const file = workspace.showing;
  const others = files.filter((other) => other !== file);
  const { linked, ...unlinked } = file;
  const link = element("input", { type: "checkbox" });
  link.checked = linked ?? false;
  link.addEventListener("change", () =>
    workspace.alter(link.checked ? { ...unlinked, linked: true } : unlinked),
  );
  const promote = closingButton(machine === GAME ? "Put this file first" : "Assemble this file first", () =>
    workspace.rearrange([workspace.showing, ...others], file.name),
  );
  const remove = closingButton("Remove", () => workspace.revise(others));
  promote.disabled = files[0] === file;
  remove.disabled = others.length === 0;
  openDialog(
    file.name,
    nameForm(file.name, others, "Rename", (name) => workspace.alter({ ...workspace.showing, name })),
    dialogRow(promote, remove),
    ...(files[0] === file || machine === GAME ? [] : [element("label", {}, link, " Always link this file")]),
    ...(file.encoding === undefined ? [] : [encodingRow(workspace, file, file.encoding)]),
  );
}

/** For a file that is not in UTF-8. A short one may look like another encoding than its own. */
function encodingRow(workspace: Workspace, file: SourceFile, encoding: string): HTMLElement {
  const { files } = workspace.project;
  const withFile = (changed: SourceFile) => files.map((each) => (each === file ? changed : each));
  const options = [...new Set([encoding, ...ENCODINGS])].map((name) => element("option", {}, name));
  const picker = element("select", { "aria-label": "Read it as" }, ...options);
  const bytes = bytesOf(file);
  picker.disabled = bytes === undefined || encoding.startsWith("utf-16");
  picker.addEventListener("change", () => {
    const reread = sourceFile(file.name, decode(picker.value, bytes ?? new Uint8Array(), true), picker.value);
    workspace.revise(withFile({ ...file, ...reread }));
  });
  const { encoding: _, ...converted } = file;
  const convert = closingButton("Convert to UTF-8", () => workspace.alter(converted));
  return dialogRow(element("label", {}, "Read it as ", picker), convert);
}
