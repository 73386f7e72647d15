import { defineConfig } from "@playwright/test";
import { chromiumOptions, FIREFOX } from "./tests/browsers.ts";

// This channel drives an ordinary Firefox, over WebDriver BiDi. From 1.65 on, Playwright sends a command that ESR 153 lacks.
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: { executablePath: FIREFOX },
} as const;
if (!FIREFOX) console.warn("note: the tests in Firefox are skipped until it is on PATH, or FIREFOX names it");

export default defineConfig({
  testDir: "tests",
  testMatch: "*.test.*",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // These only bound a failure. No test depends on how long something takes.
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: { viewport: { width: 1360, height: 860 } },
  projects: [
    { name: "chromium", use: { launchOptions: chromiumOptions() } },
    ...(FIREFOX ? [{ name: "firefox", grep: /@main/, use: firefox }] : []),
  ],
});
