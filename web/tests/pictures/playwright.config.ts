// `cargo xtask pictures` runs these scripts, which make docs/pictures.

import { defineConfig } from "@playwright/test";
import { chromiumOptions } from "../browsers.ts";

export default defineConfig({
  testMatch: "*.pictures.ts",
  outputDir: "../../test-results/pictures",
  workers: 1,
  reporter: "list",
  // Some pictures wait for a game, which is played at its own pace.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: { viewport: { width: 1360, height: 800 }, launchOptions: chromiumOptions() },
});
