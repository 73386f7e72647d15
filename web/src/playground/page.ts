// The fixed parts of index.html.

export function part<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Kind;
}

export function onClick(id: string, act: () => unknown): void {
  part(id).addEventListener("click", () => {
    if (part(id).ariaDisabled !== "true") act();
  });
}
