// The panel with a run's screen and the pictures of its models. It opens when a run first has either.

import { resolve } from "node:path";
import * as vscode from "vscode";
import type { SourceLine } from "../../../web/src/runtime/protocol.ts";
import type { Models, Screen, Showing, Wish } from "./messages.ts";

export class Panel {
  readonly #files: vscode.Uri;
  #view: vscode.WebviewPanel | undefined;
  #session: vscode.DebugSession | undefined;
  #showing: Showing = {};

  constructor(extension: vscode.Uri, subscriptions: vscode.Disposable[]) {
    this.#files = vscode.Uri.joinPath(extension, "dist");
    subscriptions.push(
      vscode.commands.registerCommand("asmlab.showPanel", () => this.#open(false)),
      // Unlike a listener for custom events, a tracker also hears those of a run that ends at once.
      vscode.debug.registerDebugAdapterTrackerFactory("asmlab", {
        createDebugAdapterTracker: (session) => ({
          onDidSendMessage: ({ event, body }: { event?: string; body?: unknown }) => {
            if (event === "asmlab/screen") this.#show(session, { screen: body as Screen });
            if (event === "asmlab/models") this.#show(session, { models: body as Models });
          },
        }),
      }),
    );
  }

  dispose(): void {
    this.#view?.dispose();
  }

  #show(session: vscode.DebugSession, news: Showing): void {
    const isNew = session !== this.#session;
    const showing = isNew ? { screen: null, models: null, ...news } : news;
    this.#session = session;
    Object.assign(this.#showing, showing);
    // A game needs the keys, and stepping needs the editor.
    if (isNew) this.#open(!news.screen || session.configuration.stopOnEntry === true);
    void this.#view?.webview.postMessage(showing);
  }

  #open(preserveFocus: boolean): void {
    if (this.#view) return this.#view.reveal(undefined, preserveFocus);
    const place = { viewColumn: vscode.ViewColumn.Beside, preserveFocus };
    const options = { enableScripts: true, localResourceRoots: [this.#files] };
    this.#view = vscode.window.createWebviewPanel("asmlab", "asmlab", place, options);
    this.#view.onDidDispose(() => (this.#view = undefined));
    const { webview } = this.#view;
    const file = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(this.#files, name));
    const policy = `default-src 'none'; script-src ${webview.cspSource}; style-src ${webview.cspSource} 'unsafe-inline'`;
    webview.onDidReceiveMessage((wish: Wish) => this.#heed(wish));
    webview.html = `<!doctype html><html lang="en"><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="${policy}">
      <link rel="stylesheet" href="${file("panel.css")}"><body><script src="${file("panel.js")}"></script>`;
  }

  async #heed(wish: Wish): Promise<void> {
    if (wish.kind === "ready") await this.#view?.webview.postMessage(this.#showing);
    else if (wish.kind === "goTo") await this.#goTo(wish.line);
    // The run may be over.
    else await this.#session?.customRequest(wish.kind, wish).then(undefined, () => {});
  }

  async #goTo({ file, line }: SourceLine): Promise<void> {
    const uri = vscode.Uri.file(resolve(this.#showing.models?.folder ?? "", file));
    const selection = new vscode.Range(line - 1, 0, line - 1, 0);
    await vscode.window.showTextDocument(uri, { selection, viewColumn: vscode.ViewColumn.One });
  }
}
