import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/browser.ts";

export default defineConfig({
  testMatch: "*.spec.ts",
  forbidOnly: Boolean(process.env.CI),
  // A worker is a browser and a host, which together keep two cores busy.
  workers: "50%",
  timeout: 60_000,
  expect: { timeout: 10_000 },
  reporter: "list",
  use: {
    launchOptions,
    actionTimeout: 10_000,
    locale: "en-US",
    viewport: { width: 1280, height: 800 },
    permissions: ["clipboard-read", "clipboard-write"],
    screenshot: "only-on-failure",
  },
});
