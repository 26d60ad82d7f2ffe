import { expect, gate, test } from "../support/index.ts";
import { answer, expectCurrent, holdHistory, MESSAGES, press, runCommand, STEER, seed, TURNS } from "./history.ts";

test("the main job needs no mouse", async ({ page, ui, chat, model, workspace }) => {
  await seed(chat, model);
  await chat.request("session/rename", { title: "Retry policy" });
  await page.addInitScript(() => {
    addEventListener("keydown", ({ key, target }) => {
      if (target === document.body) reportError(new Error(`${key} was pressed with the focus on the body`));
    });
  });
  await page.goto((await workspace.newChat("Elsewhere")).url);
  await expect(ui.composer).toBeFocused();
  await expect(ui.sidebar.getByRole("link", { name: "Retry policy" })).toBeVisible();

  await runCommand(page, "policy");
  await expect(ui.messages.last()).toContainText(`Question ${TURNS}.`);
  await expect(ui.composer).toBeFocused();

  await test.step("note a paragraph of the first reply, and send it", async () => {
    await press(page, "Escape", "Home");
    await expectCurrent(page, "Question 1.");
    await press(page, "j", "j", "j", "k", "n");
    await expect(page.getByRole("textbox", { name: "Note", exact: true })).toBeFocused();
    await page.keyboard.type("Cap them at five.\n");
    await expect(ui.button("1 note")).toBeVisible();
    await expect(page.locator(".outline-rail [data-noted]")).toHaveAttribute("data-first", "0");
    await press(page, "Escape");
    await chat.turn(() => page.keyboard.type("Please revise.\n"));
    expect(model.last.lastUserText).toContain(
      "- On: reply in turn 1\n  Quote:\n  > Retries in part 1 are unbounded.\n  Note: Cap them at five.",
    );
  });

  await test.step("find the sent note", async () => {
    await press(page, "ControlOrMeta+f");
    await page.keyboard.type("cap them");
    await expect(page.getByRole("search")).toContainText("1 of 1");
    await expect.poll(() => page.evaluate(() => CSS.highlights.get("margin-find-current")?.size)).toBe(1);
    await press(page, "Escape");
    await expectCurrent(page, "Please revise.");
  });

  await test.step("edit an earlier message", async () => {
    await press(page, "ArrowUp", "ArrowUp");
    await expectCurrent(page, "Question 19.");
    await press(page, "e");
    await expect(page.getByRole("textbox", { name: "Edit message" })).toBeFocused();
    await page.keyboard.type(" Briefer?");
    model.reply("A brief answer.", "Another brief answer.");
    await press(page, "ControlOrMeta+Enter");
    await expect(ui.replies.last()).toContainText("A brief answer.");
    expect(model.last.userTexts.slice(-2)).toEqual(["Question 18.", "Question 19. Briefer?"]);
    expect(model.last.everything).not.toMatch(/Question 20|Please revise|First try/);
    await chat.idle();
  });

  await test.step("regenerate its reply", async () => {
    await runCommand(page, "latest");
    await press(page, "r");
    await expect(ui.replies.last()).toContainText("Another brief answer.");
    expect(model.last.everything).not.toContain("A brief answer.");
    await chat.idle();
  });

  await test.step("stop a reply", async () => {
    await press(page, "Escape");
    model.reply(["Without end", gate()]);
    await page.keyboard.type("Go on.\n");
    await expect(ui.replies.last()).toContainText("Without end");
    await chat.turn(() => press(page, "Escape", "Escape"));
    expect((await chat.events("turn/end")).at(-1).data.reason.kind).toBe("aborted");
    await expect(ui.composer).toBeFocused();
  });
});

test("browsing goes by message through history that is not loaded", async ({ page, ui, chat, model }) => {
  await seed(chat, model);
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  const releaseHistory = await holdHistory(page);
  await page.goto(chat.url);
  await expect(ui.messages.last()).toContainText(`Question ${TURNS}.`);
  await ui.composer.fill("My draft");

  await test.step("presses made during a load count, and a held key does not run on", async () => {
    await press(page, "Escape", "ArrowUp");
    await expectCurrent(page, "Question 20.");
    await press(page, "PageUp", "ArrowUp", "ArrowUp");
    for (let repeats = 0; repeats < 10; repeats++) await page.keyboard.down("ArrowUp");
    await page.keyboard.up("ArrowUp");
    releaseHistory();
    await expectCurrent(page, "Question 16.");
  });

  await test.step("every visible message is a stop, and the ends hold", async () => {
    for (const message of MESSAGES.slice(0, MESSAGES.indexOf("Question 16.")).reverse()) {
      await press(page, "ArrowUp");
      await expectCurrent(page, message);
    }
    await press(page, "ArrowUp", "PageDown");
    await expectCurrent(page, "Question 2.");
  });

  await test.step("single keys act on the current turn", async () => {
    await press(page, "f");
    await expect(ui.transcript.getByText("List fruit")).toBeVisible();
    await press(page, "f");
    await expect(ui.transcript.getByText("List fruit")).toBeHidden();
    await press(page, "ArrowDown", "c");
    await expect.poll(clipboard).toBe(answer(3));
    await press(page, "ArrowDown", "ArrowDown", "Shift+C");
    await expect.poll(clipboard).toBe(STEER);
  });

  await test.step("a message is one Tab stop, and arrows reach its buttons", async () => {
    await press(page, "ArrowDown", "Tab");
    await expectCurrent(page, "Answer 5 opens");
    await press(page, "Tab");
    await expectCurrent(page, "Question 6.");
    await press(page, "Shift+Tab", "Shift+Tab");
    await expectCurrent(page, "Question 5.");
    await press(page, "ArrowRight", "ArrowRight");
    await expect(page.locator(":focus")).toHaveAccessibleName("Edit message");
  });

  await test.step("an editor keeps its keys, and gives the focus back", async () => {
    await press(page, "Enter");
    const editor = page.getByRole("textbox", { name: "Edit message" });
    await expect(editor).toBeFocused();
    await press(page, "ArrowUp", "PageDown", "End", "r", "?");
    await expect(editor).toHaveValue("Question 5.r?");
    await press(page, "Backspace", "Backspace", "Escape");
    await expectCurrent(page, "Question 5.");
  });

  await test.step("modified and composing keys do not browse", async () => {
    await press(page, "Shift+ArrowUp");
    await page.locator(":focus").dispatchEvent("keydown", { key: "ArrowUp", isComposing: true });
    await expectCurrent(page, "Question 5.");
  });

  await test.step("Space scrolls a page, and browsing goes on from there", async () => {
    const scrolled = ui.transcript.evaluate(
      (transcript) => new Promise((end) => transcript.addEventListener("scrollend", end)),
    );
    await Promise.all([scrolled, press(page, "Space")]);
    await expect(page.locator("article:focus")).not.toBeInViewport();
    await press(page, "ArrowDown");
    await expectCurrent(page, "Question 7.");
  });

  await test.step("a held key keeps up, and End follows the tail again", async () => {
    for (let repeats = 0; repeats < TURNS; repeats++) await page.keyboard.down("ArrowDown");
    await page.keyboard.up("ArrowDown");
    await expectCurrent(page, "Question 20.");
    await press(page, "Home", "End");
    model.reply(`${answer(21)}\n\nThe very end.`);
    await chat.say("Question 21.");
    await expect(ui.transcript.getByText("The very end.")).toBeInViewport();
  });

  await expect(page.getByRole("textbox", { name: "Edit message" })).toHaveCount(0);
  await expect(ui.composer).toHaveValue("My draft");
});

test("a review by keyboard goes on where it was, and no stray key rewinds", async ({ page, ui, chat, model }) => {
  await seed(chat, model);
  await page.goto(chat.url);
  await expect(ui.messages.last()).toContainText(`Question ${TURNS}.`);
  const requests = model.requests.length;

  await test.step("Tab enters the transcript at what is in view", async () => {
    await ui.composer.focus();
    await press(page, "Escape", "End", "Tab");
    await expect(ui.transcript.locator("article:focus")).toBeInViewport();
    await expect(ui.replies.last()).toBeInViewport();
  });

  await test.step("J goes on after a note", async () => {
    await press(page, "Home");
    await expectCurrent(page, "Question 1.");
    await press(page, "j", "j", "j", "n");
    await expect(page.getByRole("textbox", { name: "Note", exact: true })).toBeFocused();
    await page.keyboard.type("Why?\n");
    await press(page, "j");
    expect(await page.evaluate(() => String(getSelection()).trim())).toBe("Filler b makes the reply tall.");
  });

  await test.step("R on an earlier turn only opens its editor, which does not stop browsing", async () => {
    await press(page, "r");
    await expect(page.getByRole("textbox", { name: "Edit message" })).toBeFocused();
    await expect(ui.messages.first()).toContainText(`${TURNS - 1} later turns`);
    await ui.composer.focus();
    await press(page, "Escape", "Home");
    await expect(ui.messages.first()).toBeFocused();
    await press(page, "ArrowDown");
    await expectCurrent(page, "Question 2.");
    expect(model.requests).toHaveLength(requests);
  });
});
