import type { Locator, Page } from "@playwright/test";
import { type Chat, expect, gate, selectText, streamed, test } from "./support/index.ts";
import type { ScriptedModel } from "./support/model/server.ts";

const paragraphs = (name: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${name}, paragraph ${index + 1}. 这一段用来占位。\n\n`).join("");

/** Turns of uneven height, so that no estimate is right. */
async function seed(chat: Chat, model: ScriptedModel, turns: number) {
  for (let turn = 1; turn <= turns; turn++) {
    model.reply(paragraphs(`Answer ${turn}`, 1 + ((turn * 7) % 23)));
    await chat.prompt(`Question ${turn}.`);
  }
  await chat.idle();
}

const frames = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const topOf = async (locator: Locator) => (await locator.boundingBox())?.y ?? Number.NaN;
const distanceToEnd = (transcript: Locator) =>
  transcript.evaluate((element) => element.scrollHeight - element.clientHeight - element.scrollTop);

test("history pages in as the reader scrolls up, the line stays put and the DOM stays small", async ({
  page,
  ui,
  model,
  chat,
}) => {
  await seed(chat, model, 45);
  await page.goto(chat.url);
  await expect(ui.replies.last()).toContainText("Answer 45");
  await selectText(ui.replies.last(), "Answer 45, paragraph 1.");

  // Each step is checked in every frame until nothing in view is still loading.
  const { worstShift, mostTurns } = await ui.transcript.evaluate(async (transcript) => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const edge = transcript.getBoundingClientRect().top;
    let [worstShift, mostTurns] = [0, 0];
    while (transcript.scrollTop > 0) {
      const line = [...transcript.querySelectorAll("article .markdown p")].find(
        (p) => p.getBoundingClientRect().top > edge,
      );
      if (!line) throw new Error("Nothing to read");
      const step = Math.min(transcript.scrollTop, 450);
      const expected = line.getBoundingClientRect().top + step;
      transcript.scrollTop -= step;
      do {
        await painted();
        worstShift = Math.max(worstShift, Math.abs(line.getBoundingClientRect().top - expected));
      } while (transcript.querySelector(".turn-placeholder"));
      mostTurns = Math.max(mostTurns, transcript.querySelectorAll("[data-turn]").length);
    }
    return { worstShift, mostTurns };
  });
  expect(worstShift).toBeLessThan(1.5);
  expect(mostTurns).toBeLessThan(12);
  await expect(ui.messages.first()).toContainText("Question 1.");
  await expect(ui.messages.first()).toBeInViewport();
  expect(await page.evaluate(() => getSelection()?.toString())).toBe("Answer 45, paragraph 1.");

  await ui.button("Jump to the latest").click();
  await expect.poll(() => distanceToEnd(ui.transcript)).toBeLessThan(2);

  // A jump to the top asks for the first turns only.
  await page.reload();
  await expect(ui.replies.last()).toContainText("Answer 45");
  const pages: string[] = [];
  page.on("response", async (response) => {
    if (response.url().endsWith("session/page")) pages.push(await response.text().catch(() => ""));
  });
  await ui.transcript.evaluate((transcript) => transcript.scrollTo(0, 0));
  await expect(ui.replies.first()).toContainText("Answer 1,");
  await expect(ui.messages.first()).toBeInViewport();
  await expect.poll(() => pages.join()).toContain("Answer 1,");
  expect(pages.join()).not.toContain("Answer 24,");
});

test("the view follows a stream until the reader scrolls away, and again from the bottom", async ({
  page,
  ui,
  model,
  chat,
}) => {
  const [first, second] = [gate(), gate()];
  model.reply(
    streamed([paragraphs("First", 40), first, paragraphs("Second", 30), second, paragraphs("Third", 30)], {
      chunk: 40,
    }),
  );
  await page.goto(chat.url);
  await chat.prompt("Go on at length");
  await expect(ui.transcript.getByText("First, paragraph 40.")).toBeInViewport();

  await ui.transcript.hover();
  await page.mouse.wheel(0, -200);
  await expect.poll(() => distanceToEnd(ui.transcript)).toBeGreaterThan(195);
  await frames(page);
  const line = ui.transcript.getByText("First, paragraph 30.");
  const before = await topOf(line);
  first.release();
  await expect(ui.replies.last()).toContainText("Second, paragraph 30.");
  await frames(page);
  expect(Math.abs((await topOf(line)) - before)).toBeLessThan(6);

  await page.mouse.wheel(0, 10_000);
  await expect.poll(() => distanceToEnd(ui.transcript)).toBeLessThan(2);
  second.release();
  await expect(ui.transcript.getByText("Third, paragraph 30.")).toBeInViewport();
});
