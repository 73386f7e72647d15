// What passes between the extension and the page of its panel.

import type {
  Control,
  Encoding,
  Figures,
  Hardware,
  PackedFrame,
  SourceLine,
} from "../../../web/src/runtime/protocol.ts";

export interface Models {
  hardware: Hardware;
  figures: Figures | null;
  encodings: Encoding[];
  /** Whether the run is over. */
  isWhole: boolean;
  /** The one from which the lines' files are named. */
  folder: string;
}

export interface Screen {
  frame: PackedFrame | null;
  readsMouse: boolean;
}

/** Each part replaces what the page has of it. */
export interface Showing {
  screen?: Screen | null;
  models?: Models | null;
}

export type Wish =
  | { kind: "ready" }
  | { kind: "goTo"; line: SourceLine }
  | { kind: "asmlab/control"; control: Control }
  | { kind: "asmlab/type"; keys: string }
  | { kind: "asmlab/cycles"; count: number };
