import type { Locator, Page } from "@playwright/test";
import { expect, selectText } from "../support/index.ts";

export const png = {
  name: "dot.png",
  mimeType: "image/png",
  buffer: Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    "base64",
  ),
};
export const csv = { name: "销量 1.csv", mimeType: "text/csv", buffer: Buffer.from("a,b\n1,2\n") };

export const queueOf = (page: Page): Locator => page.getByRole("region", { name: "Queued messages" });

export async function attach(page: Page, ...files: (typeof png)[]): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Attach", exact: true }).click();
  await (await chooser).setFiles(files);
}

export async function addNote(within: Locator, quote: string, comment: string): Promise<void> {
  const page = within.page();
  await selectText(within, quote);
  await page.getByRole("button", { name: "Add note" }).click();
  await page.getByRole("textbox", { name: "Note", exact: true }).fill(comment);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("textbox", { name: "Note", exact: true })).toBeHidden();
}

export async function paste(box: Locator, text: string): Promise<void> {
  await box.evaluate((_, text) => navigator.clipboard.writeText(text), text);
  await box.press("ControlOrMeta+v");
}

/** Holds back the page's calls to `method` until they are released. */
export async function delay(page: Page, method: string) {
  const [asked, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  await page.route(`**/api/${method}`, async (route) => {
    asked.resolve();
    await released.promise;
    await route.continue();
  });
  return { asked: asked.promise, release: released.resolve };
}
