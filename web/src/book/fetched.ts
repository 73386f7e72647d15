// Loading a script or a style sheet, which is all that a page on file:// may do.

/** The runtime's files stand beside the script that this is a part of. */
export const RUNTIME_FOLDER = (document.currentScript as HTMLScriptElement).src;

export function loadScript(name: string): Promise<unknown> {
  return fetched(
    Object.assign(document.createElement("script"), { src: new URL(name, RUNTIME_FOLDER).href }),
  );
}

export function loadStyles(name: string): Promise<unknown> {
  const href = new URL(name, RUNTIME_FOLDER).href;
  return fetched(Object.assign(document.createElement("link"), { rel: "stylesheet", href }));
}

function fetched(node: HTMLScriptElement | HTMLLinkElement): Promise<unknown> {
  return new Promise((resolve, reject) => {
    node.addEventListener("load", resolve);
    node.addEventListener("error", reject);
    document.head.append(node);
  });
}
