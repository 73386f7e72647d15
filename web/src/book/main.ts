// Makes a page's blocks live. They share one workbook, so an edit to one takes effect in the runs of all.

import { Runtime } from "../runtime/client.ts";
import type { Workbook } from "../runtime/protocol.ts";
import { button, element } from "../ui/dom.ts";
import { LiveBlock } from "./block.ts";
import { keepEdit, keptEdits, keyOf } from "./edits.ts";

/** How long typing must pause before the page is assembled again. */
const PAUSE_MS = 200;

const workbook = JSON.parse(document.getElementById("asmlab:workbook")?.textContent ?? "") as Workbook;
const runtime = new Runtime();
const blocks = new Map<number, LiveBlock>();
let timer: ReturnType<typeof setTimeout> | undefined;
let edition = 0;

async function assemble(): Promise<void> {
  const asked = edition;
  // A runtime that has failed says so in the next run.
  const listings = await runtime.call("listings", { workbook }).catch(() => []);
  if (asked === edition) for (const listing of listings) blocks.get(listing.block)?.show(listing);
}

/** The texts of the blocks that make one program with this one. */
function programOf(number: number): string {
  const key = (index: number) =>
    JSON.stringify([workbook.blocks[index]?.machine, workbook.blocks[index]?.program]);
  const parts = workbook.blocks.filter((_, index) => key(index) === key(number));
  return JSON.stringify(parts.map(({ text }) => text));
}

function edited(): void {
  edition++;
  for (const block of blocks.values()) block.checkFreshness();
  clearTimeout(timer);
  timer = setTimeout(() => void assemble(), PAUSE_MS);
}

/** The author has changed or removed the block, or another book is served at this address. */
function showOrphan(key: string, text: string): void {
  const discard = button("Discard", () => keepEdit(key, null) && orphan.remove());
  const note = element("p", {}, "You wrote this in a block that the page no longer has. ", discard);
  const orphan = element("aside", { class: "orphan" }, note, element("pre", { tabindex: "0" }, text));
  document.querySelector("main > .neighbours")?.before(orphan);
}

const originals = workbook.blocks.map(({ text }) => text);
const byKey = new Map<string, LiveBlock>();
for (const figure of document.querySelectorAll<HTMLElement>("figure.block")) {
  const number = Number(figure.dataset["block"]);
  const key = keyOf(originals, number);
  const page = { runtime, workbook, edited, program: () => programOf(number) };
  const block = new LiveBlock(figure, number, key, page);
  blocks.set(number, block);
  byKey.set(key, block);
}

function restoreEdits(): void {
  const kept = keptEdits();
  for (const [key, block] of byKey) block.restore(kept.get(key) ?? null);
}

restoreEdits();
for (const [key, text] of keptEdits()) {
  // An author who has copied an edit into the Markdown has no more use for it.
  if (!byKey.has(key) && !originals.includes(text)) showOrphan(key, text);
}
addEventListener("storage", restoreEdits);
// A page that the Back button brings from the browser's cache has missed those events.
addEventListener("pageshow", restoreEdits);
addEventListener("beforeunload", (event) => {
  if ([...blocks.values()].some(({ isKept }) => !isKept)) event.preventDefault();
});
