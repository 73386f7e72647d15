// The lists of examples and of earlier work.

import type { Example, MachineInfo, Project } from "../runtime/protocol.ts";
import { button, element } from "../ui/dom.ts";
import { closingButton, openDialog } from "./dialog.ts";
import { titleOf } from "./project.ts";
import { counted } from "./status.ts";
import type { Work } from "./work-format.ts";

const PREVIEWED_LINES = 3;

export function choice(name: string, tag: string, detail: string, choose: () => void): HTMLElement {
  const made = closingButton("", choose, { class: "choice" });
  made.append(element("b", {}, name), " ", element("code", {}, tag), " ", element("span", {}, detail));
  return made;
}

export function chooseExample(
  examples: Example[],
  machine: MachineInfo | undefined,
  open: (project: Project) => void,
  startTyping: () => void,
) {
  const choices = examples.map((example) =>
    choice(example.name, example.machine, example.summary, () => open(example)),
  );
  if (machine) {
    const blank = { machine: machine.name, files: [{ name: `main.${machine.extension}`, text: "" }] };
    choices.unshift(
      choice("New program", machine.name, "Start from an empty file", () => (open(blank), startTyping())),
    );
  }
  const items = choices.map((each) => element("li", {}, each));
  openDialog("Examples", element("ul", { class: "choices" }, ...items));
}

export function chooseEarlier(earlier: Work[], open: (work: Project) => void, discard: (work: Work) => void) {
  const items = earlier.map((work) => {
    const when = new Date(work.at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const title = titleOf(work);
    const remove = () => {
      if (!confirm(`Delete ${title} for good?`)) return;
      discard(work);
      item.remove();
    };
    const opener = choice(
      title,
      work.machine,
      `${counted(work.files.length, "file")}, put aside ${when}`,
      () => open(work),
    );
    const lines = (work.files[0]?.text ?? "").split("\n", 200).filter((line) => /[\p{L}\d]/u.test(line));
    opener.append(
      element(
        "samp",
        {},
        lines
          .slice(0, PREVIEWED_LINES)
          .map((line) => line.trim().slice(0, 100))
          .join("\n"),
      ),
    );
    const remover = button("Delete", remove, { class: "quiet", "aria-label": `Delete ${title}` });
    const item: HTMLElement = element("li", {}, opener, remover);
    return item;
  });
  openDialog("Earlier work", element("ul", { class: "choices" }, ...items));
}
