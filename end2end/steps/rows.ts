import type { Locator } from "@playwright/test";
import { tool } from "../support/index.ts";

export const bash = (command: string) => tool("bash", { command, description: "Try it" });
export const step = (within: Locator, name: RegExp) =>
  within.locator(".step").filter({ has: within.page().getByRole("button", { name }) });
export const open = async (row: Locator) => {
  await row.locator(".step-toggle").click();
  return row.locator("[data-passage]");
};
