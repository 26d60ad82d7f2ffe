import { expect, partsOf, test } from "../support/index.ts";
import { entry, message, notesOf } from "./notes.ts";

test("unfinished text outlasts a click, a switch and a reload, and is not sent", async ({
  page,
  ui,
  model,
  workspace,
}) => {
  const [chat, other] = [await workspace.newChat("Here"), await workspace.newChat("Elsewhere")];
  model.reply("Alpha and beta.", "Alpha and beta.");
  await chat.say("go");
  await other.say("go");
  await page.goto(chat.url);
  const notes = notesOf(page);
  await notes.add(ui.replies, "Alpha", "Saved");
  await notes.open(ui.replies, "beta");
  await page.keyboard.type("Half a thou");
  await ui.composer.click();
  await expect(notes.card).toBeHidden();
  await page.keyboard.type("a draft");

  await ui.sidebar.getByRole("link", { name: "Elsewhere" }).click();
  await expect(page.getByRole("heading", { name: "Elsewhere" })).toBeVisible();
  await expect(notes.counter).toBeHidden();
  await notes.expectMarked([]);
  await ui.sidebar.getByRole("link", { name: /^Here/ }).click();
  await notes.expectMarked(["Alpha"]);
  await page.reload();
  await notes.expectMarked(["beta"], "margin-note-unfinished");

  await chat.turn(() => ui.composer.press("Enter"));
  expect(model.last.lastUserText).toBe(message("a draft", entry("reply in turn 1", "Alpha", "Saved")));
  await expect(notes.counter).toHaveText("1 unfinished");
  await notes.counter.click();
  await ui.button("Discard").click();
  await ui.button("Undo").click();
  await ui.button("Resume unfinished note").click();
  await page.keyboard.type("ght");
  await expect(notes.box).toHaveValue("Half a thought");
  await page.keyboard.press("Enter");
  await expect(notes.counter).toHaveText("1 note");
});

test("two tabs share their notes, and a sent one does not come back", async ({ page, context, ui, model, chat }) => {
  model.reply("Alpha and beta.");
  await chat.say("go");
  const second = await context.newPage();
  await Promise.all([page.goto(chat.url), second.goto(chat.url)]);
  const [here, there] = [notesOf(page), notesOf(second)];
  await here.add(ui.replies, "Alpha", "X");
  await there.expectMarked(["Alpha"]);
  await there.open(partsOf(second).replies, "beta");
  await there.box.fill("Y");
  await chat.turn(() => ui.send("take X"));
  expect(model.last.lastUserText).toBe(message("take X", entry("reply in turn 1", "Alpha", "X")));
  await there.box.press("Enter");
  await partsOf(second).composer.fill("typing");
  await here.expectMarked(["beta"]);

  await Promise.all([page.reload(), second.reload()]);
  await here.expectMarked(["beta"]);
  await there.expectMarked(["beta"]);
});

test("damaged, full and blocked storage are reported, and notes still work", async ({ page, ui, model, chat }) => {
  model.reply("Alpha, beta and gamma.");
  await chat.say("go");
  await page.goto(chat.url);
  const notes = notesOf(page);
  const alert = (text: string) => expect(page.getByRole("alert").filter({ hasText: text }).first()).toBeVisible();
  await notes.add(ui.replies, "Alpha", "Stored");
  const damaged = `margin.note.${chat.id}.torn`;
  await page.evaluate((key) => localStorage.setItem(key, '{"v":1,"data":{"comment":"preci'), damaged);
  await page.reload();
  await alert("damaged");
  await expect(notes.counter).toHaveText("1 note");

  await page.evaluate(() => {
    for (let size = 1 << 23, index = 0; size >= 1; index++) {
      try {
        localStorage.setItem(`filler${index}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await notes.add(ui.replies, "beta", "In memory");
  await alert("storage is full");
  await chat.turn(() => ui.send("both"));
  const source = "reply in turn 1";
  expect(model.last.lastUserText).toBe(
    message("both", entry(source, "Alpha", "Stored"), entry(source, "beta", "In memory")),
  );
  await expect(notes.counter).toBeHidden();
  expect(await page.evaluate((key) => localStorage.getItem(key), damaged)).toContain("preci");

  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    });
  });
  await page.reload();
  await notes.add(ui.replies.first(), "gamma", "Unstored");
  await alert("blocks storage");
  await chat.turn(() => ui.send("last"));
  expect(model.last.lastUserText).toBe(message("last", entry(source, "gamma", "Unstored")));
  await expect(notes.counter).toBeHidden();
});

test("a card left open never undoes what another tab wrote", async ({ page, context, ui, model, chat }) => {
  model.reply("Alpha and beta.");
  await chat.say("go");
  const second = await context.newPage();
  await Promise.all([page.goto(chat.url), second.goto(chat.url)]);
  const [here, there] = [notesOf(page), notesOf(second)];
  await here.add(ui.replies, "Alpha", "first");
  for (const key of ["Escape", "Enter"]) {
    await there.badge(1).click();
    await here.badge(1).click();
    await here.box.fill(`written before ${key}`);
    await ui.composer.click();
    await expect(there.box).toHaveValue(`written before ${key}`);
    await there.box.press(key);
    await here.badge(1).click();
    await expect(here.box).toHaveValue(`written before ${key}`);
    await here.box.press("Enter");
  }
});
