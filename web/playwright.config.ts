import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "./tests/chromium.ts";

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
  use: { launchOptions: chromiumOptions(), viewport: { width: 1360, height: 860 } },
});
