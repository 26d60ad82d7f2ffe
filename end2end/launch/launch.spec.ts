import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect } from "@playwright/test";
import { Host } from "../support/host.ts";
import { ScriptedModel } from "../support/model/server.ts";
import { partsOf } from "../support/page.ts";
import { pinnedDsh, scratchDirectory } from "../support/paths.ts";
import { freePort } from "../support/ports.ts";

interface Launched {
  link: string;
  printed: string;
  stop(): Promise<unknown>;
}

/** `launch(env)` does what `./dev run` does after building, on a machine with that environment. */
const test = base.extend<{ launch: (env: NodeJS.ProcessEnv, ...args: string[]) => Promise<Launched> }>({
  launch: async ({}, use) => {
    const port = String(await freePort());
    let stop = async (): Promise<unknown> => undefined;
    await use(async (env, ...args) => {
      const child = spawn(process.execPath, [join(import.meta.dirname, "index.ts"), "--port", port, ...args], {
        env: {
          ...process.env,
          PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
          LC_ALL: "C",
          DEEPSEEK_API_KEY: undefined,
          ...env,
        },
        stdio: ["ignore", "pipe", "inherit"],
      });
      const closed = once(child, "close");
      stop = () => {
        child.kill("SIGINT");
        return closed;
      };
      let printed = "";
      for await (const line of createInterface({ input: child.stdout })) {
        printed += `${line}\n`;
        const link = /^Open Margin: (.+)/.exec(line)?.[1];
        if (!link) continue;
        child.stdout.resume();
        return { link, printed, stop };
      }
      throw new Error(`No link was printed:\n${printed}`);
    });
    await stop();
  },
});

test("with no DSH and no key, the demo opens on its sample and says that it is scripted", async ({ page, launch }) => {
  const { link, printed } = await launch({ XDG_DATA_HOME: scratchDirectory("data") });
  expect(printed).toContain("scripted model");
  expect(printed.match(/token=/g)).toHaveLength(1);

  const ui = partsOf(page);
  await page.goto(link);
  await expect(ui.replies.last()).toContainText(/eight attempts.*Scripted demo reply/s);
  await expect(ui.sidebar.getByRole("link", { name: "上传为什么一直不结束" })).toBeVisible();

  await ui.send("approve");
  await ui.button("Reject").click();
  await expect(ui.replies.last()).toContainText(/The tool answered.*reject.*Scripted demo reply/s);
});

test("the user's own DSH gets Margin for one run, and its settings stay as they were", async ({ page, launch }) => {
  const model = await ScriptedModel.start();
  const theirs = await new Host(model.url, { plugin: false }).start();
  await theirs.kill("SIGTERM");
  const profile = join(theirs.home, ".dsh/profiles/web");
  const settings = () => ["package.json", "cordis.patch.yml"].map((name) => readFileSync(join(profile, name), "utf8"));
  const before = settings();

  const XDG_DATA_HOME = scratchDirectory("data");
  const PATH = `${dirname(pinnedDsh)}:/usr/bin:/bin`;
  const env = { ...theirs.env, HOME: process.env.HOME, NODE_OPTIONS: "", PATH, XDG_DATA_HOME };
  const { link, printed, stop } = await launch(env);
  expect(printed).toBe(`Starting your own DSH, ${pinnedDsh}\n\nOpen Margin: ${link}\n`);
  await page.goto(link);
  await expect(partsOf(page).sidebar).toBeVisible();
  await stop();
  model.stop();

  await expect(fetch(link)).rejects.toThrow();
  expect(settings()).toEqual(before);
  expect(existsSync(join(XDG_DATA_HOME, "margin"))).toBe(false);
});
