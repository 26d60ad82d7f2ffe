import type { Locator, Page } from "@playwright/test";
import { crashPlugin, edit, LONG_REPLY, occurrences, PNG, upload } from "./plugin/edits.ts";
import { expect, expectAccessible, failure, gate, partsOf, test, tool } from "./support/index.ts";

const NOTES = `[Notes] My notes on the quoted passages follow.

- On: reply in turn 1
  Quote:
  > Reply
  Note: Too short.

- On: reply in turn 1
  Quote:
  > 1.
  Note: Why a number?`;

const press = (within: Locator, name: string) => within.getByRole("button", { name, exact: true }).click();
const boxOf = (page: Page) => page.getByRole("textbox", { name: "Edit message" });

async function startEdit(message: Locator, text?: string): Promise<Locator> {
  await press(message, "Edit message");
  const box = message.getByRole("textbox", { name: "Edit message" });
  await expect(box).toBeFocused();
  if (text !== undefined) await box.fill(text);
  return box;
}

test("an edit says what goes, survives a reload and changes every tab", async ({ page, context, ui, chat, model }) => {
  await chat.say("one");
  model.reply([tool("write", { file_path: "plan.md", content: "x" })]);
  await chat.say("two");
  await chat.say("three");
  const otherTab = await context.newPage();
  await otherTab.goto(chat.url);
  await page.goto(chat.url);
  await ui.composer.fill("my draft");

  const message = ui.messages.nth(1);
  const box = await startEdit(message);
  await expect(message).toContainText("removes 1 later turn. Changed files are not restored: plan.md");
  await page.keyboard.type("!");
  await page.keyboard.press("Enter");
  await page.keyboard.type("more");
  for (const key of [
    { key: "Escape", isComposing: true },
    { key: "Enter", ctrlKey: true, keyCode: 229 },
  ]) {
    await box.dispatchEvent("keydown", key);
  }
  await expect(box).toHaveValue("two!\nmore");
  await expectAccessible(page);

  await page.keyboard.press("Escape");
  await expect(message).toBeFocused();
  await expect(box).toBeHidden();
  await ui.button("Undo").click();
  await page.reload();
  await expect(box).toHaveValue("two!\nmore");
  await box.press("Control+Enter");

  for (const tab of [page, otherTab]) {
    await expect(partsOf(tab).messages).toContainText(["one", "two!\nmore"]);
    await expect(partsOf(tab).replies).toContainText(["Reply 1.", "Reply 5."]);
    await expect(partsOf(tab).messages).toHaveCount(2);
  }
  expect(model.last.userTexts).toEqual(["one", "two!\nmore"]);
  await expect(ui.composer).toHaveValue("my draft");
  await page.reload();
  await expect(ui.messages).toHaveCount(2);
  await expect(box).toBeHidden();
});

test("what the editor shows is what is sent: attachments, mentions and notes", async ({
  page,
  ui,
  chat,
  workspace,
  gateway,
  model,
}) => {
  const other = await workspace.newChat("Launch");
  await other.say("it is on Tuesday");
  const [{ mention }] = await gateway.call("sessionReferenceResolver/candidates", {
    agentId: chat.id,
    query: other.id,
  });
  await chat.say([
    { type: "text", text: `see ${mention}\n\n---\n\n${NOTES}` },
    { type: "image", mediaType: "image/png", data: PNG, name: "dot.png" },
    await upload(gateway, chat, "old.csv", "a,b"),
  ]);
  await page.goto(chat.url);
  await expect(ui.messages.getByRole("link", { name: "@Launch" })).toBeVisible();
  await press(ui.messages, "View dot.png");
  await expect(page.getByRole("dialog").getByRole("img", { name: "dot.png" })).toHaveJSProperty("naturalWidth", 1);
  await page.keyboard.press("Escape");

  await startEdit(ui.messages);
  await page.keyboard.type(" again");
  await press(ui.messages, "Remove old.csv");
  await ui.messages
    .locator("input[type=file]")
    .setInputFiles({ name: "new.csv", mimeType: "text/csv", buffer: Buffer.from("c") });
  await ui.messages.getByRole("textbox", { name: "Note 1" }).fill("Just right.");
  await ui.messages.getByRole("button", { name: /note 2/i }).click();
  await press(ui.messages, "Send");

  const request = await model.request(2);
  expect(request.userTexts[0]).toMatch(/^see @Launch again\n\n---\n\n\[Notes\].*Note: Just right\.$/s);
  expect(request.images).toHaveLength(1);
  expect(occurrences(request, "it is on Tuesday")).toBe(1);
  expect(request.everything).toContain("new.csv");
  expect(request.everything).not.toMatch(/old\.csv|Why a number/);
});

test("the editor completes mentions, and Escape closes their list before the editor", async ({
  page,
  ui,
  chat,
  workspace,
  model,
}) => {
  workspace.write("src/retry.rs", "");
  await (await workspace.newChat("Launch")).say("it is on Tuesday");
  await chat.say("compare");
  await page.goto(chat.url);
  await startEdit(ui.messages);
  const [box, options] = [ui.messages.getByRole("textbox"), ui.messages.getByRole("option")];
  for (const [typed, name] of [
    [" @retry", "retry.rs"],
    ["@Launch", "Launch"],
  ]) {
    await page.keyboard.type(typed);
    await expect(options.first()).toContainText(name);
    await page.keyboard.press("Enter");
    await expect(options).toHaveCount(0);
  }
  await page.keyboard.type("@src");
  await expect(options.first()).toContainText("src");
  await page.keyboard.press("Escape");
  await expect(options).toHaveCount(0);
  await expect(box).toHaveValue("compare @src/retry.rs @[Launch] @src");

  await chat.turn(() => page.keyboard.press("Control+Enter"));
  expect(model.last.userTexts[0]).toBe("compare @src/retry.rs @Launch @src");
  expect(occurrences(model.last, "it is on Tuesday")).toBe(1);
});

test("a steer is edited with pasted and dropped files, and two tabs keep their own edits", async ({
  page,
  context,
  ui,
  chat,
  workspace,
  model,
}) => {
  const hold = gate();
  model.reply([hold, tool("read", { file_path: workspace.write("a.txt", "file body") })]);
  await chat.prompt("look");
  await hold.reached;
  await chat.prompt("faster", "steer");
  await chat.turn(() => hold.release());
  await page.goto(chat.url);
  await expect(ui.messages.last()).toContainText("Steer");
  const box = await startEdit(ui.messages.last(), "slower");
  await box.evaluate((element) => {
    const holding = (name: string) => {
      const data = new DataTransfer();
      data.items.add(new File(["x"], name));
      return data;
    };
    const init = { bubbles: true, cancelable: true };
    element.dispatchEvent(new ClipboardEvent("paste", { ...init, clipboardData: holding("pasted.txt") }));
    element.dispatchEvent(new DragEvent("drop", { ...init, dataTransfer: holding("dropped.txt") }));
  });
  await expect(page.getByRole("button", { name: /^Remove .*txt$/ })).toHaveCount(2);

  const otherTab = await context.newPage();
  await otherTab.goto(chat.url);
  await expect(boxOf(otherTab)).toHaveValue("slower");
  await boxOf(otherTab).fill("the other tab's words");
  await press(ui.messages, "Send");
  const request = await model.request(2);
  expect(request.userTexts.slice(0, 2)).toEqual(["look", "slower"]);
  expect(request.everything).toMatch(/file body.*pasted\.txt.*dropped\.txt/);
  await expect(ui.replies.last()).toContainText("Reply 3.");
  await expect(ui.transcript.getByRole("timer")).toBeHidden();

  await otherTab.reload();
  await expect(otherTab.getByRole("group", { name: "Unsent edit" })).toBeVisible();
  await expect(boxOf(otherTab)).toHaveValue("the other tab's words");
});

test("a huge message is folded, but copied and searched whole", async ({ page, ui, chat }) => {
  const text = `<b>start</b>\n${"a line\n".repeat(500)}the end`;
  await chat.say(text);
  await page.goto(chat.url);
  await expect(ui.messages).toContainText("<b>start</b>");
  await expect(ui.messages).not.toContainText("the end");
  await press(ui.messages, "Copy");
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(text);
  await press(ui.messages, "Show all");
  await expect(ui.messages).toContainText("the end");

  await press(ui.messages, "Show less");
  await page.keyboard.press("Control+f");
  await page.getByRole("searchbox", { name: "Find in conversation" }).fill("the end");
  await expect(ui.messages).toContainText("the end");
});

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

test("regenerate makes versions, and an older one can be read and continued", async ({ page, ui, chat, model }) => {
  model.reply(failure(401, "Bad key"));
  await chat.say("question");
  await page.goto(chat.url);
  await ui.button("Regenerate").click();
  await expect(ui.replies).toContainText(["Reply 2."]);
  await ui.send("sequel");
  await expect(ui.replies).toContainText(["Reply 2.", "Reply 3."]);
  await ui.button("Regenerate").first().dblclick();
  await expect(ui.replies).toContainText(["Reply 4."]);
  await expect(ui.messages).toContainText(["3/3"]);
  expect(model.requests.slice(3).map((request) => request.userTexts)).toEqual([["question"]]);

  await ui.button("Previous version").click();
  await expect(ui.messages).toContainText(["2/3", "sequel"]);
  await expect(ui.button("Previous version")).toBeFocused();
  await expect(page.getByRole("status").filter({ hasText: "outside the model’s context" })).toBeVisible();
  await expect(ui.button("Regenerate")).toHaveCount(0);
  await expectAccessible(page);
  await ui.button("Next version").click();
  await expect(ui.button("Continue from here")).toBeHidden();

  await ui.button("Previous version").click();
  await ui.button("Continue from here").click();
  await expect(page.getByRole("link", { name: /^Branched from/ })).toBeVisible();
  await ui.send("onward");
  expect((await model.request(4)).userTexts).toEqual(["question", "sequel", "onward"]);

  await page.goto(chat.url);
  await ui.button("Previous version").click();
  await expect(ui.messages).toHaveCount(2);
  await ui.send("on the latest");
  await expect(ui.messages).toContainText(["3/3", "on the latest"]);
  expect((await model.request(5)).userTexts).toEqual(["question", "on the latest"]);
});

test("a compacted or removed message is sent as a branch, linked to its parent", async ({ page, ui, chat, model }) => {
  model.reply(LONG_REPLY, LONG_REPLY);
  await chat.say("red");
  await chat.say("green");
  await chat.command("/compact");
  await page.goto(chat.url);

  await startEdit(ui.messages.last(), "blue");
  await expect(ui.messages.getByRole("alert")).toContainText("compacted");
  await expect(ui.messages.getByRole("button", { name: "Send", exact: true })).toBeDisabled();
  await ui.button("Send as branch").dblclick();
  await expect(page).not.toHaveURL(chat.url);
  await expect(ui.replies.last()).toContainText("Reply 3.");
  await expect(ui.messages).toContainText(["red", "blue"]);
  await expect(ui.button("Previous version")).toBeHidden();
  expect(model.requests.slice(2).map((request) => request.userTexts)).toEqual([["red", "blue"]]);
  await page.getByRole("link", { name: /^Branched from/ }).click();
  await expect(page.getByRole("link", { name: /^Branch: / })).toBeVisible();
  await expect(ui.messages).toContainText(["red", "green"]);

  await chat.say("pink");
  await expect(ui.messages.last()).toContainText("pink");
  await startEdit(ui.messages.last(), "my rose");
  await edit(chat, "pink", "their salmon");
  const stranded = page.getByRole("group", { name: "Unsent edit" });
  await expect(stranded.getByRole("alert")).toContainText("edited or removed");
  await expect(boxOf(page)).toHaveValue("my rose");
  await press(stranded, "Send as branch");
  expect((await model.request(5)).lastUserText).toBe("my rose");
});

test("the Q&A switch isolates questions and shows what is left out; /clear starts over", async ({
  page,
  ui,
  chat,
  workspace,
  gateway,
  model,
}) => {
  const qaSwitch = page.getByRole("switch", { name: "Q&A mode" });
  const leftOut = page.getByRole("img", { name: "The model no longer sees this exchange" });
  const line = page.getByText("The model sees nothing above this line");
  await (await workspace.newChat("Other")).say("hello");
  await gateway.call("agentPresets/select", { agentId: chat.id, agentPreset: "margin-qa" });
  await page.goto(chat.url);
  await expect(qaSwitch).toBeChecked();
  await ui.send("the code word is plum");
  await expect(ui.replies).toHaveCount(1);
  await ui.send("what is 6+7?");
  await expect(ui.replies).toHaveCount(2);
  expect(model.last.everything).not.toContain("plum");
  await edit(chat, "what is 6+7?", "what is 6+8?");
  await expect(ui.messages).toContainText(["plum", "6+8"]);
  await expect(leftOut).toHaveCount(1);
  await expect(line).toHaveCount(1);

  await ui.sidebar.getByRole("link", { name: "Other" }).click();
  await expect(qaSwitch).not.toBeChecked();
  await page.goBack();
  await expect(qaSwitch).toBeChecked();
  await qaSwitch.click();
  await expect(ui.transcript).toContainText("Earlier ones do not come back");
  await expect(qaSwitch).not.toBeChecked();
  await ui.send("why?");
  await expect(ui.replies).toHaveCount(3);
  expect(model.last.everything).toMatch(/6\+8.*why\?/);
  expect(model.last.everything).not.toContain("plum");
  await chat.idle();

  await ui.send("/clear");
  await expect(page).not.toHaveURL(chat.url);
  await expect(qaSwitch).toBeChecked();
  await ui.send("anew");
  const request = await model.request(5);
  expect(request.system).toMatch(/^You answer questions/);
  const { items, archivedSessionIds } = (await gateway.first("workspace/follow")).value;
  expect(archivedSessionIds).toContain(chat.id);
  expect(items[0].sessionIds).toContain(request.sessionId);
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

test("queued text that an edit hands back joins the draft, not a recalled entry", async ({ page, ui, chat, model }) => {
  const hold = gate();
  model.reply(["Working", hold]);
  await chat.prompt("one");
  await hold.reached;
  await chat.prompt("queued");
  await page.goto(chat.url);
  await ui.composer.fill("draft");
  await ui.composer.press("PageUp");
  await expect(ui.composer).toHaveValue("one");
  await (await startEdit(ui.messages, "uno")).press("Control+Enter");
  await expect(ui.composer).toHaveValue("draft\n\nqueued");
});

test("Regenerate under an earlier reply does not stop the agent unasked", async ({ page, ui, chat, model }) => {
  await chat.say("one");
  model.reply(["Working", gate()]);
  await chat.prompt("two");
  await page.goto(chat.url);
  await expect(ui.replies.last()).toContainText("Working");
  await press(ui.replies.first(), "Regenerate");
  await expect(boxOf(page)).toHaveValue("one");
  await expect(ui.messages.first()).toContainText(/stops/);
  expect(model.requests).toHaveLength(2);
});
