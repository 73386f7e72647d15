// Keeps what the reader has done in a book. docs/books.md defines the format.

import { readItem, writeItem } from "../ui/web-storage.ts";
import { RUNTIME_FOLDER } from "./fetched.ts";

const VERSION = 1;
const KEY = `asmlab.book ${new URL("..", RUNTIME_FOLDER).pathname}`;
export const KEPT_EVENT = "asmlab-kept";

/** A block goes by its text, which outlasts changes to the rest of the page. */
export interface Place {
  page: string;
  original: string;
  /** How many earlier blocks on the page have the same text. */
  twin: number;
}

export interface Work {
  text?: string;
  cards?: string;
  cells?: Record<string, string>;
  solved?: true;
}

export interface Kept extends Place {
  work: Work;
}

export const nameOf = ({ page, twin, original }: Place): string => JSON.stringify([page, twin, original]);
export const hasKeptWork = (): boolean => readItem("localStorage", KEY) !== null;

const isText = (value: unknown) => typeof value === "string";

function isSound({ page, original, twin, work: { text = "", cards = "", cells = {} } }: Kept): boolean {
  return Number.isInteger(twin) && [page, original, text, cards, ...Object.values(cells)].every(isText);
}

/** Null if it is damaged or from a newer asmlab, and then it is left alone. */
export function keptWork(): Kept[] | null {
  const json = readItem("localStorage", KEY);
  if (json === null) return [];
  try {
    const { version, blocks } = JSON.parse(json) as { version: unknown; blocks: Kept[] };
    return version === VERSION && blocks.every(isSound) ? blocks : null;
  } catch {
    return null;
  }
}

/** Empty work drops the block's entry. False if the storage does not take it. */
export function keep({ page, original, twin }: Place, work: Work): boolean {
  const [place, isEmpty] = [{ page, original, twin }, Object.keys(work).length === 0];
  const others = keptWork()?.filter((kept) => nameOf(kept) !== nameOf(place));
  return (others !== undefined && write(isEmpty ? others : [...others, { ...place, work }])) || isEmpty;
}

export function forgetAll(): void {
  write([]);
}

function write(blocks: Kept[]): boolean {
  const json = blocks.length === 0 ? null : JSON.stringify({ version: VERSION, blocks });
  const isWritten = writeItem("localStorage", KEY, json);
  dispatchEvent(new Event(KEPT_EVENT));
  return isWritten;
}
