// Instructions, cut into the fields of their encodings.

import type { Encoding } from "../../runtime/protocol.ts";
import { element } from "../dom.ts";
import { compact, drawBits, drawNote } from "./parts.ts";

export function drawFields(encodings: Encoding[]): HTMLElement {
  const drawn = encodings.map(({ title, instruction: { address, encoding, text }, fields }) =>
    element(
      "section",
      { "aria-label": title },
      element(
        "h3",
        {},
        element("span", { class: `hw-chip hw-${title}` }, title),
        element("code", {}, compact(text)),
        element("small", {}, `${encoding} at ${address}`),
      ),
      drawBits(fields),
    ),
  );
  const none = drawNote("Put the cursor on a line with an instruction.");
  return element(
    "div",
    { class: "hw-fields hw-scroller", tabindex: "0" },
    ...(drawn.length > 0 ? drawn : [none]),
  );
}
