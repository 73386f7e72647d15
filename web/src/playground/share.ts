// The dialog that gives a project's link.

import type { Project } from "../runtime/protocol.ts";
import { button, element } from "../ui/dom.ts";
import { dialogRow, openDialog } from "./dialog.ts";
import { encodeLink } from "./link.ts";

/** Chat and mail programs are apt to cut a longer link. */
const SAFE_LENGTH = 8000;

export async function share(project: Project): Promise<void> {
  const link = new URL(await encodeLink(project), location.href).href;
  const field = element("input", { readonly: "", "aria-label": "Link", value: link });
  const outcome = element("p", { role: "status" });
  async function copy(): Promise<void> {
    field.select();
    try {
      await navigator.clipboard.writeText(link);
      outcome.textContent = "Copied.";
    } catch {
      outcome.textContent = "The browser did not allow that. The link is selected, so copy it by hand.";
    }
  }

  const notes = ["The link holds every file. Nothing is uploaded."];
  if (location.protocol === "file:" || ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)) {
    notes.push(
      "This address works only on this computer, but the part from # on works in any asmlab playground.",
    );
  }
  if (link.length > SAFE_LENGTH)
    notes.push(`At ${link.length.toLocaleString()} characters, some apps may cut it short.`);
  const row = dialogRow(field, button("Copy", copy, { class: "primary" }));
  openDialog("Share", element("p", {}, notes.join(" ")), row, outcome);
  field.select();
}
