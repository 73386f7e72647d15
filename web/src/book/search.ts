// The search box. Its index is loaded at the first use.

import { element } from "../ui/dom.ts";
import { loadScript, RUNTIME_FOLDER } from "./fetched.ts";

const MOST_FOUND = 30;
const [SHOWN_BEFORE, SHOWN_AFTER] = [30, 70];

interface Section {
  link: string;
  page: string;
  heading: string;
  text: string;
}

declare global {
  var asmlabSections: Section[] | undefined;
}

export function searchWith(field: HTMLInputElement, list: HTMLElement): void {
  let index: Promise<unknown> | null = null;
  const show = async () => {
    await (index ??= loadScript("index-of-words.js")).catch(() => (index = null));
    const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
    const items = words.length > 0 ? find(words).map((section) => item(section, words)) : [];
    const nothing = globalThis.asmlabSections ? "Nothing found." : "The index could not be loaded.";
    list.replaceChildren(...(items.length > 0 || words.length === 0 ? items : [element("li", {}, nothing)]));
  };
  field.addEventListener("input", () => void show());
  field.addEventListener("keydown", ({ key }) => key === "Enter" && list.querySelector("a")?.click());
}

const count = (text: string, word: string) => Math.min(text.toLowerCase().split(word).length - 1, 5);

/** Words are matched as they are typed, since `$t0` and `ld a,(hl)` have no stems. */
function find(words: string[]): Section[] {
  const scored = (globalThis.asmlabSections ?? []).flatMap((section) => {
    const scores = words.map(
      (word) => 10 * count(section.heading, word) + count(section.text, word) + count(section.page, word) / 2,
    );
    return scores.includes(0) ? [] : [{ section, score: scores.reduce((sum, score) => sum + score) }];
  });
  return scored
    .toSorted((one, other) => other.score - one.score)
    .slice(0, MOST_FOUND)
    .map(({ section }) => section);
}

function item({ link, page, heading, text }: Section, words: string[]): HTMLElement {
  const word = words.find((it) => text.toLowerCase().includes(it)) ?? "";
  const start = text.toLowerCase().indexOf(word);
  const end = start + word.length;
  const excerpt = element(
    "small",
    {},
    text.slice(Math.max(0, start - SHOWN_BEFORE), start),
    element("mark", {}, text.slice(start, end)),
    text.slice(end, end + SHOWN_AFTER),
  );
  const title = heading === "" || heading === page ? page : `${page} › ${heading}`;
  return element(
    "li",
    {},
    element("a", { href: new URL(`../${link}`, RUNTIME_FOLDER).href }, title),
    excerpt,
  );
}
