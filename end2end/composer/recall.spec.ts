import { edit } from "../plugin/edits.ts";
import { expect, test } from "../support/index.ts";
import { delay, png } from "./parts.ts";

test("arrows recall only when the caret has no line left, and the draft returns whole", async ({
  page,
  ui,
  model,
  chat,
}) => {
  await chat.say("oldest");
  await chat.say("red\ngreen\nblue\n\n---\n\n[Notes] Mine.\n\n- On: reply in turn 1\n  Quote:\n  > Reply\n  Note: no");
  await chat.say([{ type: "image", mediaType: png.mimeType, data: png.buffer.toString("base64") }]);
  await chat.say("mistake");
  await chat.turn(() => edit(chat, "mistake", "newest"));
  await page.goto(chat.url);
  await expect(ui.messages.last()).toContainText("newest");
  const press = async (key: string, text: string) => {
    await ui.composer.press(key);
    await expect(ui.composer).toHaveValue(text);
  };

  const wrapped = "word ".repeat(30).trim();
  await ui.composer.fill(wrapped);
  await press("ArrowUp", wrapped);
  await press("ArrowUp", "newest");
  await press("ArrowDown", wrapped);

  const draft = "one\ntwo\nthree";
  await ui.composer.fill(draft);
  await press("ArrowUp", draft);
  await press("ArrowUp", draft);
  await press("Alt+ArrowUp", draft);
  await press("ArrowUp", "newest");
  await press("ArrowUp", "red\ngreen\nblue");
  await press("ArrowUp", "oldest");
  await press("ArrowUp", "oldest");
  await press("PageDown", "red\ngreen\nblue");
  await press("!", "red\ngreen\nblue!");
  await press("ArrowUp", "red\ngreen\nblue!");
  await press("PageDown", "newest");

  await page.reload();
  await expect(ui.messages.last()).toContainText("newest");
  await press("PageUp", "red\ngreen\nblue!");
  await chat.turn(() => press("Enter", draft));
  expect(model.last.userTexts.slice(-2)).toEqual(["newest", "red\ngreen\nblue!"]);
});

test("recall reaches unloaded and compacted turns, and a slow load overwrites nothing", async ({
  page,
  ui,
  model,
  chat,
}) => {
  model.defaults.turn = () => "A line.\n\n".repeat(60);
  for (let turn = 1; turn <= 6; turn++) await chat.say(`input ${turn}`);
  await chat.command("/compact");
  const history = await delay(page, "session/page");
  await page.goto(chat.url);
  await expect(ui.replies.last()).toBeVisible();
  const back = async (times: number) => {
    for (let count = 0; count < times; count++) await ui.composer.press("PageUp");
  };

  await back(4);
  await expect(ui.composer).toHaveValue("input 4");
  await expect(page.getByText("Loading earlier messages")).toBeVisible();
  await page.keyboard.type(" changed");
  history.release();
  await expect(page.getByText("Loading earlier messages")).toBeHidden();
  await expect(ui.composer).toHaveValue("input 4 changed");
  await back(5);
  await expect(ui.composer).toHaveValue("input 1");
});
