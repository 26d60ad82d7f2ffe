import { crashPlugin, edit } from "../plugin/edits.ts";
import { expect, gate, test } from "../support/index.ts";
import { boxOf, press, startEdit } from "./editor.ts";

test("an edit stops the agent and hands the queue back, even if its answer is lost", async ({
  page,
  ui,
  chat,
  model,
}) => {
  const hold = gate();
  model.reply(["Half", hold]);
  await chat.prompt("one");
  await hold.reached;
  await chat.prompt("queued");
  await page.goto(chat.url);
  await page.route("**/api/margin/edit", (route) => route.fetch().then(() => route.abort()), { times: 1 });

  await startEdit(ui.messages, "uno");
  await expect(ui.messages).toContainText("Sending stops the agent");
  await press(ui.messages, "Send");
  await expect(ui.composer).toHaveValue("queued");
  await expect(ui.replies).toContainText(["Reply 2."]);
  await expect(boxOf(page)).toBeHidden();
  expect(model.requests.map((request) => request.userTexts)).toEqual([["one"], ["uno"]]);
});

test.describe("when the host dies", () => {
  test.use({ ownHost: { patch: [crashPlugin] } });

  test("an edit is completed after a restart, and holds without the plugin", async ({
    page,
    ui,
    chat,
    host,
    model,
  }) => {
    await chat.say("kept");
    await chat.say("original");
    await page.goto(chat.url);
    const box = await startEdit(ui.messages.nth(1), "crash when queued");
    await box.press("Control+Enter");
    await expect(ui.transcript.getByRole("alert")).toContainText("Your edit is kept");
    await host.restart();
    await expect(ui.replies).toContainText(["Reply 1.", "Reply 3."]);
    await expect(boxOf(page)).toBeHidden();
    expect(model.requests.slice(2).map((request) => request.userTexts)).toEqual([["kept", "crash when queued"]]);

    await expect(edit(chat, "crash when queued", "crash when blanked")).rejects.toThrow();
    await host.restart();
    await expect(ui.messages.nth(1)).toContainText("no reply yet");
    await startEdit(ui.messages.nth(1), "final");
    await press(ui.messages.nth(1), "Send");
    await expect(ui.replies).toContainText(["Reply 1.", "Reply 4."]);

    await host.restart({ plugin: false });
    await startEdit(ui.messages.first(), "unsent");
    await expect(ui.messages.getByRole("alert")).toContainText("dsh plugin --profile web add");
    await ui.send("on");
    await expect(ui.messages).toContainText(["", "final", "on"]);
    expect((await model.request(4)).userTexts).toEqual(["kept", "final", "on"]);
    await expect(boxOf(page)).toHaveValue("unsent");
  });
});

test("a plugin of another version is named, and nothing is sent to it", async ({ page, ui, chat, model }) => {
  await chat.say("one");
  await page.route("**/api/margin/info", async (route) => {
    const json = await (await route.fetch()).json();
    json.result.value = { version: "9.0.0", protocol: 9 };
    await route.fulfill({ json });
  });
  await page.goto(chat.url);
  await ui.button("Regenerate").click();
  await expect(page.getByRole("alert")).toContainText("dsh-margin 9.0.0");
  expect(model.requests).toHaveLength(1);
});
