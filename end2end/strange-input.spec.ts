import { fileURLToPath } from "node:url";
import { expect, test } from "./support/index.ts";

test("markup in file names and previews stays text", async ({ page, ui, model, chat, workspace }) => {
  const attack = "<img src=x onerror=alert(1)>";
  workspace.write(`${attack}.html`, `<script>alert(2)</script>${attack}`);
  workspace.write("page.md", `# Safe\n\n${attack} [go](javascript:alert(3)) ![far](https://far.example/a.png)`);
  workspace.write("drawing.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(4)"/>');
  const strays: string[] = [];
  page.on("dialog", (dialog) => dialog.dismiss().then(() => strays.push(dialog.message())));
  page.on("request", (request) => /far\.example|\/x$/.test(request.url()) && strays.push(request.url()));
  model.reply(`See [the page](page.md), [the drawing](drawing.svg) and [the file](${encodeURI(attack)}.html).`);
  await chat.say("Show them");
  await page.goto(chat.url);
  const pane = page.locator(".documents");

  await ui.replies.getByText("the file").click();
  await expect(pane).toContainText(`${attack}.html`);
  await expect(pane).toContainText("<script>alert(2)</script>");
  await ui.replies.getByText("the page").click();
  await expect(pane.getByRole("heading", { name: "Safe" })).toBeVisible();
  await expect(pane.locator(".markdown")).toContainText(attack);
  await expect(pane.locator('[href^="javascript"]')).toHaveCount(0);
  await ui.replies.getByText("the drawing").click();
  await expect(pane.locator("img")).toHaveJSProperty("naturalWidth", 9);
  expect(strays).toEqual([]);
});

test.describe("on a host of its own", () => {
  const stranger = { id: "stranger", name: fileURLToPath(new URL("plugin/stranger.ts", import.meta.url)) };
  test.use({ ownHost: { patch: [{ insert: [stranger] }] } });

  test("unknown events are skipped, live and after a reload", async ({ page, ui, model, chat }) => {
    await chat.say("Before");
    await page.goto(chat.url);
    await expect(ui.replies).toHaveCount(1);
    await chat.command("/strange");
    expect(await chat.events("weather/changed")).toHaveLength(1);
    await ui.send("After");
    await expect(ui.replies).toHaveCount(2);
    expect(model.last.everything).toContain("Context from another plugin");
    await expect(ui.messages).toContainText(["Before", "After"]);
    await page.reload();
    await expect(ui.messages).toHaveCount(2);
    await expect(ui.transcript).toContainText("Logged");
    await expect(ui.transcript).not.toContainText("Context from another plugin");
  });

  test("of 1,000 conversations the sidebar draws a few, and finds any", async ({ page, ui, workspace }) => {
    test.slow();
    const oldest = await workspace.newChat("最早的对话");
    await oldest.say("Long ago");
    for (let number = 2; number < 1000; number++) await workspace.newChat(`Topic ${number}`);
    await page.goto((await workspace.newChat("Topic 1000")).url);
    const links = ui.sidebar.getByRole("link");
    await expect(links).toHaveCount(20, { timeout: 30_000 });
    await ui.button("Show 100 more").click();
    await expect(links).toHaveCount(120);
    await ui.sidebar.getByRole("searchbox").fill("最早");
    await expect(links).toHaveText(["最早的对话"]);
    await links.click();
    await expect(ui.messages).toContainText(["Long ago"]);
  });
});
