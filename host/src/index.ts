/** Margin's DSH plugin: serves the app, and does what DSH's gateway cannot. */

import { readFileSync } from "node:fs";
import { registerAutomation } from "./automation/index.ts";
import { readConfig } from "./config.ts";
import type { Context } from "./dsh.ts";
import { registerEndpoint } from "./endpoint.ts";
import { registerProjection } from "./projection.ts";
import { registerQaMode } from "./qa.ts";
import { messageOf } from "./refusal.ts";
import { branch, fork } from "./rewind/branch.ts";
import { edit } from "./rewind/edit.ts";
import { preview } from "./rewind/preview.ts";
import { readEditRequest, readForkRequest, readTarget } from "./rewind/request.ts";
import { printLink, serveApp } from "./site/index.ts";
import { registerStepHooks } from "./steps.ts";

/** Rises when an endpoint or the projection changes in a way that an older app would misread. */
const PROTOCOL = 1;

export const name = "margin";
export const inject = [
  "agentPresets",
  "attachments",
  "commands",
  "connection",
  "fileUploads",
  "llm",
  "sessionController",
  "sessionProjections",
  "sessionQuery",
  "sessions",
  "tools",
  "webServer",
  "workspaceRegistry",
];

export function apply(ctx: Context, options?: Record<string, unknown>): void {
  const config = readConfig(options);
  const { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));

  registerProjection(ctx);
  registerStepHooks(ctx);
  registerQaMode(ctx);
  registerAutomation(ctx, config);

  registerEndpoint(ctx, "info", () => ({ version, protocol: PROTOCOL }));
  registerEndpoint(ctx, "preview", (request) => preview(ctx, readTarget(request)));
  registerEndpoint(ctx, "edit", (request) => edit(ctx, readEditRequest(request)));
  registerEndpoint(ctx, "branch", (request) => branch(ctx, readEditRequest(request)));
  registerEndpoint(ctx, "fork", (request) => fork(ctx, readForkRequest(request)));

  serveApp(ctx, config);
  printLink(ctx).catch((error) => console.error(`dsh-margin: no link: ${messageOf(error)}`));
}
