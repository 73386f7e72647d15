// The files that the user chooses or drops, each with its path.

import { element } from "../../ui/dom.ts";

export interface Chosen {
  path: string;
  file: Blob;
}

/** Reading a dropped folder stops here, which is far more than a project may have. */
const MOST_ENTRIES = 2000;

export const isClutter = (path: string): boolean =>
  /(^|\/)(\.[^/.]|__MACOSX|Thumbs\.db|node_modules)|~$/.test(path);

export function chooseFiles(
  onFiles: (files: Chosen[]) => void,
  kind: "multiple" | "webkitdirectory" = "multiple",
): void {
  const input = element("input", { type: "file", [kind]: "" });
  input.addEventListener("change", () => {
    const files = Array.from(input.files ?? [], (file) => ({
      path: file.webkitRelativePath || file.name,
      file,
    }));
    if (files.length > 0) onFiles(files.filter(({ path }) => kind === "multiple" || !isClutter(path)));
  });
  input.click();
}

export function acceptDrops(onFiles: (files: Promise<Chosen[]>) => void): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const listener = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      // Or the editor would paste the file's text.
      event.stopPropagation();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") onFiles(dropped(event.dataTransfer));
    };
    addEventListener(type, listener, { capture: true });
  }
}

async function dropped({ items }: DataTransfer): Promise<Chosen[]> {
  const all: Chosen[] = [];
  // The items are gone once this first waits.
  for (const { entry, file } of Array.from(items, (it) => ({
    entry: it.webkitGetAsEntry(),
    file: it.getAsFile(),
  }))) {
    if (entry?.isDirectory) await gather(entry, all).catch(refuseFolder);
    else if (file) all.push({ path: file.name, file });
  }
  return all;
}

/** Chromium does this to every page on `file://`. */
function refuseFolder(): never {
  throw new Error("The browser would not read the dropped folder. Choose Open a folder, under Files.");
}

async function gather(entry: FileSystemEntry, all: Chosen[]): Promise<void> {
  if (entry.isFile) {
    const file = await new Promise<File>((take, fail) => (entry as FileSystemFileEntry).file(take, fail));
    return void all.push({ path: entry.fullPath.slice(1), file });
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const more = () => new Promise<FileSystemEntry[]>((take, fail) => reader.readEntries(take, fail));
  for (let some = await more(); some.length > 0 && all.length < MOST_ENTRIES; some = await more())
    for (const inner of some) if (!isClutter(inner.name)) await gather(inner, all);
}
