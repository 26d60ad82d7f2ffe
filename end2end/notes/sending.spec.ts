import { edit } from "../plugin/edits.ts";
import { expect, gate, test } from "../support/index.ts";
import { entry, message, notesOf } from "./notes.ts";

const PROMPT = "**/api/session/prompt";
const SOURCE = "reply in turn 1";

test("notes go once with a steered or queued message, and not with a command", async ({ page, ui, model, chat }) => {
  const busy = gate();
  model.reply("Alpha, beta and gamma.", ["Working", busy, " on it."]);
  await chat.say("go");
  await page.goto(chat.url);
  const notes = notesOf(page);
  const reply = ui.replies.first();
  await notes.add(reply, "Alpha", "Steered");
  await ui.send("/permission read-only");
  await expect.poll(async () => (await chat.projections()).permissions.currentValue).toBe("read-only");
  await expect(notes.counter).toHaveText("1 note");

  await chat.prompt("work");
  await expect(ui.button("Stop").first()).toBeVisible();
  await busy.reached;
  await ui.composer.fill("now");
  await ui.composer.press("ControlOrMeta+Enter");
  await expect(notes.counter).toBeHidden();
  await notes.add(reply, "beta", "Queued");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from("a") });
  await ui.send("later");
  await expect(notes.counter).toBeHidden();
  busy.release();

  await expect.poll(() => model.last.everything).toContain("Queued");
  expect(model.last.userTexts.filter((text) => text.includes("[Notes]"))).toEqual([
    message("now", entry(SOURCE, "Alpha", "Steered")),
    message("later", entry(SOURCE, "beta", "Queued")),
  ]);
  expect(model.last.everything).toContain("a.csv");
});

test("notes stay when a send fails, and when they change on its way", async ({ page, ui, model, chat }) => {
  model.reply("Alpha, beta and gamma.");
  await chat.say("go");
  await page.goto(chat.url);
  const notes = notesOf(page);
  const reply = ui.replies.first();
  await notes.add(reply, "Alpha", "Unchanged");
  await notes.add(reply, "beta", "Before");

  // The host refuses a prompt for a conversation that it does not have.
  await page.route(PROMPT, (route) => route.continue({ postData: route.request().postData()?.replace(chat.id, "x") }), {
    times: 1,
  });
  await ui.send("fix these");
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(ui.composer).toHaveValue("fix these");
  await expect(notes.counter).toHaveText("2 notes");

  const slow = Promise.withResolvers<void>();
  await page.route(PROMPT, (route) => slow.promise.then(() => route.continue()), { times: 1 });
  await ui.composer.press("Enter");
  await notes.badge(2).click();
  await notes.box.fill("After");
  await notes.box.press("Enter");
  await notes.add(reply, "gamma", "New");
  await expect(notes.counter).toHaveText("3 notes");
  await chat.turn(slow.resolve);
  expect(model.last.lastUserText).toBe(
    message("fix these", entry(SOURCE, "Alpha", "Unchanged"), entry(SOURCE, "beta", "Before")),
  );
  await notes.expectMarked(["beta", "gamma"]);
  await chat.turn(() => ui.composer.press("Enter"));
  expect(model.last.lastUserText).toBe(message("", entry(SOURCE, "beta", "After"), entry(SOURCE, "gamma", "New")));
});

test("a note whose turn an edit removed says so, marks nothing and is sent", async ({ page, ui, model, chat }) => {
  model.reply("Use the cache.", "Use the cache.");
  await chat.say("red");
  await page.goto(chat.url);
  const notes = notesOf(page);
  await notes.add(ui.replies, "the cache", "Which one?");
  await edit(chat, "red", "blue");
  await expect(ui.messages).toContainText(["blue"]);
  await expect(ui.replies).toContainText("Use the cache.");
  await notes.expectMarked([]);
  await notes.counter.click();
  await expect(notes.entries).toContainText("An edit removed this passage.");
  await chat.turn(() => ui.send("still"));
  expect(model.last.lastUserText).toBe(message("still", entry("an earlier reply", "the cache", "Which one?")));
});

test("messages from DSH's annotation plugin show as notes", async ({ page, ui, model, chat }) => {
  model.reply("先备份配置。");
  await chat.say("怎么做");
  const cards = Array.from(
    { length: 9 },
    (_, n) => `${n + 1}) 针对：第 1 轮回答\n   引用：\n   > 备份\n   注释：意见 ${n + 1}`,
  );
  await chat.say(`改一下\n\n---\n\n〔注释〕别的开场白。\n\n${cards.join("\n\n")}\n`);
  await page.goto(chat.url);
  const bubble = ui.messages.last();
  await bubble.getByRole("button", { name: "Show 4 more" }).click();
  await expect(bubble.getByRole("listitem")).toHaveCount(9);
  await expect(bubble).not.toContainText("〔注释〕");
  await bubble.getByText("意见 9").click();
  await notesOf(page).expectMarked(["备份"], "margin-note-active");
});
