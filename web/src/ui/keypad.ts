// Keys for a touch screen: the ones that games use, and a field that brings up the device's keyboard.

import type { Control } from "../runtime/protocol.ts";
import { element } from "./dom.ts";
import { NAMED_KEYS } from "./keys.ts";

type Key = [face: string, name: string, keys: string];

const LETTERS: Key[] = [..."wasd"].map((letter) => [letter, letter, letter]);
const ARROWS: Key[] = [
  ["↑", "Up", NAMED_KEYS.ArrowUp],
  ["←", "Left", NAMED_KEYS.ArrowLeft],
  ["↓", "Down", NAMED_KEYS.ArrowDown],
  ["→", "Right", NAMED_KEYS.ArrowRight],
];
const OTHERS: Key[] = [
  ["Space", "Space", " "],
  ["Enter", "Enter", NAMED_KEYS.Enter],
];

type OnKeys = (keys: string) => void;
type OnControl = (control: Control) => void;

/** With `onControl`, the key is held for as long as the finger stays. */
function keyButton([face, name, keys]: Key, onKeys: OnKeys, onControl?: OnControl): HTMLElement {
  const key = element("button", { type: "button", "aria-label": name }, face);
  // A game cannot wait for the finger to lift. A click with no pointer behind it has no `detail`.
  key.addEventListener("pointerdown", () => (onControl ? onControl({ hold: name }) : onKeys(keys)));
  for (const kind of ["pointerup", "pointerleave", "pointercancel"])
    key.addEventListener(kind, () => onControl?.({ release: name }));
  key.addEventListener("click", (event) => event.detail === 0 && onKeys(keys));
  return key;
}

function cross(keys: Key[], onKeys: OnKeys, onControl?: OnControl): HTMLElement {
  return element("div", { class: "keypad-cross" }, ...keys.map((key) => keyButton(key, onKeys, onControl)));
}

export function createArrowPad(onKeys: OnKeys): HTMLElement {
  return element("div", { class: "keypad", role: "group", "aria-label": "Arrows" }, cross(ARROWS, onKeys));
}

export function createKeypad(onKeys: OnKeys, onControl: OnControl): HTMLElement {
  const field = element("input", {
    "aria-label": "Other keys",
    placeholder: "Other keys",
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
  });
  field.addEventListener("input", () => {
    if (field.value) onKeys(field.value);
    field.value = "";
  });

  const crosses = [LETTERS, ARROWS].map((keys) => cross(keys, onKeys, onControl));
  const others = OTHERS.map((key) => keyButton(key, onKeys, onControl));
  const row = element("div", { class: "keypad-row" }, ...others, field);
  return element("div", { class: "keypad", role: "group", "aria-label": "Keys" }, ...crosses, row);
}
