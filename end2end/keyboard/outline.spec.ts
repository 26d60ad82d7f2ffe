import { expect, expectAccessible, test, tool } from "../support/index.ts";
import { expectCurrent, press, seed, TURNS } from "./history.ts";

test("the outline, links and the reading position all lead to a turn", async ({ page, ui, chat, model, workspace }) => {
  await seed(chat, model);
  await workspace.newChat("Elsewhere");
  await page.goto(chat.url);
  const outline = page.getByRole("navigation", { name: "Outline" });
  const ticks = outline.getByRole("button").locator("span");
  const row = (question: string) => outline.getByRole("option").filter({ hasText: question });
  const message = (question: string) => ui.messages.filter({ hasText: question });

  await test.step("the rail previews unloaded turns, without those an edit removed", async () => {
    await expect(ticks).toHaveCount(TURNS);
    await ticks.nth(5).hover();
    await expect(row("Question 6.")).toHaveAttribute("aria-selected", "true");
    await expect(row("Question 6.")).toContainText("Answer 6 opens here. Retries in part 6 are unbounded.");
    await expect(outline).not.toContainText("First try");
    await expectAccessible(page);
    await ticks.nth(5).click();
    await expect(message("Question 6.")).toBeInViewport();
    await expect(ticks.nth(5)).toHaveAttribute("data-current");
    await row("Question 7.").click();
    await expect(message("Question 7.")).toBeFocused();
  });

  const link = await test.step("the list works by keyboard", async () => {
    await press(page, "o", "Home", "ArrowDown", "ArrowDown");
    const link = await row("Question 3.").getAttribute("href");
    await press(page, "Escape");
    await expectCurrent(page, "Question 7.");
    await press(page, "o", "PageDown", "ArrowUp", "Enter");
    await expectCurrent(page, "Question 14.");
    return String(link);
  });

  await test.step("a link opens at its turn", async () => {
    await page.goto("about:blank");
    await page.goto(link);
    await expect(message("Question 3.")).toBeInViewport();
  });

  await test.step("the position survives a switch, Back and a reload", async () => {
    const line = ui.transcript.getByText("Answer 5 opens here.");
    await press(page, "ArrowDown", "ArrowDown", "ArrowDown");
    await expectCurrent(page, "Question 5.");
    await ui.transcript.evaluate((transcript) => {
      transcript.scrollBy(0, 37);
      return new Promise(requestAnimationFrame);
    });
    const top = async () => (await line.boundingBox())?.y ?? Number.NaN;
    const before = await top();
    // Turns have fractional heights, and a browser scrolls by whole pixels.
    const shift = async () => Math.abs((await top()) - before);
    await ui.sidebar.getByRole("link", { name: "Elsewhere" }).click();
    await expect(ui.messages).toHaveCount(0);
    await page.goBack();
    await expect.poll(shift).toBeLessThan(1.5);
    await page.reload();
    await expect.poll(shift).toBeLessThan(1.5);
  });

  await test.step("a link to a removed turn says so", async () => {
    const removed = (await chat.events("turn/start"))[6].seq;
    await page.goto(`${chat.url}#at-${removed}`);
    await expect(page.getByText("The linked turn is no longer part of this conversation.")).toBeVisible();
  });
});

test("a position inside unfolded steps survives a reload and Back", async ({ page, ui, chat, model, workspace }) => {
  const tall = (word: string) => Array.from({ length: 30 }, (_, index) => `${word} ${index + 1}.`).join("\n\n");
  model.reply([tall("Interim"), tool("glob", { pattern: "*" })], "Done.", tall("Later"));
  await chat.say("one");
  await chat.say("two");
  await workspace.newChat("Elsewhere");
  await page.goto(chat.url);
  await ui.transcript.focus();
  await press(page, "Home");
  await expectCurrent(page, "one");
  await press(page, "f");
  const line = ui.transcript.getByText("Interim 15.");
  await line.evaluate((line) => line.scrollIntoView({ block: "center" }));
  await expect.poll(() => page.evaluate((id) => localStorage[`margin.position.${id}`], chat.id)).toContain("turn:");
  await ui.sidebar.getByRole("link", { name: "Elsewhere" }).click();
  await expect(ui.messages).toHaveCount(0);
  await page.goBack();
  await expect(line).toBeInViewport();
  await page.reload();
  await expect(line).toBeInViewport();
});
