// Finding the program `asmlab`, or telling the user how to get it.

import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import * as vscode from "vscode";

const NAME = process.platform === "win32" ? "asmlab.exe" : "asmlab";

/** The error says what to do. */
export function findBinary(): string {
  const chosen = vscode.workspace.getConfiguration("asmlab").get("path", "").trim();
  const found = candidates(chosen).find(isProgram);
  if (found) return found;
  const problem = chosen
    ? `The setting asmlab.path names ${chosen}, which is no program.`
    : "asmlab is not installed.";
  throw new Error(
    `${problem} Unpack the archive of a release, or run "cargo xtask install" in asmlab's source. ` +
      "Then put the program on the PATH, or name it in the setting asmlab.path.",
  );
}

export async function showFailure(error: unknown): Promise<void> {
  const [choose, retry] = ["Choose the program", "Try again"];
  const answer = await vscode.window.showErrorMessage((error as Error).message, choose, retry);
  if (answer === retry) await vscode.commands.executeCommand("asmlab.restart");
  const [file] = (answer === choose && (await vscode.window.showOpenDialog({ title: choose }))) || [];
  if (file) await vscode.workspace.getConfiguration("asmlab").update("path", file.fsPath, true);
}

export function usualSettings(): object {
  return vscode.workspace.getConfiguration("asmlab").get("settings", {});
}

function candidates(chosen: string): string[] {
  // A relative folder on the PATH would be whichever one is open.
  const folders = [
    ...(process.env.PATH ?? "").split(delimiter).filter(isAbsolute),
    join(homedir(), ".cargo", "bin"),
  ];
  if (!/[\\/]/.test(chosen))
    return folders.map((folder) => join(folder, chosen.replace(/^(asmlab)?$/, NAME)));
  const base = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  const path = resolve(
    base,
    chosen.replace(/^~/, homedir).replace("${workspaceFolder}", () => base),
  );
  return [path, join(path, NAME)];
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
