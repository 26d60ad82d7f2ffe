import type { Page } from "@playwright/test";
import { expect, expectAccessible, selectText, test } from "../support/index.ts";
import { boxOf, expectInWindow, notesOf, paragraphs } from "./notes.ts";

/** Moves a scroller, and without waiting for a frame tells whether each badge is at the end of its quote. */
function badgesTouchQuotes(page: Page, scroll?: { selector: string; top?: number; left?: number }): Promise<boolean[]> {
  return page.evaluate((scroll) => {
    if (scroll) document.querySelector(scroll.selector)?.scrollBy(scroll);
    const badges = [...document.querySelectorAll(".note-badge")];
    return [...(CSS.highlights.get("margin-note") ?? [])].map((range, index) => {
      const end = [...(range as Range).getClientRects()].at(-1);
      const badge = badges.find(({ textContent }) => textContent === `${index + 1}`)?.getBoundingClientRect();
      return Boolean(end && badge && Math.abs(badge.left - end.right) <= 17 && Math.abs(badge.top - end.top) <= 14);
    });
  }, scroll);
}

test("badges move with their text and are clipped with it, and the card fits", async ({ page, ui, model, chat }) => {
  const wide = `| ${Array.from({ length: 30 }, (_, index) => `column_number_${index}`).join(" | ")} |`;
  const table = `${wide}\n${"|---".repeat(30)}|`;
  model.reply(
    `${paragraphs(30)}\n\n${"A long sentence that wraps. ".repeat(9)}Its tail.\n\n${table}\n\nThe last line.`,
  );
  await chat.say("go");
  await page.goto(chat.url);
  const notes = notesOf(page);
  await notes.add(ui.replies, "Its tail", "one");
  await notes.add(ui.replies, "column_number_2", "two");
  expect(await badgesTouchQuotes(page)).toEqual([true, true]);
  expect(await badgesTouchQuotes(page, { selector: ":has(> table)", left: 600 })).toEqual([true, true]);
  await expect(notes.badge(2)).not.toBeInViewport();

  const behindComposer = (await boxOf(ui.composer)).top + 4 - (await boxOf(notes.badge(1))).top;
  expect(await badgesTouchQuotes(page, { selector: ".transcript", top: -behindComposer })).toEqual([true, true]);
  await expect(notes.badge(1)).not.toBeInViewport();

  await page.setViewportSize({ width: 1000, height: 500 });
  await expect.poll(() => badgesTouchQuotes(page)).toEqual([true, true]);

  await notes.add(ui.replies, "tail", "ends with the first");
  expect((await boxOf(notes.badge(3))).left).toBeGreaterThanOrEqual((await boxOf(notes.badge(1))).right);

  await notes.open(ui.replies, "last line");
  await notes.box.fill("line\n".repeat(60));
  await expectInWindow(notes.card);
  expect(await notes.card.evaluate((card) => card.matches(":popover-open"))).toBe(true);
  await ui.transcript.evaluate((transcript) => transcript.scrollTo(0, 0));
  await expectInWindow(notes.card);
  await page.keyboard.press("Escape");

  await notes.counter.click();
  await notes.panel.getByRole("button", { name: "Edit note 1" }).click();
  await page.setViewportSize({ width: 1280, height: 800 });
  await expect.poll(async () => (await boxOf(notes.card)).left - (await boxOf(notes.panel)).right).toBe(8);
  await expectInWindow(notes.card);
});

test("an entry and a sent card jump into history that is not loaded", async ({ page, ui, model, chat }) => {
  model.reply(`${paragraphs(40)}\n\nThe needle is here.\n\n${paragraphs(40)}`);
  await chat.say("first");
  await page.goto(chat.url);
  const notes = notesOf(page);
  await notes.add(ui.replies, "needle", "Sharp");
  await page.goto("about:blank");
  model.defaults.turn = () => paragraphs(30);
  for (let turn = 2; turn <= 12; turn++) await chat.say(`question ${turn}`);
  const needle = ui.replies.getByText("The needle is here.");
  const forgetPlace = async () => {
    await page.goto(chat.url);
    await ui.transcript.press("End");
    await expect(needle).toHaveCount(0);
  };

  await forgetPlace();
  await notes.counter.click();
  await notes.entries.getByText("Sharp").click();
  await expect(needle).toBeInViewport();
  await expect(notes.badge(1)).toBeInViewport();
  await notes.expectMarked(["needle"]);

  await chat.turn(() => ui.send("see my note"));
  await expect(notes.counter).toBeHidden();
  // As on another browser, the message itself is all there is to go by.
  await page.evaluate(() => localStorage.clear());
  await forgetPlace();
  await ui.messages.last().getByRole("button", { name: "reply in turn 1" }).click();
  await notes.expectMarked(["needle"], "margin-note-active");
  await expect(needle).toBeInViewport();
});

test.describe("on a phone, in Chinese", () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true, locale: "zh-CN" });

  test("a note is made, edited and sent by touch", async ({ page, ui, model, chat }) => {
    model.reply("先备份配置，再重启服务，重试次数不设上限。");
    await chat.say("怎么做？");
    await page.goto(chat.url);
    const [card, panel] = [page.locator(".note-card"), page.locator(".notes-panel")];
    await selectText(page.locator("[data-passage]").last(), "不设上限");
    await expectInWindow(ui.button("添加注释"));
    await ui.button("添加注释").tap();
    await expectInWindow(card);
    await page.keyboard.insertText("最多");
    await page.keyboard.press("Enter");
    await page.keyboard.insertText("三次");
    await ui.button("保存注释").tap();

    await ui.button("编辑第 1 条注释").tap();
    await expect(card.getByRole("textbox")).toHaveValue("最多\n三次");
    await ui.button("取消").tap();

    await ui.button("1 条注释").tap();
    await panel.getByRole("button", { name: "编辑第 1 条注释" }).tap();
    await card.getByRole("textbox").fill("最多五次");
    await expectInWindow(card);
    await expectInWindow(panel);
    expect((await boxOf(card)).bottom).toBeLessThanOrEqual((await boxOf(panel)).top);
    await expectAccessible(page);
    await ui.button("保存注释").tap();

    await chat.turn(() => ui.button("发送").tap());
    expect(model.last.lastUserText).toBe(
      "〔注释〕下面是我给所引段落写的注释。\n\n- 针对：第 1 轮回答\n  引用：\n  > 不设上限\n  注释：最多五次",
    );
  });
});
