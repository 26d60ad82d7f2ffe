import type { Locator, Page } from "@playwright/test";
import type { Chat } from "../support/chat.ts";

/** How to work one UI. The selectors are CSS, because a query by role takes seconds in a huge page. */
export interface Client {
  name: "Official" | "Margin";
  /** Gets ready to load a conversation, and returns its address. */
  addressOf(page: Page, chat: Chat): Promise<string>;
  sidebarRow(page: Page, title: string): Locator;
  composer(page: Page): Locator;
  /** Gets ready for the quickest way to the first turn, and returns the one press that goes there. */
  toFirstTurn(page: Page): Promise<() => Promise<void>>;
}

export const official: Client = {
  name: "Official",
  async addressOf(page, chat) {
    // It has no address for a conversation, and opens the one it showed last.
    await page.addInitScript((sessionId) => {
      localStorage["dsh.sessions.current"] ??= JSON.stringify({ sessionId });
    }, chat.id);
    return "/";
  },
  sidebarRow: (page, title) => page.locator("[role=treeitem]", { hasText: title }).last(),
  composer: (page) => page.locator("[contenteditable=true]").first(),
  async toFirstTurn(page) {
    const rail = page.locator("nav[aria-label='Turn navigation']");
    await rail.hover();
    await page.mouse.wheel(0, -100_000);
    const first = rail.locator("button[aria-label$=' turn 1']");
    await first.hover();
    return () => first.click();
  },
};

export const margin: Client = {
  name: "Margin",
  addressOf: async (_, chat) => chat.url,
  sidebarRow: (page, title) => page.locator("nav[aria-label=Conversations] a", { hasText: title }),
  composer: (page) => page.locator("textarea[aria-label=Message]"),
  async toFirstTurn(page) {
    await page.locator("[aria-label=Transcript]").focus();
    return () => page.keyboard.press("Home");
  },
};

/** The official UI greets a new DSH home with a notice, and the host remembers its dismissal. */
export async function dismissNotice(page: Page): Promise<void> {
  await page.goto("/");
  await page.getByRole("dialog").getByRole("button", { name: "Continue" }).click();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
}
