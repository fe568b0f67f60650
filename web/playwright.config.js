import { chromiumOptions } from "./harness/programs.js";

export default {
  testDir: "test",
  outputDir: "../build/test-results",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  fullyParallel: true,
  workers: 2,
  reporter: "line",
  use: { launchOptions: chromiumOptions(), viewport: { width: 1280, height: 800 } },
};
