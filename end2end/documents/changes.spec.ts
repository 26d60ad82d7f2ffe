import { execFileSync } from "node:child_process";
import { expect, expectAccessible, test, tool } from "../support/index.ts";
import { numbered, paneOf } from "./pane.ts";

test("a turn's changed files open as diffs", async ({ page, model, chat, workspace }) => {
  const filler = numbered(40, (line) => `// filler ${line}`);
  workspace.write("配 置.js", `${filler}const note = "缓存每小时过期";\nexport { note };\n`.replaceAll("\n", "\r\n"));
  workspace.write("old.txt", "obsolete\n");
  workspace.write(
    "table.csv",
    numbered(20_000, (line) => `row ${line},1`),
  );
  // DSH sees what a command changes only in a repository.
  execFileSync("git", ["init", "--quiet"], { cwd: workspace.path });
  const command = "rm old.txt; printf '\\0\\1' > logo.bin; sed -i 's/,1$/,2/' table.csv";
  model.reply(
    [tool("read", { file_path: "配 置.js" })],
    [tool("edit", { file_path: "配 置.js", old_string: "每小时", new_string: "每天" })],
    [tool("write", { file_path: "new.txt", content: "fresh\n" }), tool("bash", { command, description: "Tidy" })],
    "Done.",
  );
  await chat.say("change things");
  await page.goto(chat.url);
  const pane = paneOf(page);
  const card = page.getByRole("group", { name: "Changed files" });
  await expect(card).toContainText("5 files changed");

  await card.getByRole("button", { name: "配 置.js 1 added, 1 removed" }).click();
  await expect(pane.body.locator("[data-passage]")).toHaveAttribute("data-passage", "diff:配 置.js");
  await expect(pane.row(41, "new").locator(".syntax-keyword")).toHaveText("const");
  await expect(pane.row(41, "old").locator("del")).toHaveText("小时");
  await expect(pane.row(41, "new").locator("ins")).toHaveText("天");
  expect(await pane.row(42, "new").textContent()).toBe("export { note };\n");
  await expectAccessible(page);

  await pane.button("Side by side").click();
  await expect(pane.row(42, "old")).toBeVisible();
  const [left, right] = await Promise.all([pane.row(41, "old").boundingBox(), pane.row(41, "new").boundingBox()]);
  expect(right?.y).toBe(left?.y);
  expect(right?.x).toBeGreaterThan(left?.x ?? 0);

  await pane.button("Next file").click();
  await expect(pane.body).toContainText("This file is not text");
  await page.keyboard.press("Enter");
  await expect(pane.root).toContainText("New file");
  await expect(pane.row(1, "new")).toHaveText("fresh");
  await page.keyboard.press("Enter");
  await expect(pane.root).toContainText("Deleted");
  await expect(pane.row(1, "old")).toHaveText("obsolete");
  await page.keyboard.press("Enter");
  await expect(pane.row(1, "new")).toHaveText("row 1,2");
  await pane.body.press("End");
  await expect(pane.row(20_000, "new").locator("ins")).toHaveText("2");

  await pane.button("Open file").click();
  await expect(pane.body.locator("[data-passage]")).toHaveAttribute("data-passage", "file:table.csv");
});

test.describe("after the host restarts", () => {
  test.use({ ownHost: {} });

  test("forgotten changes say so, and open files are watched again", async ({
    page,
    ui,
    host,
    model,
    chat,
    workspace,
  }) => {
    model.reply([tool("write", { file_path: "plan.txt", content: "first\n" })], "Done.");
    await chat.say("write a plan");
    await page.goto(chat.url);
    const pane = paneOf(page);
    await page.getByRole("group", { name: "Changed files" }).getByRole("button").click();
    await pane.button("Open file").click();
    await expect(pane.tab("plan.txt")).toHaveAttribute("aria-selected", "true");
    await expect(pane.row(1)).toHaveText("first");

    await host.kill();
    workspace.write("plan.txt", "second\n");
    await host.start();
    await expect(pane.row(1)).toHaveText("second");

    await pane.tab("Changes in plan.txt").click();
    await expect(pane.body).toContainText("DSH no longer has this turn’s file changes.");
    await page.reload();
    await expect(ui.transcript).toContainText("DSH no longer has this turn’s file changes.");
  });
});
