import type { Locator } from "@playwright/test";
import { expect, gate, selectText, streamed, test } from "../support/index.ts";

const rust = (lines: number) => Array.from({ length: lines }, (_, line) => `let a${line} = "b";\n`).join("");

const markup = async (reply: Locator) => (await reply.locator(".markdown").innerHTML()).replaceAll("<!---->", "");

test("never shows a marker or takes a colour back, and ends as a fresh render", async ({ page, ui, model, chat }) => {
  await page.goto(chat.url);
  await expect(ui.composer).toBeVisible();
  const faults = await page.evaluateHandle(() => {
    const faults = new Set<string>();
    let [text, colours] = ["", 0];
    new MutationObserver(() => {
      const reply = document.querySelector(".markdown");
      const [nextText, nextColours] = [reply?.textContent ?? "", reply?.querySelectorAll(".lines > *").length ?? 0];
      if (/[*`|]/.test(nextText) || reply?.querySelector("em")) faults.add(`marker in ${nextText}`);
      if (!nextText.startsWith(text)) faults.add(`text lost from ${text}`);
      if (nextColours < colours) faults.add(`colour lost in ${nextText}`);
      [text, colours] = [nextText, nextColours];
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    return faults;
  });

  const hold = gate();
  const start = `Turn on **safe mode** first.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n\`\`\`rust\n${rust(20)}`;
  model.reply(streamed([start, hold, `${rust(20)}\`\`\`\n\n- one\n- **two**\n\n  three`], { chunk: 1, pace: 3 }));
  await chat.prompt("Go");
  const reply = ui.replies.last();
  await expect(reply.locator(".syntax-keyword")).toHaveCount(20, { timeout: 15_000 });
  hold.release();
  await chat.idle();
  await expect(reply).toContainText("three");
  await expect(reply.locator(".syntax-keyword")).toHaveCount(40);
  expect(await faults.evaluate((found) => [...found])).toEqual([]);

  const streamedMarkup = await markup(reply);
  await page.reload();
  await expect.poll(() => markup(reply)).toBe(streamedMarkup);
});

test("keeps a selection and a highlight through the stream, its colours and its end", async ({
  page,
  ui,
  model,
  chat,
}) => {
  const [inParagraph, inCode] = [gate(), gate()];
  const paragraphs = Array.from({ length: 8 }, (_, index) => `Paragraph ${index + 2} ${"goes **on** ".repeat(20)}`);
  model.reply([
    "Retries are **not** bounded",
    inParagraph,
    ` today.\n\n${paragraphs.join("\n\n")}\n\n\`\`\`rust\nlet limit = "five";`,
    inCode,
    `\n${rust(40)}\`\`\`\n\nThe end.`,
  ]);
  await page.goto(chat.url);
  await chat.prompt("Go");
  const reply = ui.replies.last();
  const selected = () => page.evaluate(() => getSelection()?.toString());

  await selectText(reply, "are not bounded");
  inParagraph.release();
  await expect(reply).toContainText('let limit = "five";');
  expect(await selected()).toBe("are not bounded");
  await expect(ui.button("Add note")).toBeVisible();

  await selectText(reply, 'et limit = "fi');
  const highlighted = await page.evaluateHandle(() => {
    const range = getSelection()?.getRangeAt(0).cloneRange() ?? new Range();
    CSS.highlights.set("test", new Highlight(range));
    return range;
  });
  inCode.release();
  await chat.idle();
  await expect(reply).toContainText("The end.");
  await expect(reply.locator(".syntax-string").first()).toHaveText('"five"');
  expect(await selected()).toBe('et limit = "fi');
  expect(await highlighted.evaluate((range) => range.toString())).toBe('et limit = "fi');
});

test("a long fence is whole, coloured to its end, and skipped while out of sight", async ({
  page,
  ui,
  model,
  chat,
}) => {
  const code = `/* opens\n${rust(40)}closes */\n${rust(900)}`;
  model.reply(streamed(`\`\`\`rust\n${code}\`\`\``, { chunk: 97, pace: 2 }));
  await page.goto(chat.url);
  await chat.say("Go");
  const block = ui.replies.last().locator("pre");

  // The comment runs on from one group of lines into the next.
  await expect(block.locator(".syntax-keyword")).toHaveCount(900);
  expect(await block.textContent()).toBe(code);
  const isDrawn = (lines: Locator) => lines.evaluate((group) => group.checkVisibility({ contentVisibilityAuto: true }));
  await expect.poll(() => isDrawn(block.locator(".lines").first())).toBe(false);
  expect(await isDrawn(block.locator(".lines").last())).toBe(true);

  await selectText(block, "let a720 ", { through: 'let a730 = "b";' });
  const lines = await page.evaluate(() => getSelection()?.toString().split("\n"));
  expect(lines).toEqual(rust(731).split("\n").slice(720, 731));
});
