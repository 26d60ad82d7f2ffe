import type { Page } from "@playwright/test";
import { expect, partsOf, selectText } from "../support/index.ts";
import type { ScriptedModel } from "../support/model/server.ts";

/** In an open, blank conversation: asks a question, then sends a note on the reply. */
export async function chatAndNote(page: Page, model: ScriptedModel): Promise<void> {
  const ui = partsOf(page);
  model.reply("As it stands, retries are unbounded.", "Capped at five.");
  await ui.send("Review the uploader");
  await selectText(ui.replies.first(), "retries are unbounded");
  await ui.button("Add note").click();
  await page.getByRole("textbox", { name: "Note", exact: true }).fill("Cap them.");
  await page.keyboard.press("Enter");
  await ui.send("Please revise.");
  await expect(ui.transcript).toContainText("Capped at five.");
  expect(model.last.lastUserText).toMatch(/^Please revise\..*> retries are unbounded\s+Note: Cap them\./s);
}

/** Goes on to edit the first message, which leaves the model with that message alone. */
export async function mainJob(page: Page, model: ScriptedModel): Promise<void> {
  const ui = partsOf(page);
  await chatAndNote(page, model);
  model.reply("The parser is sound.");
  await ui.messages.first().hover();
  await ui.messages.first().getByRole("button", { name: "Edit message" }).click();
  await page.getByRole("textbox", { name: "Edit message" }).fill("Review the parser");
  await ui.transcript.getByRole("button", { name: "Send", exact: true }).click();
  await expect(ui.replies).toHaveText([/The parser is sound\./]);
  expect(model.last.userTexts).toEqual(["Review the parser"]);
}
