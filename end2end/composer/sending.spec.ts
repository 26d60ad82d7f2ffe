import { expect, expectAccessible, gate, partsOf, test } from "../support/index.ts";
import { addNote, attach, csv, delay, png, queueOf } from "./parts.ts";

test("Enter sends once, and neither Shift+Enter nor an input method's Enter does", async ({
  page,
  ui,
  model,
  chat,
}) => {
  await page.goto(chat.url);
  await expect(ui.composer).toBeFocused();
  await page.keyboard.type("first");
  await page.keyboard.press("Shift+Enter");

  const input = await page.context().newCDPSession(page);
  await input.send("Input.imeSetComposition", { text: "beifen", selectionStart: 6, selectionEnd: 6 });
  await ui.composer.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await input.send("Input.insertText", { text: "备份" });
  await ui.composer.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  await expect(ui.composer).toHaveValue("first\n备份");

  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await expect(ui.replies).toHaveCount(1);
  await ui.composer.evaluate(() => document.execCommand("insertText", false, "lone \ud83e half"));
  await chat.turn(() => ui.button("Send").dblclick());
  expect(model.last.userTexts).toEqual(["first\n备份", "lone \ufffd half"]);
  await expect(ui.replies.last()).toHaveText(/Reply 2/);
  await expect(ui.messages).toHaveCount(2);
  await expect(ui.composer).toBeFocused();
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => /draft|outbox/.test(key)))).toEqual([]);
});

test("the queue is edited, steered and resumed after Stop, and notes go along", async ({ page, ui, model, chat }) => {
  const [first, second] = [gate(), gate()];
  model.reply("alpha beta", ["Working", first], ["Steered", second]);
  await chat.say("seed");
  await page.goto(chat.url);
  await ui.send("start");
  await expect(ui.replies.last()).toContainText("Working");

  await addNote(ui.replies.first(), "alpha", "queued note");
  for (const text of ["one", "two", "three", "four"]) await ui.send(text);
  const rows = queueOf(page).getByRole("listitem");
  await expect(rows).toHaveText([/one.*1 note/, /two/, /three/, /four/]);
  await rows.first().getByRole("button", { name: "Edit queued message" }).click();
  await page.keyboard.type(" more");
  await page.keyboard.press("Enter");
  await rows.nth(1).getByRole("button", { name: "Remove queued message" }).click();
  await rows.filter({ hasText: "four" }).getByRole("button", { name: "Steer now" }).click();
  await expect(rows).toHaveText([/four.*next step/, /one more/, /three/]);
  await addNote(ui.replies.first(), "beta", "steered note");
  await ui.composer.fill("fix these");
  await ui.composer.press("Control+Enter");
  await expect(rows.nth(1)).toHaveText(/fix these.*next step/);
  await expect(ui.messages).toHaveCount(2);
  await expectAccessible(page);

  first.release();
  const steered = (await model.request(2)).userTexts.slice(2);
  expect(steered).toEqual([
    "four",
    expect.stringMatching(/^fix these\n\n---\n\n\[Notes\].*> beta\n {2}Note: steered note$/s),
  ]);
  expect(steered[1]).not.toContain("alpha");
  await expect(ui.replies.last()).toContainText("Steered");
  await ui.button("Stop").click();
  await expect(queueOf(page)).toContainText("Queue paused");
  await ui.button("Resume").dblclick();
  expect((await model.request(4)).userTexts.slice(4)).toEqual([
    expect.stringMatching(/^one more\n\n---.*> alpha\n {2}Note: queued note$/s),
    "three",
  ]);
  await chat.idle();
  await expect(queueOf(page)).toBeHidden();
  await expect(ui.messages).toHaveCount(6);
  expect(model.requests).toHaveLength(5);
});

test("a slow send lands where it was written, and later notes stay", async ({ page, ui, model, chat, workspace }) => {
  const other = await workspace.newChat("Other");
  await other.say("elsewhere");
  model.reply("alpha beta");
  await chat.say("seed");
  await page.goto(chat.url);
  const prompt = await delay(page, "session/prompt");
  await addNote(ui.replies.first(), "alpha", "sent");
  await ui.button("Send").click();
  await expect(ui.messages.last()).toContainText("Sending");
  await addNote(ui.replies.first(), "beta", "kept");
  await expect(ui.button("2 notes")).toBeVisible();

  await ui.sidebar.getByRole("link", { name: "Other" }).click();
  await expect(ui.messages).toHaveText([/elsewhere/]);
  await ui.composer.fill("for the other one");
  await chat.turn(prompt.release);
  expect(model.last.sessionId).toBe(chat.id);
  expect(model.last.lastUserText).toMatch(/^\[Notes\].*> alpha\n {2}Note: sent$/s);
  await expect(ui.composer).toHaveValue("for the other one");
  await expect(ui.messages).toHaveCount(1);
  await page.goBack();
  await expect(ui.button("1 note")).toBeVisible();
  await expect(ui.composer).toHaveValue("");
  await page.goto(other.url);
  await expect(ui.composer).toHaveValue("for the other one");
});

test("a lost answer or a lost request ends as one message, across a reload and two tabs", async ({
  page,
  ui,
  model,
  chat,
}) => {
  await page.goto(chat.url);
  await page.route("**/api/session/prompt", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await ui.send("add a test");
  await expect(ui.replies).toHaveCount(1);
  await page.reload();
  await expect(ui.replies).toHaveCount(1);
  await expect(ui.messages).toHaveCount(1);
  await expect(ui.button("Retry")).toBeHidden();

  await page.route("**/api/session/prompt", (route) => route.abort(), { times: 1 });
  await addNote(ui.replies.first(), "Reply", "mind this");
  await attach(page, png);
  await ui.send("run it");
  await expect(page.getByRole("alert")).toContainText("Unconfirmed");
  await page.reload();
  await expect(ui.button("1 note")).toBeVisible();
  await expect(ui.button("Send")).toBeDisabled();
  await expectAccessible(page);

  const tab = await page.context().newPage();
  await tab.goto(chat.url);
  await expect(partsOf(tab).button("Retry")).toBeVisible();
  const retry = () => document.querySelector<HTMLElement>(".outgoing .button")?.click();
  await chat.turn(() => Promise.all([page.evaluate(retry), tab.evaluate(retry), page.evaluate(retry)]));
  await chat.idle();
  for (const view of [partsOf(tab), ui]) {
    await expect(view.replies).toHaveCount(2);
    await expect(view.messages).toHaveCount(2);
    await expect(view.button("1 note")).toBeHidden();
  }
  expect(model.requests).toHaveLength(2);
  expect(model.last.userTexts).toEqual(["add a test", expect.stringMatching(/^run it.*Note: mind this$/s)]);
  expect(model.last.images).toHaveLength(1);

  await partsOf(tab).composer.fill("one draft in both");
  await expect(ui.composer).toHaveValue("one draft in both");
  await ui.composer.press("Enter");
  await expect(partsOf(tab).composer).toHaveValue("");
});

test("an archived conversation keeps its draft and cannot be sent to", async ({ page, ui, model, chat }) => {
  await chat.say("seed");
  await page.goto(chat.url);
  await ui.composer.fill("later");
  await chat.request("workspace/archiveSession");
  await expect(ui.composer).toBeDisabled();
  await expect(ui.button("Send")).toBeHidden();
  await ui.button("Unarchive").click();
  await ui.button("Send").click();
  expect((await model.request(1)).lastUserText).toBe("later");
});

test("with storage full the page says so, keeps the draft across a switch and still sends", async ({
  page,
  ui,
  model,
  chat,
  workspace,
}) => {
  await (await workspace.newChat("Other")).say("elsewhere");
  await page.goto(chat.url);
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`filler-${size}`, "x".repeat(size));
      } catch {
        // Try a smaller piece.
      }
    }
  });
  await ui.composer.fill("no room for this");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await ui.sidebar.getByRole("link", { name: "Other" }).click();
  await expect(ui.composer).toHaveValue("");
  await page.goBack();
  await expect(ui.composer).toHaveValue("no room for this");
  await chat.turn(() => ui.composer.press("Enter"));
  expect(model.last.userTexts).toEqual(["no room for this"]);
  await expect(ui.replies).toHaveCount(1);
  await expect(ui.messages).toHaveCount(1);
});

test("nothing in a stopped queue is lost by editing, removing or sending past it", async ({
  page,
  ui,
  model,
  chat,
}) => {
  model.reply(["Working", gate()]);
  await page.goto(chat.url);
  await ui.send("start");
  await expect(ui.replies).toContainText("Working");
  await ui.send("one");
  await attach(page, csv);
  await ui.send("with a file");
  await expect(ui.button("Remove queued message")).toHaveCount(2);
  await ui.button("Stop").click();
  const rows = queueOf(page).getByRole("listitem");
  await rows.last().getByRole("button", { name: "Edit queued message" }).click();
  await expect(ui.composer).toHaveValue("with a file");
  await expect(ui.button(`Remove ${csv.name}`)).toBeVisible();
  await expect(rows).toHaveCount(1);

  await ui.button("Edit queued message").click();
  await page.keyboard.type(" and a half");
  await chat.turn(() => chat.prompt("from elsewhere"));
  await expect(ui.composer).toHaveValue("with a file\n\none and a half");
  await model.request(2);
  await chat.idle();

  const hold = gate();
  model.reply(["Again", hold]);
  await ui.composer.press("Enter");
  expect((await model.request(3)).everything).toContain(".csv");
  await ui.send("undone");
  await ui.button("Remove queued message").click();
  await expect(queueOf(page)).toBeHidden();
  await ui.button("Undo").click();
  await expect(ui.button("Steer now")).toBeVisible();
  await ui.composer.press("Control+Enter");
  await expect(rows).toHaveText([/undone.*next step/]);
  hold.release();
  expect((await model.request(4)).lastUserText).toBe("undone");
});

test.describe("when the host restarts", () => {
  test.use({ ownHost: {} });

  test("the draft, its uploads and the emptied queue all survive", async ({ page, ui, model, chat, host }) => {
    model.reply(["Working", gate()]);
    await page.goto(chat.url);
    await ui.send("start");
    await expect(ui.replies).toContainText("Working");
    await ui.send("queued");
    await expect(ui.button("Remove queued message")).toBeVisible();
    await attach(page, csv);
    await expect(page.locator(".file-chip")).toContainText("8 B");

    await host.kill("SIGTERM");
    await expect(page.getByRole("status").filter({ hasText: /DSH|connect/ })).toBeVisible();
    await ui.send("while down");
    await expect(page.getByRole("alert").filter({ hasText: "Not sent" })).toContainText("DSH is not answering");
    await expect(ui.composer).toHaveValue("while down");

    await host.start();
    await expect(ui.messages.last()).toContainText("Not delivered");
    await ui.messages.last().getByRole("button", { name: "Retry" }).click();
    expect((await model.request(1)).lastUserText).toBe("queued");
    await ui.composer.press("Enter");
    const { everything } = await model.request(2);
    for (const once of ['"queued"', '"while down"']) expect(everything.split(once)).toHaveLength(2);
    expect(everything).toContain(".csv");
  });
});
