import type { Page } from "@playwright/test";
import { expect, expectAccessible, gate, test } from "../support/index.ts";
import { expectCurrent, holdHistory, press, seed, TURNS } from "./history.ts";

/** The text of the current match, if nothing hides or covers it. */
function shownMatch(page: Page): Promise<string | undefined> {
  return page.evaluate(() => {
    const [range] = (CSS.highlights.get("margin-find-current") ?? []) as Iterable<Range>;
    const box = range?.getClientRects()[0];
    const top = box && document.elementFromPoint(box.left + 1, box.top + box.height / 2);
    return range && top?.contains(range.startContainer) ? range.toString() : undefined;
  });
}

test("find reaches unloaded turns, folded steps and a streaming reply", async ({ page, ui, chat, model }) => {
  await seed(chat, model);
  const releaseHistory = await holdHistory(page);
  await page.goto(chat.url);
  await expect(ui.messages.last()).toContainText(`Question ${TURNS}.`);
  const bar = page.getByRole("search");
  const box = page.getByRole("searchbox", { name: "Find in conversation" });
  const expectMatch = async (count: string, text: string) => {
    await expect(bar).toContainText(count);
    await expect.poll(() => shownMatch(page)).toBe(text);
  };

  await test.step("what is loaded is found at once, and the rest as it arrives", async () => {
    await press(page, "ControlOrMeta+f");
    await expect(box).toBeFocused();
    await page.keyboard.type("pLum");
    await expectMatch("2 of 2", "PLUM");
    await expect(bar.getByRole("progressbar")).toBeVisible();
    await expectAccessible(page);
    releaseHistory();
    await expectMatch("4 of 4", "PLUM");
    await expect(bar.getByRole("progressbar")).toBeHidden();
    expect(await page.evaluate(() => CSS.highlights.get("margin-find")?.size)).toBe(2);
  });

  await test.step("stepping wraps around and opens folds", async () => {
    await press(page, "Enter");
    await expectMatch("1 of 4", "Plum");
    await press(page, "Enter");
    await expectMatch("2 of 4", "plum");
    await expect(ui.transcript.getByText("List fruit")).toBeAttached();
    await press(page, "Shift+Enter", "Shift+F3", "Shift+Enter");
    await expectMatch("3 of 4", "plum");
  });

  await test.step("a second press is the browser's", async () => {
    const isLeftAlone = await box.evaluate((input) =>
      input.dispatchEvent(new KeyboardEvent("keydown", { key: "f", ctrlKey: true, bubbles: true, cancelable: true })),
    );
    expect(isLeftAlone).toBe(true);
  });

  await test.step("a reply is searched while it streams", async () => {
    await box.fill("quince");
    await expect(bar).toContainText("No matches");
    const [first, second] = [gate(), gate()];
    model.reply(["Let me see. ", first, "A quince it is. ", second]);
    await chat.prompt("Name a fruit.");
    await first.reached;
    first.release();
    await expectMatch("1 of 1", "quince");
    await chat.turn(() => second.release());
  });

  await test.step("part of a Chinese sentence matches, and Esc leaves the reader there", async () => {
    await box.fill("份配");
    await expectMatch("1 of 1", "份配");
    await press(page, "Escape");
    await expect(bar).toBeHidden();
    expect(await page.evaluate(() => [getSelection()?.toString(), CSS.highlights.has("margin-find")])).toEqual([
      "份配",
      false,
    ]);
    await press(page, "ArrowDown");
    await expectCurrent(page, "Question 3.");
  });

  await test.step("history that cannot be loaded is said to be unsearched", async () => {
    await press(page, "End");
    await page.route("**/api/session/page", (route) => route.abort());
    await page.reload();
    await expect(ui.messages.last()).toContainText("Name a fruit.");
    await press(page, "ControlOrMeta+f");
    await page.keyboard.type("份配");
    await expect(bar.getByRole("alert")).toContainText("Earlier turns were not searched");
    await page.unrouteAll();
    await press(page, "Shift+Tab");
    await bar.getByRole("button", { name: "Retry" }).press("Enter");
    await expect(bar).toContainText("1 of 1");
  });
});

test("a match deep in a sent note unfolds its card", async ({ page, ui, chat }) => {
  const comment = `${"Many words come first. ".repeat(60)}Persimmon.`;
  await chat.say(`[Notes] Mine.\n\n- On: reply in turn 1\n  Quote:\n  > Reply\n  Note: ${comment}`);
  await page.goto(chat.url);
  const unfold = ui.messages.locator(".note-entry [aria-expanded]");
  await expect(unfold).toHaveAttribute("aria-expanded", "false");
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("persimmon");
  await expect(unfold).toHaveAttribute("aria-expanded", "true");
});
