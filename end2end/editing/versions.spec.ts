import { edit, LONG_REPLY } from "../plugin/edits.ts";
import { expect, expectAccessible, failure, gate, test } from "../support/index.ts";
import { boxOf, press, startEdit } from "./editor.ts";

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
