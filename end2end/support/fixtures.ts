import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { logIn } from "./browser.ts";
import { type Chat, Workspace } from "./chat.ts";
import { isNews } from "./dsh.ts";
import type { Gateway } from "./gateway.ts";
import { Host, type HostOptions } from "./host.ts";
import { ScriptedModel } from "./model/server.ts";
import { partsOf } from "./page.ts";
import { scratchDirectory } from "./paths.ts";

interface TestFixtures {
  /** Set with `test.use({ ownHost: {} })` to get a host that the test may kill or configure. */
  ownHost: HostOptions | undefined;
  model: ScriptedModel;
  host: Host;
  gateway: Gateway;
  workspace: Workspace;
  /** A blank conversation in `workspace`. */
  chat: Chat;
  ui: ReturnType<typeof partsOf>;
  /** Uncaught errors, panics and policy violations. The test fails unless it ends empty. */
  pageErrors: string[];
}

interface WorkerFixtures {
  modelServer: ScriptedModel;
  sharedHost: () => Promise<Host>;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  modelServer: [
    async ({}, use) => {
      const model = await ScriptedModel.start();
      await use(model);
      model.stop();
    },
    { scope: "worker" },
  ],

  sharedHost: [
    async ({ modelServer }, use) => {
      const host = new Host(modelServer.url);
      let started: Promise<Host> | undefined;
      await use(() => {
        started ??= host.start();
        return started;
      });
      await host.kill();
    },
    { scope: "worker" },
  ],

  ownHost: [undefined, { option: true }],

  model: async ({ modelServer }, use) => {
    modelServer.reset();
    await use(modelServer);
    expect(modelServer.refused.length, "requests with an empty message").toBe(0);
  },

  host: async ({ model, ownHost, sharedHost }, use, testInfo) => {
    const host = ownHost ? new Host(model.url, ownHost) : await sharedHost();
    try {
      await use(ownHost ? await host.start() : host);
      if (testInfo.status !== testInfo.expectedStatus)
        await testInfo.attach("host", { body: host.output.split("\n").filter(isNews).join("\n") });
    } finally {
      await (ownHost ? host.kill() : putAway(host.gateway));
    }
  },

  gateway: ({ host }, use) => use(host.gateway),

  workspace: async ({ gateway, ownHost }, use) => {
    const scratch = scratchDirectory("work");
    const path = join(scratch, "project");
    await use(ownHost?.workaround === false ? new Workspace(gateway, scratch) : await Workspace.create(gateway, path));
  },

  chat: async ({ workspace }, use) => use(await workspace.newChat()),

  baseURL: ({ host }, use) => use(host.origin),

  pageErrors: async ({}, use) => {
    const errors: string[] = [];
    await use(errors);
    expect(errors, "errors in the page").toEqual([]);
  },

  context: async ({ context, host, pageErrors }, use) => {
    await logIn(context, host);
    context.on("weberror", (error) => pageErrors.push(error.error().stack ?? error.error().message));
    context.on("console", (message) => {
      if (/panicked at|Content Security Policy/.test(message.text())) pageErrors.push(message.text());
    });
    await use(context);
  },

  ui: ({ page }, use) => use(partsOf(page)),
});

/** Leaves the shared host with nothing running and an empty sidebar. Conversations cannot be deleted. */
async function putAway(gateway: Gateway): Promise<void> {
  const { items, archivedSessionIds } = (await gateway.first("workspace/follow")).value;
  for (const { sessionId, origin } of await gateway.sessions()) {
    if (origin === "subagent" || archivedSessionIds.includes(sessionId)) continue;
    await gateway.request("workspace/archiveSession", { sessionId, stopActivity: true });
  }
  for (const { workspaceId } of items) await gateway.request("workspace/delete", { workspaceId });
}
