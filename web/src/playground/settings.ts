// The dialog of a project's settings. The runtime says which ones its machine has, and what is wrong with them.

import type { Runtime } from "../runtime/client.ts";
import type { SettingOffer, SettingOffers } from "../runtime/protocol.ts";
import { button, element, withCode } from "../ui/dom.ts";
import { dialogRow, openDialog } from "./dialog.ts";
import { showFailure } from "./notices.ts";
import { withWord } from "./setting-words.ts";
import type { Workspace } from "./workspace.ts";

const powers = (...exponents: number[]) => exponents.map((exponent) => String(2 ** exponent));
/** The menus of the Bitmap Display in RARS and MARS, each with its usual value. */
const SCREEN_MENUS: [key: string, label: string, choices: string[], usual: string][] = [
  ["unit", "Unit", powers(0, 1, 2, 3, 4, 5), "1"],
  ["width", "Width", powers(6, 7, 8, 9, 10), "512"],
  ["height", "Height", powers(6, 7, 8, 9, 10), "256"],
  ["base", "Base", ["static", "gp", "global", "heap", "mmio"], "static"],
];

export async function chooseSettings(runtime: Runtime, workspace: Workspace): Promise<void> {
  const settings = { ...workspace.project.settings };
  const ask = () => runtime.call("settings", { project: { ...workspace.project, settings } });
  const [linked, error] = [element("p"), element("p", { class: "model-error", role: "status" })];
  const show = (answer: SettingOffers) => {
    linked.textContent =
      answer.linked.length > 1 ? `The program is linked from ${answer.linked.join(", ")}.` : "";
    error.replaceChildren(...withCode(answer.error ?? ""));
  };
  const first = await ask();
  const rows = first.offers.flatMap((offer) =>
    rowsFor(offer, settings[offer.key] ?? "", (text) => {
      if (text.trim() === "") delete settings[offer.key];
      else settings[offer.key] = text;
      ask().then(show, showFailure);
    }),
  );
  const buttons = dialogRow(
    element("button", { class: "primary" }, "Apply"),
    button("Cancel", () => dialog.close()),
  );
  const form = element("form", { id: "setting-form" }, ...rows, linked, error, buttons);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    dialog.close();
    workspace.configure({ settings });
  });
  show(first);
  const note = "They are kept with the project and go into its link. What is left empty follows the files.";
  const dialog = openDialog(`Settings for ${workspace.project.machine}`, element("p", {}, note), form);
}

function menu(choices: string[], value: string, onChange: (value: string) => void): HTMLSelectElement {
  const made = element(
    "select",
    {},
    ...choices.map((it) => element("option", { value: it }, it || "automatic")),
  );
  made.value = value;
  made.addEventListener("change", () => onChange(made.value));
  return made;
}

function rowsFor(
  { key, label, example, choices }: SettingOffer,
  text: string,
  set: (text: string) => void,
): HTMLElement[] {
  const labelled = (control: HTMLElement) => element("label", {}, element("span", {}, label), control);
  if (choices.length > 1) return [labelled(menu(["", ...choices], choices.includes(text) ? text : "", set))];
  if (choices.length === 1) {
    const box = element("input", { type: "checkbox" });
    box.checked = text !== "";
    box.addEventListener("change", () => set(box.checked ? "true" : ""));
    return [element("label", { class: "switch" }, box, label)];
  }
  const field = element("input", {
    value: text,
    placeholder: example,
    autocapitalize: "off",
    spellcheck: "false",
  });
  field.addEventListener("input", () => set(field.value));
  return key === "screen" ? [labelled(field), screenMenus(field)] : [labelled(field)];
}

/** They only write words into the field. */
function screenMenus(field: HTMLInputElement): HTMLElement {
  const menus = SCREEN_MENUS.map(([key, label, choices, usual]) => {
    const present = () => new RegExp(`\\b${key}=(\\w+)`).exec(field.value)?.[1] ?? (field.value ? usual : "");
    const made = menu(choices, present(), (value) => {
      field.value = withWord(field.value.replace(/^\s*default/, ""), key, value);
      field.dispatchEvent(new Event("input"));
    });
    field.addEventListener("input", () => (made.value = present()));
    return element("label", {}, element("span", {}, label), made);
  });
  return element("div", { class: "screen-menus" }, ...menus);
}
