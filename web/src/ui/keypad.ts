// Keys for a touch screen: the ones that games use, and a field that brings up the device's keyboard.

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

function keyButton([face, name, keys]: Key, onKeys: (keys: string) => void): HTMLElement {
  const key = element("button", { type: "button", "aria-label": name }, face);
  // A game cannot wait for the finger to lift. A click with no pointer behind it has no `detail`.
  key.addEventListener("pointerdown", () => onKeys(keys));
  key.addEventListener("click", (event) => event.detail === 0 && onKeys(keys));
  return key;
}

function cross(keys: Key[], onKeys: (keys: string) => void): HTMLElement {
  return element("div", { class: "keypad-cross" }, ...keys.map((key) => keyButton(key, onKeys)));
}

export function createArrowPad(onKeys: (keys: string) => void): HTMLElement {
  return element("div", { class: "keypad", role: "group", "aria-label": "Arrows" }, cross(ARROWS, onKeys));
}

export function createKeypad(onKeys: (keys: string) => void): HTMLElement {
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

  return element(
    "div",
    { class: "keypad", role: "group", "aria-label": "Keys" },
    cross(LETTERS, onKeys),
    cross(ARROWS, onKeys),
    element("div", { class: "keypad-row" }, ...OTHERS.map((key) => keyButton(key, onKeys)), field),
  );
}
