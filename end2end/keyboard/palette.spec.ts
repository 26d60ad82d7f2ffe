import { expect, expectAccessible, test } from "../support/index.ts";
import { press, runCommand } from "./history.ts";

test("the palette and the shortcuts run commands, and the focus always has a place", async ({
  page,
  ui,
  chat,
  workspace,
}) => {
  await chat.say("Hello.");
  await workspace.newChat("修复登录问题");
  await page.goto(chat.url);
  await expect(ui.replies).toHaveCount(1);
  const dialog = page.getByRole("dialog");

  await test.step("? lists the keys, except where it is typed", async () => {
    await press(page, "?");
    await expect(ui.composer).toHaveValue("?");
    await press(page, "Backspace", "Escape", "?");
    await expect(dialog.getByText("Regenerate the reply").locator("+ dd")).toHaveText("R");
    await expectAccessible(page);
    await press(page, "ArrowUp", "e", "Escape");
    await expect(ui.transcript).toBeFocused();
    await expect(page.getByRole("textbox", { name: "Edit message" })).toHaveCount(0);
  });

  await test.step("the palette offers only what can be done", async () => {
    await press(page, "ControlOrMeta+k");
    await expect(dialog.getByRole("option").first()).toContainText("修复登录问题");
    await expectAccessible(page);
    await page.keyboard.type("stop");
    await expect(dialog).toContainText("Nothing matches");
    await press(page, "Enter", "ControlOrMeta+k");
    await expect(ui.transcript).toBeFocused();
  });

  await test.step("commands reach their owners", async () => {
    await runCommand(page, "深色");
    await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
    await runCommand(page, "rename");
    await expect(dialog.getByRole("textbox")).toBeFocused();
    await page.keyboard.type("Greeting\n");
    await expect(ui.sidebar.getByRole("link", { name: "Greeting" })).toBeVisible();
    await runCommand(page, "q&a");
    await expect(page.getByRole("switch", { name: "Q&A mode" })).toBeChecked();
    await runCommand(page, "permissions");
    await expect(page.getByRole("menuitemradio", { checked: true })).toBeFocused();
    await press(page, "Escape", "ControlOrMeta+Shift+B");
    await expect(page.locator(".documents")).toBeVisible();
    await press(page, "ControlOrMeta+Shift+B");
    await expect(page.locator(".documents")).toBeHidden();
  });

  await test.step("the composer is a few Tab presses from the sidebar", async () => {
    await press(page, "ControlOrMeta+Alt+k");
    await expect(ui.sidebar.getByRole("searchbox")).toBeFocused();
    await press(page, "Tab", "Tab", "Tab", "Tab");
    await expect(ui.transcript).toBeFocused();
    await press(page, "Tab", "Tab", "Tab");
    await expect(ui.composer).toBeFocused();
  });

  await test.step("hiding or disabling the focused control leaves the focus on another", async () => {
    await press(page, "ControlOrMeta+Alt+k");
    await expect(ui.sidebar.getByRole("searchbox")).toBeFocused();
    await press(page, "ControlOrMeta+Alt+b");
    await expect(ui.composer).toBeFocused();
    await press(page, "ControlOrMeta+Alt+a");
    await expect(ui.transcript).toBeFocused();
  });

  await runCommand(page, "登录");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("修复登录问题");
  await expect(ui.composer).toBeFocused();
});
