// asmlab in VS Code. The program `asmlab` does all the work.

import * as vscode from "vscode";
import { registerDebugger } from "./debugging.ts";
import { LanguageServer } from "./language.ts";
import { Panel } from "./panel.ts";
import { Specs } from "./specs.ts";

let server: LanguageServer | undefined;

export function activate(context: vscode.ExtensionContext): void {
  if (vscode.workspace.isTrusted) start(context);
  else context.subscriptions.push(vscode.workspace.onDidGrantWorkspaceTrust(() => start(context)));
}

export function deactivate(): Promise<void> | undefined {
  return server?.stop();
}

function start({ subscriptions, extensionUri }: vscode.ExtensionContext): void {
  server = new LanguageServer(subscriptions);
  registerDebugger(subscriptions);
  subscriptions.push(new Panel(extensionUri, subscriptions), new Specs(subscriptions));
}
