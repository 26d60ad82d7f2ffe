import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, gate, test } from "./support/index.ts";

async function choose(page: Page, action: string) {
  await page.getByRole("main").getByRole("button", { name: "Conversation actions" }).click();
  await page.getByRole("menuitem", { name: action, exact: true }).click();
}

test("conversations have addresses, show when they run, and are reached by filter and keys", async ({
  page,
  ui,
  model,
  workspace,
}) => {
  const [login, retries] = [await workspace.newChat("排查侧栏筛选"), await workspace.newChat("<b>Retry</b> policy")];
  await login.say("About logging in");
  await retries.say("About retries");
  await page.goto("/margin/");
  await expect(page).toHaveURL(retries.url);
  await expect(page).toHaveTitle("<b>Retry</b> policy · Margin");
  await expect(ui.sidebar.getByRole("link")).toHaveText(["<b>Retry</b> policy", "排查侧栏筛选"]);
  await expectAccessible(page);

  const hold = gate();
  model.reply(["Working", hold]);
  await login.prompt("More");
  await expect(ui.sidebar.getByRole("img", { name: "Running" })).toHaveCount(1);
  hold.release();
  await expect(ui.sidebar.getByRole("img", { name: "Running" })).toHaveCount(0);

  const filter = ui.sidebar.getByRole("searchbox");
  await filter.fill("侧栏筛");
  await expect(ui.sidebar.getByRole("link")).toHaveText(["排查侧栏筛选"]);
  await filter.press("Enter");
  await expect(ui.messages.first()).toContainText("About logging in");
  await page.goBack();
  await expect(ui.messages.first()).toContainText("About retries");

  await filter.fill("");
  await filter.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  await expect(ui.sidebar.getByRole("link", { name: "排查侧栏筛选" })).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(page.getByRole("main").locator(":focus")).toHaveCount(1);
  await expect(ui.sidebar.locator('[tabindex="0"]')).toHaveCount(1);

  await ui.button("New conversation").click();
  await expect(page.getByRole("heading", { name: "What shall we do in project?" })).toBeVisible();
  const blank = page.url();
  await page.goBack();
  await ui.button("New conversation").click();
  await expect(page).toHaveURL(blank);

  await page.goto("/margin/s/no-such-conversation");
  await expect(page.getByRole("alert").first()).toContainText("does not exist");
});

test("rename, pin, export, archive with undo, and a fork that inherits no queued prompt", async ({
  page,
  ui,
  model,
  chat,
  gateway,
}) => {
  const [first, second] = [gate(), gate()];
  model.reply(["First", first], ["Second", second]);
  await chat.prompt("one");
  await first.reached;
  await chat.prompt("two");
  first.release();
  await second.reached;
  await page.goto(chat.url);
  await expect(ui.replies).toHaveCount(2);
  await choose(page, "Archive");
  await expect(page.getByRole("alert")).toContainText("Stop it, then archive");
  await ui.button("Dismiss").click();

  await choose(page, "Rename");
  await expectAccessible(page);
  await page.getByRole("textbox", { name: "Title" }).fill("计划 A");
  await page.keyboard.press("Enter");
  await expect(ui.sidebar.getByRole("link")).toHaveText(["计划 A"]);
  await expect(page.getByRole("main").getByRole("button", { name: "Conversation actions" })).toBeFocused();

  await choose(page, "Fork");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("计划 A (fork)");
  await expect(ui.messages).toHaveCount(1);
  const fork = { sessionId: page.url().split("/").pop() };
  expect((await gateway.request("session/projections", fork)).values.inbox["next-turn"]).toEqual([]);
  second.release();

  await choose(page, "Pin");
  await expect(ui.button("Pinned")).toBeVisible();
  const download = page.waitForEvent("download");
  await choose(page, "Export");
  expect((await download).suggestedFilename()).toMatch(/\.zip$/);

  const lists = async () => (await gateway.first("workspace/follow")).value;
  await choose(page, "Archive");
  await expect(ui.button("Pinned")).toHaveCount(0);
  expect((await lists()).archivedSessionIds).toContain(fork.sessionId);
  await ui.button("Undo").click();
  await expect(ui.button("Pinned")).toBeVisible();
  expect((await lists()).archivedSessionIds).not.toContain(fork.sessionId);
});

test("on a phone the sidebar is a drawer, and theme and language are remembered", async ({ page, ui, workspace }) => {
  const [one, two] = [await workspace.newChat("One"), await workspace.newChat("Two")];
  await page.setViewportSize({ width: 390, height: 760 });
  await page.goto(one.url);
  await ui.button("Show sidebar").click();
  await ui.sidebar.getByRole("link", { name: "Two" }).click();
  await expect(page).toHaveURL(two.url);
  await expect(ui.sidebar).toBeHidden();
  expect((await ui.transcript.boundingBox())?.width).toBe(390);

  await ui.button("Show sidebar").click();
  await ui.button("Settings").click();
  await expectAccessible(page);
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await ui.button("Settings").click();
  await page.getByRole("menuitemradio", { name: "简体中文" }).click();
  await expect(page.getByRole("region", { name: "对话记录" })).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-CN");
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test.describe("a fresh host", () => {
  test.use({ ownHost: { env: { DEEPSEEK_API_KEY: undefined } } });

  test("asks for a key and a folder, then chats", async ({ page, ui, model, host }) => {
    mkdirSync(join(host.home, "我的 项目"));
    await page.goto("/margin/");
    await expect(page.getByRole("dialog", { name: "Add your DeepSeek API key" })).toBeVisible();
    await expectAccessible(page);
    await page.getByLabel("API key", { exact: true }).fill("sk-typed");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toHaveCount(0);

    await page.getByRole("main").getByRole("button", { name: "Add workspace" }).click();
    const folder = page.getByRole("textbox", { name: "Folder" });
    await expect(folder).toHaveValue(host.home);
    await folder.fill(join(host.home, "missing"));
    await folder.press("Enter");
    await expect(page.getByRole("alert")).toContainText("workspace/invalid-path");
    await ui.button("我的 项目").click();
    await expectAccessible(page);
    await ui.button("Use this folder").click();
    await expect(page.getByRole("heading", { name: "What shall we do in 我的 项目?" })).toBeVisible();

    await ui.send("Hello");
    await expect(ui.replies).toContainText(["Reply 1."]);
    expect(model.last.userTexts).toEqual(["Hello"]);
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("sk-typed");
  });
});

test("a draft and an unread ending are marked, and a missing conversation takes no message", async ({
  page,
  ui,
  chat,
  workspace,
}) => {
  const used = await workspace.newChat("Used");
  await used.say("one");
  await page.goto(chat.url);
  await ui.composer.fill("half a thought");
  await expect(ui.sidebar.getByRole("link")).toHaveCount(2);
  await used.say("two");
  const unseen = ui.sidebar.getByRole("img", { name: "Ended while you were away" });
  await expect(unseen).toBeVisible();
  await ui.sidebar.getByRole("link", { name: "Used" }).click();
  await expect(unseen).toBeHidden();
  await page.reload();
  await expect(ui.sidebar.getByText("Draft", { exact: true })).toBeVisible();
  await ui.sidebar.getByRole("link", { name: "Untitled" }).click();
  await expect(ui.composer).toHaveValue("half a thought");

  await page.setViewportSize({ width: 390, height: 700 });
  await expect(ui.sidebar).not.toBeInViewport();
  await page.goto("/margin/s/session-nope");
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(ui.composer).toBeHidden();

  await page.evaluate(
    (id) => localStorage.setItem("margin.draft.session-nope", localStorage[`margin.draft.${id}`]),
    chat.id,
  );
  await page.reload();
  await ui.button("Retry").click();
  await ui.composer.press("End");
  await page.keyboard.type(", kept");
  await expect(ui.composer).toHaveValue("half a thought, kept");
});

test("a workspace path may start with ~", async ({ page, ui, host, gateway, chat }) => {
  mkdirSync(join(host.home, "code"));
  await page.goto(chat.url);
  await ui.button("Add workspace").click();
  const path = page.getByRole("dialog").getByRole("textbox");
  await expect(path).toHaveValue(host.home);
  await path.fill("~/code");
  await path.press("Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  expect((await gateway.first("workspace/follow")).value.items).toContainEqual(
    expect.objectContaining({ path: join(host.home, "code") }),
  );
});
