// Makes a page's blocks live. The whole book has one workbook, so an edit takes effect in the runs of every page.

import type { Workbook } from "../runtime/protocol.ts";
import { button, element } from "../ui/dom.ts";
import { LiveBlock } from "./block.ts";
import { RUNTIME_FOLDER } from "./fetched.ts";
import { keep, type Kept, keptWork, nameOf, type Place, type Work } from "./kept.ts";
import { runtimeOf } from "./runtimes.ts";

declare global {
  var asmlabWorkbook: Workbook;
}

/** How long typing must pause before the page is assembled again. */
const PAUSE_MS = 200;

const workbook = globalThis.asmlabWorkbook;
const source = document.querySelector<HTMLElement>("script[data-page]")?.dataset["page"];
const page = workbook.pages.findIndex((name) => name.source === source);
const places = placesOfBlocks();
const blocks = new Map<number, LiveBlock>();
/** The texts of each program's blocks, until one changes. */
const programs = new Map<string, string>();
let timer: ReturnType<typeof setTimeout> | undefined;
let edition = 0;

function placesOfBlocks(): Place[] {
  const twins = new Map<string, number>();
  return workbook.blocks.map((block) => {
    const first = { page: workbook.pages[block.page]?.source ?? "", original: block.text, twin: 0 };
    const twin = twins.get(nameOf(first)) ?? 0;
    twins.set(nameOf(first), twin + 1);
    return { ...first, twin };
  });
}

async function assemble(): Promise<void> {
  const asked = edition;
  const outdated = [...blocks.values()].filter((block) => block.isListingOutdated);
  for (const family of new Set(outdated.map((block) => block.family))) {
    // A runtime that has failed says so in the next run.
    const listings = await runtimeOf(family)
      .then((runtime) => runtime.call("listings", { workbook, page }))
      .catch(() => []);
    if (asked === edition) for (const listing of listings) blocks.get(listing.block)?.show(listing);
  }
}

const programNames = workbook.blocks.map(({ machine, program }) => JSON.stringify([machine, program]));

function programOf(number: number): string {
  const name = programNames[number] ?? "";
  const texts = () =>
    workbook.blocks.filter((_, index) => programNames[index] === name).map(({ text }) => text);
  const program = programs.get(name) ?? JSON.stringify(texts());
  programs.set(name, program);
  return program;
}

/** Links to the reader's edits in the other blocks of a block's program. */
function otherEdits(number: number): HTMLElement[] {
  return workbook.blocks.flatMap((block, index) => {
    const isFellow = index !== number && programNames[index] === programNames[number];
    if (!isFellow || block.text === places[index]?.original) return [];
    const html = workbook.pages[block.page]?.html ?? "";
    const url = new URL(`../${html.split("/").map(encodeURIComponent).join("/")}`, RUNTIME_FOLDER);
    const [path, where] = block.page === page ? ["", "this page"] : [url.href, html];
    return element("a", { href: `${path}#L${block.line}-0` }, `your edit on ${where}`);
  });
}

function apply(number: number, { text, cards, cells }: Work): void {
  const [block, original] = [workbook.blocks[number], places[number]?.original];
  if (block) Object.assign(block, { text: text ?? original, cards, cells });
  programs.clear();
}

function edited(): void {
  edition++;
  for (const block of blocks.values()) block.checkFreshness();
  clearTimeout(timer);
  timer = setTimeout(() => void assemble(), PAUSE_MS);
}

function restoreWork(): void {
  const kept = new Map(keptWork()?.map((it) => [nameOf(it), it.work]));
  for (const [number, place] of places.entries()) {
    const [work = {}, block] = [kept.get(nameOf(place)), blocks.get(number)];
    if (block) block.restore(work);
    else apply(number, work);
  }
  edited();
}

/** The author has changed, moved or removed the block, or another book is served at this address. */
function findHomeFor(orphan: Kept): void {
  const taken = new Set(keptWork()?.map(nameOf));
  const moved = places.find((place) => place.original === orphan.original && !taken.has(nameOf(place)));
  if (moved && keep(moved, orphan.work)) return void keep(orphan, {});
  const { text, cards } = orphan.work;
  const isHere = workbook.pages.some((name) => name.source === orphan.page)
    ? orphan.page === source
    : page <= 0;
  // An author who has copied an edit into the Markdown has no more use for it.
  if (!isHere || places.some(({ original }) => original === text)) return;
  const discard = button("Discard", () => keep(orphan, {}) && aside.remove());
  const note = element("p", {}, "You wrote this in a block that the book no longer has. ", discard);
  const cells = Object.entries(orphan.work.cells ?? {}).map((cell) => cell.join(" "));
  const written = [text, cards, ...cells].filter(Boolean).join("\n");
  const aside = element("aside", { class: "orphan" }, note, element("pre", { tabindex: "0" }, written));
  (document.querySelector("main") ?? document.body).append(aside);
}

for (const figure of document.querySelectorAll<HTMLElement>("figure[data-block]")) {
  const number = Number(figure.dataset["block"]);
  const place = places[number];
  const changed = (work: Work) => apply(number, work);
  if (place)
    blocks.set(
      number,
      new LiveBlock(figure, number, place, {
        workbook,
        changed,
        edited,
        program: () => programOf(number),
        otherEdits: () => otherEdits(number),
      }),
    );
}
const known = new Set(places.map(nameOf));
for (const kept of keptWork() ?? []) if (!known.has(nameOf(kept))) findHomeFor(kept);
restoreWork();
addEventListener("storage", restoreWork);
// A page that the Back button brings from the browser's cache has missed those events.
addEventListener("pageshow", restoreWork);
addEventListener("beforeunload", (event) => {
  if ([...blocks.values()].some(({ isKept }) => !isKept)) event.preventDefault();
});
