import { symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, expectAccessible, test } from "../support/index.ts";
import { samples } from "./languages.ts";

const pixel = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);

const fence = (language: string, code: string) => `\`\`\`${language}\n${code}\n\`\`\``;

test("draws markdown as models write it", async ({ page, ui, model, chat, context }) => {
  const code = `fn main() {\n    let 名 = "${"长 ".repeat(120)}"; // $HOME/$USER\n}`;
  model.reply(
    [
      "## Plan",
      "**提示（必读）：**先备份配置，需要 3~5 天或 7~9 天，见 https://example.com/a，然后继续。",
      "Solo is $7 and Team is **$19**. Open src/lib.rs:12 first.[^1]",
      String.raw`So \(a_1\), \[b^2\] and $c_3$, $$\frac{d}{2}$$ but not $\nope{x}$.`,
      "- [x] Shipped\n- [ ] Pending",
      "| Key | Value |\n|---|--:|\n| one<br>two | `a|b` |",
      "> [!WARNING]\n> Hot surface.",
      "<details>\n<summary>More</summary>\n\nFolded words.\n\n</details>",
      fence("rust", code),
      "[^1]: The footnote.",
    ].join("\n\n"),
  );
  await chat.say("Show me");
  await page.goto(chat.url);
  const reply = ui.replies.last();

  await expect(reply.locator("strong")).toHaveText(["提示（必读）：", "$19"]);
  await expect(reply).toContainText("提示（必读）：先备份配置，需要 3~5 天或 7~9 天");
  await expect(reply.getByRole("link", { name: "example.com" })).toHaveAttribute("href", "https://example.com/a");
  await expect(reply.getByRole("link", { name: "src/lib.rs:12" })).toHaveAttribute("data-path-line", "12");
  await expect(reply.locator("math")).toHaveCount(4);
  await expect(reply.locator("[data-invalid]")).toHaveText(String.raw`$\nope{x}$`);
  await expect(reply.getByRole("checkbox", { checked: true })).toHaveCount(1);
  await expect(reply.getByRole("cell")).toHaveText(["one\ntwo", "a|b"], { useInnerText: true });
  await expect(reply.getByRole("note")).toHaveText(/^Warning\s*Hot surface\.$/);

  await expect(reply.getByText("Folded words.")).toBeHidden();
  await reply.getByText("More").click();
  await expect(reply.getByText("Folded words.")).toBeVisible();
  await ui.button("Footnote 1").click();
  await expect(ui.button("Footnote 1: back to the text")).toBeFocused();

  await expect(reply.locator(".syntax-comment")).toHaveText("// $HOME/$USER");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await ui.button("Copy code").click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(code);

  const overflow = () => reply.locator("pre").evaluate((pre) => pre.scrollWidth - pre.clientWidth);
  expect(await overflow()).toBe(0);
  await ui.button("Wrap lines").click();
  expect(await overflow()).toBeGreaterThan(0);
  await expectAccessible(page);
});

test("colours each language, fetching only the grammars it needs", async ({ page, ui, model, chat, context }) => {
  const fetched: string[] = [];
  context.on("request", (request) => fetched.push(new URL(request.url()).pathname));
  const ofWorkers = (ending: string) => fetched.filter((path) => path.includes("/workers/") && path.endsWith(ending));

  model.reply(fence("text", "plain"), fence("toml", "a = 1"));
  await chat.say("Plain");
  await page.goto(chat.url);
  await expect(ui.replies.last()).toContainText("plain");
  expect(ofWorkers("")).toEqual([]);
  await chat.say("One language");
  await expect(ui.replies.last().locator(".syntax-constant")).toHaveText("1");
  expect([...ofWorkers(".wasm"), ...ofWorkers(".bin")]).toEqual([
    "/margin/workers/margin-highlight_bg.wasm",
    "/margin/workers/grammars/toml.bin",
  ]);

  const fences = Object.entries(samples).map(([language, code]) => fence(language, code));
  model.reply([fence("klingon", "qapla'"), ...fences].join("\n\n"));
  await chat.say("Every language");
  const blocks = ui.replies.last().locator(".code-block");
  await expect(blocks.locator("code")).toHaveText(["qapla'", ...Object.values(samples)]);
  const withoutTwoColours = () =>
    blocks.evaluateAll((all) =>
      all
        .filter((block) => new Set([...block.querySelectorAll(".lines > *")].map((token) => token.className)).size < 2)
        .map((block) => block.firstElementChild?.textContent),
    );
  await expect.poll(withoutTwoColours, { timeout: 30_000 }).toEqual(["klingon"]);
});

test("loads images from the workspace, and others only on a click", async ({ page, ui, model, chat, workspace }) => {
  const remoteRequests: (string | undefined)[][] = [];
  const remote = createServer((request, response) => {
    remoteRequests.push([request.url, request.headers.referer]);
    response.writeHead(200, { "content-type": "image/png", connection: "close" }).end(pixel);
  }).unref();
  await new Promise<void>((listening) => remote.listen(0, "127.0.0.1", listening));
  const remoteHost = `127.0.0.1:${(remote.address() as AddressInfo).port}`;
  const filesRead: (string | null)[] = [];
  await page.route("**/api/file?*", (route) => {
    filesRead.push(new URL(route.request().url()).searchParams.get("path"));
    return route.continue();
  });

  workspace.write("图 表.png", pixel);
  workspace.write("../private/photo.png", pixel);
  symlinkSync("../private", `${workspace.path}/link`);
  model.reply(
    `![chart](<图 表.png>) ![lost](gone.png) ![outside](a/../../b.png) ![linked](link/photo.png)
     ![far](http://${remoteHost}/c.png?d=1)`,
  );
  await chat.say("Pictures");
  await page.goto(chat.url);
  const reply = ui.replies.last();

  await expect(reply.getByRole("img", { name: "chart" })).toHaveJSProperty("naturalWidth", 1);
  await expect(reply).toContainText("Image could not be loaded");
  await expect(reply.getByText("Image outside the workspace")).toHaveCount(2);
  expect(new Set(filesRead)).toEqual(new Set([`${workspace.path}/图 表.png`]));
  expect(remoteRequests).toEqual([]);

  await reply.getByRole("button", { name: `Load image from ${remoteHost}` }).click();
  await expect(reply.getByRole("img", { name: "far" })).toHaveJSProperty("naturalWidth", 1);
  expect(remoteRequests).toEqual([["/c.png?d=1", undefined]]);
  remote.close();
});

test("keeps markup as text and survives deep nesting", async ({ page, ui, model, chat }) => {
  const markup = "<script>document.title = 'run'</script> <img src=x onerror=\"document.title = 'run'\">";
  model.reply(
    [
      markup,
      "[one](javascript:void(0)) [two](data:text/html,a) <javascript:void(0)>",
      String.raw`$\href{javascript:void(0)}{x}$ $\text{<img src=x>}$ $\color{red;background:url(x)} y$`,
      `${"> - ".repeat(10_000)}the core`,
      `$$${"{".repeat(4_000)}x${"}".repeat(4_000)}$$`,
      "After it: $z^2$",
    ].join("\n\n"),
  );
  await chat.say("Odd input");
  await page.goto(chat.url);
  const reply = ui.replies.last().locator(".markdown");

  await expect(reply.locator("[data-tex='$z^2$'] msup")).toBeVisible();
  await expect(reply).toContainText(markup);
  await expect(reply).toContainText("the core");
  await expect(reply.locator("script, img, a, [href], [onerror], [style*=url]")).toHaveCount(0);
  expect(await reply.locator("*").count()).toBeLessThan(200);
  expect(await page.title()).not.toBe("run");
});
