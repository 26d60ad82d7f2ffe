/** Margin's DSH plugin: serves the app, and does what DSH's gateway cannot. */

import { readFileSync } from "node:fs";
import { readConfig } from "./config.ts";
import type { Context } from "./dsh.ts";
import { registerEndpoint } from "./endpoint.ts";
import { messageOf } from "./refusal.ts";
import { printLink, serveApp } from "./site/index.ts";

/** Rises when an endpoint or the projection changes in a way that an older app would misread. */
const PROTOCOL = 1;

export const name = "margin";
export const inject = ["connection", "webServer"];

export function apply(ctx: Context, options?: Record<string, unknown>): void {
  const config = readConfig(options);
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

  serveApp(ctx, config);
  registerEndpoint(ctx, "info", () => ({ version, protocol: PROTOCOL }));
  printLink(ctx).catch((error) => console.error(`dsh-margin: no link: ${messageOf(error)}`));
}
