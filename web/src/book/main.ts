// Makes a page's blocks live. They share one workbook, so an edit to one takes effect in the runs of all.

import { Runtime } from "../runtime/client.ts";
import type { Workbook } from "../runtime/protocol.ts";
import { LiveBlock } from "./block.ts";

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
  return JSON.stringify(
    workbook.blocks.filter((_, index) => key(index) === key(number)).map(({ text }) => text),
  );
}

function edited(): void {
  edition++;
  for (const block of blocks.values()) block.checkFreshness();
  clearTimeout(timer);
  timer = setTimeout(() => void assemble(), PAUSE_MS);
}

for (const figure of document.querySelectorAll<HTMLElement>("figure.block")) {
  const number = Number(figure.dataset["block"]);
  blocks.set(
    number,
    new LiveBlock(figure, number, { runtime, workbook, edited, program: () => programOf(number) }),
  );
}
