import { expect, expectAccessible, gate, selectText, test } from "../support/index.ts";
import { boxOf, entry, message, notesOf } from "./notes.ts";

test("a note is written, changed, found again after a reload and sent", async ({ page, ui, model, chat }) => {
  model.reply("🧪𠮷 run it, run it, run it now\n\nRetries are unbounded.");
  await chat.say("go");
  await page.goto(chat.url);
  const notes = notesOf(page);
  const passage = ui.replies.locator("[data-passage]");
  await expect(passage).toContainText("unbounded");
  const markup = await passage.innerHTML();

  await passage.getByText("Retries").dblclick({ position: { x: 10, y: 10 } });
  await expect(notes.pill).toBeVisible();
  await page.keyboard.press("ControlOrMeta+c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("Retries");
  await notes.pill.click();
  await notes.expectMarked(["Retries"]);
  await page.keyboard.type("never mind");
  await page.keyboard.press("Escape");
  await notes.expectMarked([]);
  await expect(notes.counter).toBeHidden();

  await notes.open(passage, "run it", { occurrence: 1 });
  await page.keyboard.type("Only once");
  for (const key of ["Enter", "Escape"]) {
    await notes.box.dispatchEvent("keydown", { key, isComposing: true });
    await notes.box.dispatchEvent("keydown", { key, keyCode: 229 });
  }
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.type("<b>please</b>");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(notes.counter).toHaveText("1 note");

  await selectText(passage, "unbounded");
  await page.keyboard.press("ControlOrMeta+Alt+m");
  await ui.button("Save note").click();
  expect(await passage.innerHTML()).toBe(markup);

  await page.reload();
  await notes.expectMarked(["run it", "unbounded"]);
  expect((await notes.ranges())[0]?.before).toBe("🧪𠮷 run it, ");
  await notes.badge(1).click();
  await expect(notes.box).toHaveValue("Only once\n<b>please</b>");
  await page.keyboard.type("!");
  await page.keyboard.press("Enter");
  await expect(notes.badge(1)).toBeFocused();
  await expect(ui.composer).toHaveValue("");

  await chat.turn(() => ui.send("Please revise."));
  expect(model.last.lastUserText).toBe(
    message(
      "Please revise.",
      entry("reply in turn 1", "run it", "Only once\n    <b>please</b>!"),
      entry("reply in turn 1", "unbounded"),
    ),
  );
  await expect(notes.counter).toBeHidden();
  await expect(notes.badges).toHaveCount(0);
  await notes.expectMarked([]);
  await expect(ui.messages.last().getByRole("listitem")).toContainText(["<b>please</b>!", "unbounded"]);
  await expect(ui.messages.last()).not.toContainText("[Notes]");
  await expectAccessible(page);

  await ui.button("Attach again").first().click();
  await notes.expectMarked(["run it"]);
  expect((await notes.ranges())[0]?.before).toBe("🧪𠮷 run it, ");
});

test("a quote keeps its layout and TeX, leaves out labels, and is never cut", async ({ page, ui, model, chat }) => {
  const reply = [
    "Start here, with $a_1^2$ inline.",
    "- first\n- **second** item",
    "```python\nif ready:\n    run()\n\n    stop()\n```",
    "| Name | Size | Owner |\n|---|---|---|\n| | tiny | me |\n| cache | 12 MB | you |",
  ];
  model.reply(reply.join("\n\n"), `first ${"字".repeat(20_000)} last`);
  await chat.say("one");
  await page.goto(chat.url);
  const notes = notesOf(page);
  await expect(ui.replies.locator(".syntax-keyword").first()).toBeVisible();
  await notes.add(ui.replies, "here", "All of it", { through: "12 MB" });
  const [marked] = await notes.ranges();
  await page.reload();
  await expect(ui.replies.locator(".syntax-keyword").first()).toBeVisible();
  await notes.expectMarked([marked?.text ?? "nothing was marked"]);

  await chat.turn(() => ui.send("two"));
  const quote =
    "here, with $a_1^2$ inline.\n\nfirst\nsecond item\n\nif ready:\n    run()\n\n    stop()\n\n" +
    "Name | Size | Owner\n | tiny | me\ncache | 12 MB";
  expect(model.last.lastUserText).toBe(message("two", entry("reply in turn 1", quote, "All of it")));

  await selectText(ui.replies.last(), "first", { through: "last" });
  await notes.pill.click();
  await expect(page.getByRole("alert")).toContainText("up to 20,000 characters, and this selection has 20011");
  await expect(notes.card).toBeHidden();
});

test("a reply can be noted while it streams", async ({ page, ui, model, chat }) => {
  const [selected, opened] = [gate(), gate()];
  const more = "\n\nMore text follows.".repeat(40);
  model.reply(["Turn on safe mode first", selected, ` and wait.${more}`, opened, `${more}\n\nThe end.`]);
  await page.goto(chat.url);
  await ui.send("go");
  const notes = notesOf(page);
  await selectText(ui.replies, "safe mode first");
  await expect(notes.pill).toBeVisible();
  selected.release();
  await expect(ui.replies).toContainText("More text follows.");
  expect(await page.evaluate(() => getSelection()?.toString())).toBe("safe mode first");

  await notes.pill.click();
  await page.keyboard.type("Why ");
  opened.release();
  await expect(ui.replies).toContainText("The end.");
  await page.keyboard.type("first?");
  await page.keyboard.press("Enter");
  await chat.idle();
  await notes.expectMarked(["safe mode first"]);
  await expect(notes.badge(1)).toBeInViewport();

  await chat.turn(() => ui.button("Send").click());
  expect(model.last.lastUserText).toBe(message("", entry("reply in turn 1", "safe mode first", "Why first?")));
});

test("the panel edits, deletes and clears notes, and undoes both", async ({ page, ui, model, chat }) => {
  model.reply("Alpha, beta and gamma.");
  await chat.say("go");
  await page.goto(chat.url);
  const notes = notesOf(page);
  for (const word of ["Alpha", "beta", "gamma"]) await notes.add(ui.replies, word, `On ${word}`);

  await notes.counter.hover();
  await expect(notes.entries).toContainText(["On Alpha", "On beta", "On gamma"]);
  await ui.replies.hover({ position: { x: 700, y: 5 } });
  await expect(notes.panel).toBeHidden();

  await notes.counter.click();
  await notes.panel.getByRole("button", { name: "Edit note 2" }).click();
  await notes.box.fill("Better");
  await page.keyboard.press("Enter");
  await expect(notes.panel.getByRole("button", { name: "Edit note 2" })).toBeFocused();
  await expectAccessible(page);

  await ui.button("Delete note 1").click();
  await expect(notes.badges).toHaveText(["1", "2"]);
  await ui.button("Undo").click();
  await expect(notes.entries).toContainText(["On Alpha", "Better", "On gamma"]);

  await ui.button("Clear").click();
  await notes.expectMarked([]);
  await expect(notes.counter).toBeHidden();
  await ui.button("Undo").click();
  await notes.expectMarked(["Alpha", "beta", "gamma"]);

  await notes.badge(3).click();
  await notes.card.getByRole("button", { name: "Delete" }).click();
  await notes.counter.press("Enter");
  await expect(notes.entries).toHaveCount(2);
  await page.keyboard.press("Escape");
  await expect(notes.panel).toBeHidden();
  await expect(notes.counter).toBeFocused();
});

test("without the Highlight API everything else works", async ({ page, ui, model, chat }) => {
  await page.addInitScript(() => {
    Reflect.deleteProperty(window, "Highlight");
    Reflect.deleteProperty(CSS, "highlights");
  });
  await chat.say("go");
  await page.goto(chat.url);
  const notes = notesOf(page);
  await notes.add(ui.replies, "Reply", "Say more");
  await expect(notes.badge(1)).toBeVisible();
  await chat.turn(() => ui.send("fix"));
  expect(model.last.lastUserText).toBe(message("fix", entry("reply in turn 1", "Reply", "Say more")));
});

test("a selection that overshoots its reply quotes only the reply", async ({ page, ui, model, chat }) => {
  model.reply("One paragraph.\n\nAnd the last.");
  await chat.say("first");
  await chat.say("second");
  await page.goto(chat.url);
  const notes = notesOf(page);
  const last = ui.replies.getByText("And the last.");
  await last.click({ clickCount: 3, position: { x: 10, y: 10 } });
  await notes.pill.click();
  await expect(notes.card.getByRole("blockquote")).toHaveText("And the last.");
  await expect(notes.card).not.toContainText("only this part is quoted");
  await page.keyboard.press("Escape");

  const [from, to] = [await boxOf(last), await boxOf(ui.replies.last())];
  await page.mouse.move(from.left + 1, from.top + 10);
  await page.mouse.down();
  await page.mouse.move(to.left + 30, to.top + 10, { steps: 3 });
  await expect(notes.pill).toBeHidden();
  await page.mouse.up();
  await notes.pill.click();
  await notes.expectMarked(["And the last."]);
  await expect(notes.card).toContainText("only this part is quoted");
});
