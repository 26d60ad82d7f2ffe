import { occurrences, PNG, upload } from "../plugin/edits.ts";
import { expect, expectAccessible, gate, partsOf, test, tool } from "../support/index.ts";
import { boxOf, press, startEdit } from "./editor.ts";

const NOTES = `[Notes] My notes on the quoted passages follow.

- On: reply in turn 1
  Quote:
  > Reply
  Note: Too short.

- On: reply in turn 1
  Quote:
  > 1.
  Note: Why a number?`;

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
