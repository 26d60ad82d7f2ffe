import type { Page, WebSocketRoute } from "@playwright/test";
import { expect, expectAccessible, gate, plainHttpName, test } from "./support/index.ts";

const status = (page: Page) => page.getByRole("status").and(page.locator(".connection"));

/** Stands between the page and the real socket, able to cut it or to swallow what it carries. */
async function tapSocket(page: Page) {
  const tap = { sockets: [] as WebSocketRoute[], silenced: new Set<WebSocketRoute>(), refusing: false };
  await page.routeWebSocket(/remote\.mux/, (socket) => {
    if (tap.refusing) return socket.close();
    tap.sockets.push(socket);
    socket.connectToServer().onMessage((message) => tap.silenced.has(socket) || socket.send(message));
  });
  return tap;
}

test("a reply that ends while the socket is cut, or silent, appears once", async ({ page, ui, model, chat }) => {
  const tap = await tapSocket(page);
  await page.goto(chat.url);
  const [cut, rejoined, silent] = [gate(), gate(), gate()];
  model.reply(
    ["Before the cut, ", cut, "during it, ", rejoined, "and after."],
    ["Before the silence, ", silent, "done."],
  );

  await ui.send("one");
  await expect(ui.replies).toContainText(["Before the cut,"]);
  tap.refusing = true;
  await tap.sockets[0]?.close();
  await expect(status(page)).toContainText("DSH is not answering");
  cut.release();
  await chat.streamed("during it");
  tap.refusing = false;
  await expect(ui.replies).toContainText(["Before the cut, during it,"]);
  await expect(status(page)).toBeEmpty();
  rejoined.release();
  await expect(ui.replies).toContainText(["Before the cut, during it, and after."]);
  await chat.idle();

  await ui.send("two");
  await expect(ui.replies.last()).toContainText("Before the silence,");
  for (const socket of tap.sockets) tap.silenced.add(socket);
  silent.release();
  await expect(ui.replies.last()).toContainText("Before the silence, done.", { timeout: 20_000 });
  await expect(ui.replies).toHaveCount(2);
  await expect(ui.button("Stop")).toHaveCount(0);
  expect(model.last.userTexts).toEqual(["one", "two"]);
});

test("a tab that slept through many turns catches up", async ({ page, context, ui, chat }) => {
  await chat.say("Question 0");
  await page.goto(chat.url);
  await ui.composer.fill("half a thought");
  await expect(ui.replies).toHaveCount(1);
  const devtools = await context.newCDPSession(page);
  await devtools.send("Page.setWebLifecycleState", { state: "frozen" });
  for (let turn = 1; turn <= 5; turn++) await chat.say(`Question ${turn}`);
  await devtools.send("Page.setWebLifecycleState", { state: "active" });
  await devtools.send("Emulation.setFocusEmulationEnabled", { enabled: true });
  await expect(ui.replies).toContainText([1, 2, 3, 4, 5, 6].map((number) => `Reply ${number}.`));
  await expect(ui.composer).toHaveValue("half a thought");
});

test("signed out and refused are told apart, and signing in again needs no reload", async ({
  page,
  context,
  ui,
  model,
  chat,
  host,
}) => {
  const tap = await tapSocket(page);
  await page.goto(chat.url);
  await ui.composer.fill("kept while signed out");
  await expect(ui.sidebar.getByRole("link")).toHaveCount(1);
  await context.clearCookies();
  await tap.sockets[0]?.close();
  await expect(status(page)).toContainText("You are signed out");
  await expectAccessible(page);

  await (await context.newPage()).goto(`${host.origin}/margin/?token=${host.token}`);
  await page.bringToFront();
  await expect(status(page)).toBeEmpty();
  await ui.composer.press("Enter");
  await expect(ui.replies).toHaveCount(1);
  expect(model.requests.map((request) => request.userTexts)).toEqual([["kept while signed out"]]);

  // The host was not started with this name as a trusted one.
  const stranger = await context.newPage();
  await stranger.goto(`http://${plainHttpName}:${host.port}${chat.url}`);
  await expect(status(stranger)).toContainText("--trusted-host");
});

test("should the app panic, the page says so and a reload brings the draft back", async ({
  page,
  ui,
  chat,
  pageErrors,
}) => {
  await chat.say("Hello");
  await page.goto(chat.url);
  await ui.composer.fill("typed before the crash");
  await expect(ui.replies).toHaveCount(1);
  // Leptos cannot go on without elements.
  await page.evaluate(() => {
    document.createElementNS = () => {
      throw new Error("broken on purpose");
    };
  });
  await ui.button("Settings").click();
  await expect(page.getByRole("alert")).toContainText("Margin hit an error");
  await Promise.all([page.waitForEvent("load"), page.getByRole("link", { name: "Reload" }).click()]);
  await expect(ui.replies).toHaveCount(1);
  await expect(ui.composer).toHaveValue("typed before the crash");
  expect(pageErrors.splice(0).join()).toContain("broken on purpose");
});

test.describe("a host that dies", () => {
  test.use({ ownHost: {} });

  test("mid-reply is reported, and the page recovers by itself", async ({ page, ui, model, chat, host }) => {
    await chat.say("first");
    await page.goto(chat.url);
    model.reply(["Half a reply", gate()]);
    await ui.send("second");
    await expect(ui.replies.last()).toContainText("Half a reply");
    await ui.composer.fill("typed meanwhile");
    await host.kill();
    await expect(status(page)).toContainText("DSH is not answering");
    await expect(ui.sidebar.getByRole("img", { name: "Running" })).toHaveCount(0);

    await host.start();
    await expect(status(page)).toBeEmpty();
    await expect(ui.transcript).not.toContainText("Half a reply");
    await expect(ui.messages).toContainText(["first", "second"]);
    await expect(ui.composer).toHaveValue("typed meanwhile");
    await expect(ui.sidebar.getByRole("link")).toHaveCount(1);
    await ui.composer.press("Enter");
    await expect(ui.replies.last()).toContainText("Reply 3.");
    expect(model.last.userTexts).toEqual(["first", "second", "typed meanwhile"]);
  });
});
