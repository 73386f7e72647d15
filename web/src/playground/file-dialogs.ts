// Adding, renaming and removing a project's files.

import type { Runtime } from "../runtime/client.ts";
import { decode } from "../runtime/encodings.ts";
import type { SourceFile } from "../runtime/protocol.ts";
import { element } from "../ui/dom.ts";
import { closingButton, dialogRow, openDialog } from "./dialog.ts";
import { bytesOf, chooseFiles, readFiles } from "./disk.ts";
import { GAME } from "./game/parts.ts";
import { showFailure } from "./notices.ts";
import { sourceFile } from "./project.ts";
import type { Workspace } from "./workspace.ts";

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
    placeholder: "File name",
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

export function askForNewFile(runtime: Runtime, workspace: Workspace): void {
  function add(added: SourceFile[]): void {
    const old = workspace.project.files;
    const fresh = added.filter(({ name }) => !old.some((file) => file.name === name));
    const files = [...old.map((file) => added.find(({ name }) => name === file.name) ?? file), ...fresh];
    if (fresh.length < added.length) workspace.replace({ ...workspace.project, files }, added[0]?.name);
    else workspace.rearrange(files, added[0]?.name);
  }
  const addFromDisk = (chosen: File[]) =>
    readFiles(runtime, chosen, workspace.project.machine).then(({ files }) => add(files), showFailure);

  const roles =
    workspace.project.machine === GAME
      ? "The first .lisp or .gcc file is Lambda-Man, each .ghc file a ghost, and the first .txt file the map."
      : "The first file is assembled, unless an asmlab.toml lists others. Any file can be included, or read by the program.";
  openDialog(
    "Add a file",
    element("p", {}, roles),
    nameForm("", workspace.project.files, "Create", (name) => add([{ name, text: "" }])),
    dialogRow(closingButton("Add from this computer", () => chooseFiles(addFromDisk))),
  );
}

export function showFileOptions(workspace: Workspace): void {
  const { machine, files } = workspace.project;
  const file = workspace.showing;
  const others = files.filter((other) => other !== file);
  const renamed = (name: string) => files.map((each) => (each === file ? { ...file, name } : each));
  const promote = closingButton(machine === GAME ? "Put this file first" : "Assemble this file first", () =>
    workspace.rearrange([file, ...others], file.name),
  );
  const remove = closingButton("Remove", () => workspace.replace({ ...workspace.project, files: others }));
  promote.disabled = files[0] === file;
  remove.disabled = others.length === 0;
  openDialog(
    file.name,
    nameForm(file.name, others, "Rename", (name) => workspace.rearrange(renamed(name), name)),
    dialogRow(promote, remove),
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
    workspace.replace({ ...workspace.project, files: withFile(reread) }, file.name);
  });
  const convert = closingButton("Convert to UTF-8", () =>
    workspace.rearrange(withFile(sourceFile(file.name, file.text)), file.name),
  );
  return dialogRow(element("label", {}, "Read it as ", picker), convert);
}
