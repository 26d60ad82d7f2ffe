import type { Locator, Page } from "@playwright/test";
import { expect, selectText } from "../support/index.ts";

export const OPENING = "[Notes] My notes on the quoted passages follow.";

/** One note as the model receives it. */
export function entry(source: string, quote: string, comment?: string): string {
  const quoted = quote.split("\n").map((line) => `  >${line && " "}${line}`);
  return [`- On: ${source}`, "  Quote:", ...quoted, ...(comment ? [`  Note: ${comment}`] : [])].join("\n");
}

export const message = (text: string, ...entries: string[]): string =>
  [...(text ? [text, "---"] : []), OPENING, ...entries].join("\n\n");

export const paragraphs = (count: number): string =>
  Array.from({ length: count }, (_, index) => `Paragraph ${index + 1} says little.`).join("\n\n");

export function notesOf(page: Page) {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const panel = page.getByRole("dialog", { name: "Pending notes" });
  const notes = {
    pill: button("Add note"),
    card: page.getByRole("dialog", { name: "Note on this passage" }),
    box: page.getByRole("textbox", { name: "Note", exact: true }),
    counter: page.getByRole("button", { name: /^\d+ (notes?|unfinished)$/ }),
    panel,
    entries: panel.getByRole("listitem"),
    badges: page.locator(".note-badge"),
    badge: (number: number) => page.locator(".note-badges").getByRole("button", { name: `Edit note ${number}` }),

    async open(within: Locator, text: string, options?: Parameters<typeof selectText>[2]): Promise<void> {
      await selectText(within, text, options);
      await notes.pill.click();
      await expect(notes.box).toBeFocused();
    },

    async add(within: Locator, text: string, comment: string, options?: Parameters<typeof selectText>[2]) {
      await notes.open(within, text, options);
      await notes.box.fill(comment);
      await notes.box.press("Enter");
      await expect(notes.card).toBeHidden();
    },

    /** Each range of a highlight: its text, the text before it in its node, and the box of its last line. */
    ranges: (name = "margin-note") =>
      page.evaluate((name) => {
        return [...(CSS.highlights.get(name) ?? [])].map((abstract) => {
          const range = abstract as Range;
          const { top = 0, right = 0, bottom = 0 } = [...range.getClientRects()].at(-1) ?? {};
          const before = range.startContainer.textContent?.slice(0, range.startOffset);
          return { text: range.toString(), before, top, right, bottom };
        });
      }, name),

    async expectMarked(texts: string[], name?: string): Promise<void> {
      await expect.poll(async () => (await notes.ranges(name)).map(({ text }) => text)).toEqual(texts);
    },
  };
  return notes;
}

export async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not drawn`);
  return { left: box.x, top: box.y, right: box.x + box.width, bottom: box.y + box.height };
}

export async function expectInWindow(locator: Locator): Promise<void> {
  await expect(locator).toBeInViewport({ ratio: 1 });
}
