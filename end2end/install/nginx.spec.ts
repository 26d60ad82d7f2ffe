import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { test as base, expect, plainHttpName } from "../support/index.ts";
import { scratchDirectory } from "../support/paths.ts";
import { unpackedPackage } from "../support/plugin.ts";
import { freePort } from "../support/ports.ts";
import { chatAndNote, mainJob } from "./main-job.ts";
import { examples } from "./manual.ts";

const [proxy, staticHosting] = examples("nginx");

/** `nginx(lines)` starts it in front of the host and gives the public address of the prefix. */
const test = base.extend<{ nginx: (lines: string) => Promise<string> }>({
  nginx: async ({ host }, use) => {
    let stop = () => {};
    await use(async (lines) => {
      const prefix = scratchDirectory("nginx");
      const port = await freePort();
      const server = lines.replaceAll(":3080", `:${host.port}`).replace("/srv/margin", join(unpackedPackage(), "app"));
      const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
        (kind) => `${kind}_temp_path ${kind};`,
      );
      writeFileSync(
        join(prefix, "nginx.conf"),
        `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
        http { access_log off; ${temporary.join(" ")} server { listen 127.0.0.1:${port}; ${server} } }`,
      );
      const child = spawn("nginx", ["-p", prefix, "-c", "nginx.conf", "-e", "stderr"]);
      stop = () => child.kill();
      // Its first notice comes once the port is open; anything else is a fault in the lines.
      expect(String(await once(child.stderr, "data"))).toContain("[notice]");
      return `http://${plainHttpName}:${port}/agent`;
    });
    stop();
  },
});

/** The addresses that the page asks for outside `base`, as they come. */
function strays(page: Page, base: string): string[] {
  const found: string[] = [];
  page.on("request", (request) => {
    if (request.url().startsWith("http") && !request.url().startsWith(`${base}/`)) found.push(request.url());
  });
  return found;
}

const args = ["--trusted-host", plainHttpName];

test.describe("with the plugin", () => {
  test.use({ ownHost: { args } });

  test("the main job runs through a proxy, under a prefix, on plain HTTP", async ({
    page,
    ui,
    host,
    model,
    chat,
    nginx,
  }) => {
    const base = await nginx(proxy);
    const outside = strays(page, base);
    await page.goto(`${base}${chat.url}?token=${host.token}`);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await mainJob(page, model);

    await expect(page).toHaveURL(base + chat.url);
    await page.reload();
    await expect(ui.replies).toHaveText([/The parser is sound\./]);
    await expect(ui.sidebar.locator(`a[href$="${chat.id}"]`)).toHaveJSProperty("href", base + chat.url);
    expect(outside).toEqual([]);
  });
});

test.describe("on a stock DSH", () => {
  test.use({ ownHost: { args, plugin: false } });

  test("nginx serves the app itself, and chat and notes work", async ({ page, ui, host, model, chat, nginx }) => {
    const base = await nginx(proxy + staticHosting);
    const outside = strays(page, base);
    await page.goto(`${base}${chat.url}?token=${host.token}`);
    await chatAndNote(page, model);

    await expect(page).toHaveURL(base + chat.url);
    await page.goto(`${base}/margin/`);
    await expect(ui.sidebar.locator(`a[href$="${chat.id}"]`)).toHaveJSProperty("href", base + chat.url);
    expect(outside).toEqual([]);
  });
});
