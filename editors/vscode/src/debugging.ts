// Starting `asmlab dap`, with or without a launch.json.

import { basename } from "node:path";
import * as vscode from "vscode";
import { findBinary, usualSettings } from "./binary.ts";

export function registerDebugger(subscriptions: vscode.Disposable[]): void {
  subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider("asmlab", { resolveDebugConfiguration }),
    vscode.debug.registerDebugAdapterDescriptorFactory("asmlab", {
      createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(findBinary(), ["dap"]),
    }),
  );
}

function resolveDebugConfiguration(
  folder: vscode.WorkspaceFolder | undefined,
  given: vscode.DebugConfiguration,
): vscode.DebugConfiguration {
  const ours = { panel: true, usualSettings: usualSettings() };
  // In a launch.json, a relative path starts at the workspace's folder.
  const whole = (path: unknown) =>
    typeof path === "string" && folder && !/^(\$\{|[\\/]|\w:)/.test(path)
      ? `\${workspaceFolder}/${path}`
      : path;
  if (given.request) {
    const program = [given.program ?? "${workspaceFolder}/asmlab.toml"].flat().map(whole);
    return { ...ours, ...given, program, cwd: whole(given.cwd) };
  }
  // The panel may have the focus.
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const editors = activeTextEditor ? [activeTextEditor] : visibleTextEditors;
  const program = editors.find(({ document }) => document.uri.scheme === "file")?.document.fileName;
  if (!program) throw new Error("Open a source that has been saved, and press F5 again.");
  return { ...ours, ...given, type: "asmlab", request: "launch", name: basename(program), program };
}
