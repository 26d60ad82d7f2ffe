import type { Locator, Page } from "@playwright/test";
import { expect } from "../support/index.ts";

export const press = (within: Locator, name: string) => within.getByRole("button", { name, exact: true }).click();
export const boxOf = (page: Page) => page.getByRole("textbox", { name: "Edit message" });

export async function startEdit(message: Locator, text?: string): Promise<Locator> {
  await press(message, "Edit message");
  const box = message.getByRole("textbox", { name: "Edit message" });
  await expect(box).toBeFocused();
  if (text !== undefined) await box.fill(text);
  return box;
}
