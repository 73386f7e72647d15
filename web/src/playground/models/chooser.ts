// The dialog that chooses the models. Its controls only write each model's setting, which the runtime reads.

import type { Runtime } from "../../runtime/client.ts";
import type { ModelOffer, ModelWord } from "../../runtime/protocol.ts";
import { button, element } from "../../ui/dom.ts";
import { dialogRow, openDialog } from "../dialog.ts";
import { showFailure } from "../notices.ts";
import { withWord } from "../setting-words.ts";
import type { Workspace } from "../workspace.ts";

const OFF = "off";

export async function chooseModels(runtime: Runtime, workspace: Workspace): Promise<void> {
  const models = { ...workspace.project.models };
  const ask = () => runtime.call("models", { project: { ...workspace.project, models } });
  let offers = await ask();
  let answered = Promise.resolve();
  const forms = offers.map(
    (offer) =>
      new Form(offer, (text) => {
        if (text === (offer.inherited ?? OFF)) delete models[offer.key];
        else models[offer.key] = text;
        answered = ask().then(show, showFailure);
      }),
  );
  function show(news: ModelOffer[]): void {
    offers = news;
    offers.forEach((offer, index) => forms[index]?.show(offer));
  }

  const cancel = button("Cancel", () => dialog.close());
  const all = element(
    "form",
    { id: "model-forms" },
    ...forms.map(({ root }) => root),
    dialogRow(element("button", { class: "primary" }, "Apply"), cancel),
  );
  all.addEventListener("submit", async (event) => {
    event.preventDefault();
    await answered;
    const wrong = forms[offers.findIndex(({ error }) => error !== null)];
    if (wrong) return wrong.focus();
    dialog.close();
    workspace.configure({ models });
  });
  const note =
    "They watch a run, and never change what it does. A model's text is what its flag takes on the command line.";
  const dialog = openDialog("Models", element("p", {}, note), all);
  dialog.classList.add("wide");
}

class Form {
  readonly root: HTMLElement;
  readonly #onChange: (text: string) => void;
  readonly #preset: HTMLSelectElement;
  readonly #text: HTMLInputElement;
  readonly #words = element("div", { class: "model-words" });
  readonly #error = element("p", { class: "model-error", role: "status" });
  /** They last as long as the dialog, so that an answer does not take the focus away. */
  readonly #controls = new Map<string, HTMLInputElement | HTMLSelectElement>();

  constructor(offer: ModelOffer, onChange: (text: string) => void) {
    const { key, title, presets, text } = offer;
    this.#onChange = onChange;
    this.#preset = picker([OFF, ...presets], { "aria-label": "Preset" });
    this.#text = field({ "aria-label": "Settings", value: text });
    this.#preset.addEventListener("change", () => this.#write(this.#preset.value));
    this.#text.addEventListener("input", () => onChange(this.#text.value));
    const flag = element("code", {}, `--${key}`);
    const line = element(
      "div",
      { class: "model-line" },
      element("h3", {}, title),
      this.#preset,
      flag,
      this.#text,
    );
    this.root = element("div", { role: "group", "aria-label": title }, line, this.#words, this.#error);
    this.show(offer);
  }

  focus(): void {
    this.#text.focus();
  }

  show({ text, presets, words, error }: ModelOffer): void {
    this.#error.textContent = error;
    this.#text.ariaInvalid = String(error !== null);
    // The controls stay as they are, so that the wrong one can be put right.
    if (error !== null && words.length === 0) return;
    const named = presets.find((name) => text.trim().toLowerCase().startsWith(name));
    this.#preset.value = words.length === 0 ? OFF : (named ?? presets[0] ?? OFF);
    const labels = words.flatMap((word) => this.#control(word).parentElement ?? []);
    for (const old of Array.from(this.#words.children)) if (!labels.some((it) => it === old)) old.remove();
    labels.forEach((label, index) => {
      const present = this.#words.children[index] ?? null;
      if (present !== label) this.#words.insertBefore(label, present);
    });
  }

  #control({ key, label, value, choices }: ModelWord): HTMLElement {
    let control = this.#controls.get(key);
    if (!control) {
      const made = (control = choices.length > 0 ? picker(choices, {}) : field({}));
      made.addEventListener("input", () => this.#write(withWord(this.#text.value, key, made.value)));
      element("label", {}, element("span", {}, label), made);
      this.#controls.set(key, made);
    }
    if (control !== document.activeElement) control.value = value;
    return control;
  }

  #write(text: string): void {
    this.#text.value = text;
    this.#onChange(text);
  }
}

function picker(choices: string[], attributes: Record<string, string>): HTMLSelectElement {
  return element("select", attributes, ...choices.map((name) => element("option", {}, name)));
}

function field(attributes: Record<string, string>): HTMLInputElement {
  return element("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...attributes });
}
