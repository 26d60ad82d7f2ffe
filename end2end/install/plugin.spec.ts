import { execFile } from "node:child_process";
import { copyFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Host } from "../support/host.ts";
import { expect, test } from "../support/index.ts";
import { pinnedDsh, root, scratchDirectory, tarball } from "../support/paths.ts";
import { mainJob } from "./main-job.ts";
import { examples } from "./manual.ts";

const run = promisify(execFile);

/** A PATH with Node and pnpm, and none of the places that Rust is installed to. */
function userPath(): string {
  const bin = scratchDirectory("bin");
  symlinkSync(process.execPath, join(bin, "node"));
  symlinkSync(join(root, "end2end/node_modules/.bin/pnpm"), join(bin, "pnpm"));
  return `${bin}:/usr/bin:/bin`;
}

async function dshPlugin(host: Host, ...args: string[]): Promise<void> {
  await host.kill("SIGTERM");
  const env = { ...host.env, PATH: userPath(), npm_config_offline: "true", npm_config_update_notifier: "false" };
  await run(pinnedDsh, ["plugin", "--profile", "web", ...args], { cwd: host.home, env });
}

test.use({ ownHost: { plugin: false } });

test("the tarball installs, does the main job, and leaves DSH working when removed", async ({
  page,
  context,
  host,
  model,
  chat,
}) => {
  const download = join(scratchDirectory("downloads"), "dsh-margin.tgz");
  copyFileSync(tarball, download);
  await dshPlugin(host, "add", download);
  await host.start();

  await context.clearCookies();
  await expect.poll(() => host.output).toContain(`Margin: ${host.origin}/margin/?token=${host.token}`);
  await page.goto(`${chat.url}?token=${host.token}`);
  await mainJob(page, model);
  await chat.idle();
  await page.close();

  await dshPlugin(host, "remove", "dsh-margin");
  await host.start();
  expect((await host.gateway.fetch("/margin/")).status).toBe(404);
  expect((await host.gateway.fetch("/")).status).toBe(200);
  await chat.say("Still there?");
  expect(model.last.userTexts).toEqual(["Review the parser", "Still there?"]);
  expect(model.last.assistantTexts).toEqual(["The parser is sound."]);
});

test("a built branch installs from its git URL, and can take over DSH's own link", async ({
  page,
  context,
  ui,
  host,
  model,
  chat,
}) => {
  const repository = scratchDirectory("repository");
  const git = (...args: string[]) => run("git", args, { cwd: repository });
  const publish = (branch: string) =>
    run(process.execPath, [join(root, "host/pack/branch.ts"), tarball, branch], { cwd: repository });
  await git("init", "--initial-branch=main");
  await git("config", "user.name", "Tester");
  await git("config", "user.email", "tester@example.com");
  await git("commit", "--allow-empty", "--no-gpg-sign", "--message", "Source");
  await expect(publish("main")).rejects.toThrow("holds something other than Margin's package");
  await publish("release");
  expect((await git("status", "--short")).stdout).toBe("");

  await dshPlugin(host, "add", `git+file://${repository}#release`);
  writeFileSync(join(host.home, ".dsh/profiles/web/cordis.patch.yml"), examples("yaml")[0]);
  await host.start();

  await context.clearCookies();
  await page.goto(`/?token=${host.token}`);
  await expect(page).toHaveURL(/\/margin\//);
  await expect(ui.sidebar).toBeVisible();
  const official = await page.request.get("/index.html");
  expect(await official.text()).toContain("<title>DeepSeek Harness");

  await page.goto(chat.url);
  await mainJob(page, model);
});
