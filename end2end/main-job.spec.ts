/** Chat, a note and an edit, in each setting that Margin promises to work in. */

import { mainJob } from "./install/main-job.ts";
import { expect, partsOf, plainHttpName, test } from "./support/index.ts";

test("the main job, watched from a second tab", async ({ page, context, model, chat }) => {
  const other = await context.newPage();
  await other.goto(chat.url);
  await page.goto(chat.url);
  await page.bringToFront();
  await mainJob(page, model);

  await other.bringToFront();
  const watching = partsOf(other);
  await expect(watching.messages).toHaveText([/Review the parser/]);
  await expect(watching.replies).toHaveText([/The parser is sound\./]);
  await watching.send("Thanks");
  await expect(watching.replies).toHaveCount(2);
  expect(model.last.userTexts).toEqual(["Review the parser", "Thanks"]);
  expect(model.requests).toHaveLength(4);
});

test.describe("on plain HTTP", () => {
  test.use({ ownHost: { args: ["--trusted-host", plainHttpName] } });

  test("the main job and Copy need no secure context", async ({ page, ui, model, chat, host }) => {
    await page.goto(`http://${plainHttpName}:${host.port}${chat.url}?token=${host.token}`);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await mainJob(page, model);
    await ui.messages.first().hover();
    await ui.messages.first().getByRole("button", { name: "Copy" }).click();
    await ui.composer.press("ControlOrMeta+V");
    await expect(ui.composer).toHaveValue("Review the parser");
  });
});

test.describe("on a host without workspace endpoints", () => {
  test.use({ ownHost: { workaround: false } });

  test("conversations group by directory and the main job runs", async ({ page, ui, model, workspace }) => {
    await page.goto("/margin/");
    await page.getByRole("main").getByRole("button", { name: "Add workspace" }).click();
    await page.getByRole("textbox", { name: "Folder" }).fill(workspace.path);
    await ui.button("Use this folder").click();
    await expect(ui.composer).toBeVisible();
    await mainJob(page, model);
    await expect(ui.sidebar.getByTitle(workspace.path)).toHaveAttribute("aria-expanded", "true");
    await expect(ui.sidebar.getByRole("link")).toHaveCount(1);
  });
});
