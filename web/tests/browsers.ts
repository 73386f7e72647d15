// Finds the installed browsers. The tests never download one.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { LaunchOptions } from "@playwright/test";

function find(variable: string, names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[variable] ?? candidates.find((path) => existsSync(path));
}

export function chromiumOptions(): LaunchOptions {
  const executablePath = find("CHROMIUM", ["chromium", "chromium-browser", "google-chrome", "chrome"]);
  if (!executablePath) throw new Error("Chromium is not on PATH: install it, or set CHROMIUM to its path");
  return { executablePath, args: ["--disable-gpu", "--disable-quic"] };
}

export const FIREFOX = find("FIREFOX", ["firefox-esr", "firefox"]);
