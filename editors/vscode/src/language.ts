// The client of `asmlab lsp`.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { findBinary, showFailure, usualSettings } from "./binary.ts";

/** Another extension may have claimed such a file for a language of its own. */
const EXTENSIONS = "s,S,asm,ASM,mips,x68,X68,s68,z80,Z80,mac,MAC,cardiac";
const documentSelector = [
  { language: "asmlab", scheme: "file" },
  { language: "asmlab", scheme: "untitled" },
  { language: "asmlab-lisp", scheme: "file" },
  { pattern: `**/*.{${EXTENSIONS}}`, scheme: "file" },
  { pattern: "**/asmlab.toml", scheme: "file" },
];

export class LanguageServer {
  #client: LanguageClient | undefined;
  #comments: vscode.Disposable | undefined;
  readonly #log = vscode.window.createOutputChannel("asmlab");
  readonly #files = vscode.workspace.createFileSystemWatcher(`**/*.{${EXTENSIONS},inc,lisp,toml}`);

  constructor(subscriptions: vscode.Disposable[]) {
    const restart = () => this.#start().catch(showFailure);
    subscriptions.push(
      this.#log,
      this.#files,
      vscode.commands.registerCommand("asmlab.restart", restart),
      vscode.workspace.onDidChangeConfiguration((it) => it.affectsConfiguration("asmlab") && restart()),
      vscode.window.onDidChangeActiveTextEditor(() => this.#setCommentMarker()),
      vscode.languages.onDidChangeDiagnostics(() => this.#setCommentMarker()),
    );
    void restart();
  }

  async stop(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    await client?.stop().catch(() => {});
  }

  async #start(): Promise<void> {
    await this.stop();
    this.#client = new LanguageClient(
      "asmlab",
      { command: findBinary(), args: ["lsp"] },
      {
        documentSelector,
        outputChannel: this.#log,
        initializationOptions: usualSettings(),
        synchronize: { fileEvents: this.#files },
      },
    );
    await this.#client.start();
    await this.#setCommentMarker();
  }

  /** The machines differ in it, and VS Code has one for a whole language. */
  async #setCommentMarker(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    if (document?.languageId !== "asmlab" || !this.#client?.isRunning()) return;
    const uri = document.uri.toString();
    const lineComment = await this.#client
      .sendRequest<string | null>("asmlab/commentMarker", { uri })
      .catch(() => null);
    if (!lineComment) return;
    this.#comments?.dispose();
    this.#comments = vscode.languages.setLanguageConfiguration("asmlab", { comments: { lineComment } });
  }
}
