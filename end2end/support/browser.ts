import type { BrowserContext, LaunchOptions } from "@playwright/test";
import type { Host } from "./host.ts";
import { findProgram } from "./paths.ts";

/** A name that is not loopback to the browser, so pages under it get no secure context. */
export const plainHttpName = "margin.test";

/** The system's Chromium if there is one, else Playwright's own. */
export const launchOptions: LaunchOptions = {
  executablePath: process.env.CHROMIUM || findProgram("chromium", "chromium-browser", "google-chrome"),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    `--host-resolver-rules=MAP ${plainHttpName} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
  ],
};

export async function logIn(context: BrowserContext, host: Host): Promise<void> {
  const [, name = "", value = ""] = /^(.*?)=(.*)$/.exec(host.cookie) ?? [];
  await context.addCookies([{ name, value, url: host.origin, httpOnly: true, sameSite: "Strict" }]);
}
