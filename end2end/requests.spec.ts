import { expect, expectAccessible, partsOf, selectText, test, tool } from "./support/index.ts";

const wider = { sandbox_permissions: "workspace-write", justification: "It changes a file" };
const guarded = (command: string) => tool("bash", { command, description: "Change a file", ...wider });

test("an approval shows its diff, ignores the draft's keys, and resolves in every tab", async ({
  page,
  context,
  ui,
  model,
  chat,
  workspace,
}) => {
  workspace.write("net.rs", "// Limits\nlet retries = 3;\n");
  await chat.command("/permission read-only");
  model.reply(
    [tool("read", { file_path: "net.rs" })],
    [tool("write", { file_path: "net.rs", content: "// Limits\nlet retries = 5;\n", ...wider })],
    [guarded("rm net.rs")],
    "Left in place.",
  );
  await page.goto(chat.url);
  await ui.send("Raise the limit");
  const card = page.getByRole("region", { name: "Write this file?" });
  await expect(card).toContainText("It changes a file");
  await expect(card.getByRole("button", { name: "net.rs" })).toBeVisible();
  await expect(card.locator("[data-line='2'] del")).toContainText("3");
  await expect(card.locator("[data-line='2'] ins")).toContainText("5");
  await expect(page).toHaveTitle(/waiting|needs/i);
  await expect(ui.sidebar).toContainText("Needs you");

  await expect(ui.composer).toBeFocused();
  await page.keyboard.press("Enter");
  await page.keyboard.type("y 1");
  await page.keyboard.press("Escape");
  await expect(ui.composer).toHaveValue("y 1");
  await expectAccessible(page);
  expect(await chat.events("approval/decided")).toEqual([]);

  const other = await context.newPage();
  await other.goto(chat.url);
  await expect(partsOf(other).button("Allow")).toBeVisible();
  await ui.composer.focus();
  await page.keyboard.press("Alt+r");
  await expect(ui.button("Allow")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(other.getByRole("region", { name: "Run this command?" })).toContainText("rm net.rs");
  expect(workspace.read("net.rs")).toContain("= 5");
  await expect(ui.composer).toBeFocused();

  await other.getByRole("textbox", { name: "Reason for rejecting" }).fill("Keep it, 还要用");
  await other.reload();
  await other.getByRole("textbox", { name: "Reason for rejecting" }).press("Enter");
  await expect(ui.button("Reject")).toBeHidden();
  await expect(ui.replies.last()).toContainText("Left in place.");
  expect(model.requests).toHaveLength(4);
  expect(model.last.toolResults.at(-1)).toContain("rejected");
  expect(model.last.lastUserText).toBe("Keep it, 还要用");
  await expect(ui.replies.first()).toContainText("1 rejected");
  await expect(ui.composer).toHaveValue("y 1");
});

test("questions are answered by keyboard across a reload, and the answers stay in view", async ({
  page,
  ui,
  model,
  chat,
}) => {
  const options = (...labels: string[]) => labels.map((label) => ({ label, description: `About ${label}` }));
  const questions = [
    {
      id: "db",
      header: "Storage",
      question: "Which database?",
      options: options("SQLite (Recommended)", "Redis", "Files"),
    },
    { id: "os", question: "Which systems?", multi_select: true, options: options("Linux", "macOS", "Windows") },
    { id: "name", question: "What name?" },
  ];
  model.reply([tool("ask_user_question", { questions })], "Noted.");
  await page.goto(chat.url);
  await ui.send("Set it up");
  await expect(page.getByRole("radio", { name: /SQLite Recommended/ })).toBeChecked();
  await expectAccessible(page);
  for (const key of ["Alt+r", "3", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("checkbox", { name: /Linux/ })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert").filter({ hasText: "Choose or type an answer" })).toBeVisible();
  for (const key of ["Space", "3", "Enter"]) await page.keyboard.press(key);
  const answer = page.getByRole("textbox", { name: "Your answer" });
  await expect(answer).toBeFocused();
  await page.keyboard.type("边注 2");
  await answer.dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await answer.dispatchEvent("keydown", { key: "Enter", keyCode: 229 });

  await page.reload();
  await expect(answer).toHaveValue("边注 2");
  await ui.composer.focus();
  for (const key of ["Alt+r", "Enter"]) await page.keyboard.press(key);
  await expect(ui.replies).toContainText("Noted.");
  expect(JSON.parse(model.last.toolResults[0] ?? "").answers).toEqual([
    { id: "db", selected: ["Redis"] },
    { id: "os", selected: ["Linux", "Windows"] },
    { id: "name", selected: [], custom: "边注 2" },
  ]);
  await expect(ui.replies).toContainText(/Which database\?Redis.*What name\?边注 2/);
  await expect(ui.composer).toBeFocused();
  await expect(ui.composer).toHaveValue("");
  await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).not.toContain("margin.request.");
});

test("a plan goes back with the notes written on it, and is then approved", async ({ page, ui, model, chat }) => {
  await chat.command("/plan");
  model.reply(
    [tool("exit_plan_mode", { plan: "# Cap retries\n\n1. Retry for ever\n2. Ship" })],
    [tool("exit_plan_mode", { plan: "# Cap retries, again\n\n1. Retry five times" })],
    "Done as planned.",
  );
  await page.goto(chat.url);
  await ui.send("Plan it");
  const card = page.getByRole("region", { name: "Review the plan" });
  await selectText(card.locator("[data-passage]"), "for ever");
  await ui.button("Add note").click();
  await page.getByRole("textbox", { name: "Note", exact: true }).fill("Five at most.");
  await page.keyboard.press("Enter");
  await expect(card).toContainText("sends your 1 note");
  await expectAccessible(page);
  await card.getByRole("textbox", { name: "Feedback" }).fill("Nearly.");
  await page.keyboard.press("Enter");

  await expect(card).toContainText("Retry five times");
  expect(model.last.toolResults[0]).toMatch(/Nearly\.\n\n---\n\n\[Notes\].*> for ever\n {2}Note: Five at most\./s);
  await expect(ui.button("1 note")).toBeHidden();
  await ui.composer.focus();
  for (const key of ["Alt+r", "Tab", "Tab", "Tab"]) await page.keyboard.press(key);
  await expect(ui.button("Approve")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(ui.replies).toContainText("Done as planned.");
  expect(model.last.toolResults[1]).toContain("Plan approved");
  await expect(ui.replies.getByRole("button", { name: /^Plan / })).toHaveText([/Not approved$/, /againApproved$/]);
  await expect(ui.composer).toBeFocused();
});

test.describe("when the host dies", () => {
  test.use({ ownHost: {} });

  test("mid-approval the clock stops, nothing runs, and the typed reason is kept", async ({
    page,
    ui,
    model,
    chat,
    host,
    workspace,
  }) => {
    workspace.write("keep.txt", "kept");
    await chat.command("/permission read-only");
    model.reply([guarded("rm keep.txt")]);
    await page.clock.install();
    await page.goto(chat.url);
    await ui.send("Tidy up");
    await page.getByRole("textbox", { name: "Reason for rejecting" }).fill("Not that one");

    await host.kill();
    await expect(ui.replies).toContainText("Waiting for DSH to come back");
    const timer = ui.replies.getByRole("timer");
    const stoppedAt = await timer.innerText();
    await page.clock.fastForward("05:00");
    await ui.button("Allow").click();
    await expect(page.locator(".request").getByRole("alert")).toContainText("DSH is not answering");
    await expect(timer).toHaveText(stoppedAt);

    await host.start();
    await expect(ui.replies).toContainText("DSH stopped during this reply");
    await expect(ui.button("Allow")).toBeHidden();
    await expect(ui.composer).toHaveValue("Not that one");
    await expect(ui.composer).toBeFocused();
    expect(workspace.read("keep.txt")).toBe("kept");
    expect(model.requests).toHaveLength(1);
  });
});

test("on a low screen an approval's command stays in view beside its buttons", async ({ page, ui, model, chat }) => {
  await chat.command("/permission read-only");
  model.reply(
    [tool("todo_write", { todos: [{ content: "Install", status: "in_progress" }] })],
    [guarded("rm -rf build\nmake install")],
  );
  await page.goto(chat.url);
  await ui.send("Install");
  await expect(ui.button("Allow")).toBeVisible();
  for (const text of ["one", "two", "three"]) await chat.prompt(text);
  await ui.composer.fill("a\ndraft\nof\nfive\nlines");
  for (const [width, height] of [
    [390, 700],
    [390, 420],
    [844, 390],
  ]) {
    await page.setViewportSize({ width, height });
    for (const part of [page.locator(".request").getByText("make install"), ui.button("Allow"), ui.button("Stop")]) {
      await expect(part, `${width} × ${height}`).toBeInViewport({ ratio: 0.95 });
    }
  }
});
