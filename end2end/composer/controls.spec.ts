import { expect, expectAccessible, gate, streamed, test, tool } from "../support/index.ts";
import { addNote, attach, png } from "./parts.ts";

test("/ runs commands and skills; commands leave notes, and a failed one comes back", async ({
  page,
  ui,
  model,
  chat,
  workspace,
}) => {
  workspace.write(".agents/skills/tidy/SKILL.md", "---\nname: tidy\ndescription: Tidy up\n---\nSweep the floor.");
  await chat.say("seed");
  await page.goto(chat.url);
  await addNote(ui.replies.first(), "Reply", "for later");
  await ui.composer.pressSequentially("/");
  await expect(page.getByRole("option", { name: "/tidy" })).toBeAttached();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("listbox")).toBeHidden();
  await expect(ui.composer).toBeFocused();

  await ui.send("/permission nonsense");
  await expect(page.getByRole("alert").filter({ hasText: "Not sent" })).toContainText("nonsense");
  await expect(ui.composer).toHaveValue("/permission nonsense");

  await ui.composer.fill("/pl");
  await page.keyboard.press("Enter");
  await expect(ui.composer).toHaveValue("/plan ");
  await page.keyboard.type("move house");
  await chat.turn(() => page.keyboard.press("Enter"));
  expect(model.last.userTexts).toContain("move house");
  await expect(ui.button("1 note")).toBeVisible();
  await ui.button("Plan").click();
  await expect(ui.button("Plan")).toBeHidden();
  expect((await chat.projections()).plan.active).toBe(false);

  await chat.turn(() => ui.send("/tidy the attic"));
  expect(model.last.everything).toContain("Sweep the floor.");
  expect(model.last.everything).toContain("Note: for later");
  await expect(ui.button("1 note")).toBeHidden();

  const download = page.waitForEvent("download");
  await ui.send("/export");
  expect((await download).suggestedFilename()).toMatch(/\.zip$/);
});

test("to-dos, the goal and the context meter follow the agent", async ({ page, ui, model, chat }) => {
  const todos = [
    { content: "Read the code", status: "completed" },
    { content: "Fix the bug", status: "in_progress" },
  ];
  const hold = gate();
  model.reply(streamed([tool("todo_write", { todos })], { inputTokens: 250_000 }), ["Fixing", hold]);
  await page.goto(chat.url);
  await ui.send("/goal ship the fix");
  await expect(page.getByRole("group", { name: "Goal" })).toContainText(/ship the fix.*round 1/);
  await page.getByText("1 of 2 done").click();
  await expect(page.locator(".todos li")).toHaveText(["Read the code", "Fix the bug"]);
  await expect(page.locator(".todos li [role=img]").first()).toHaveAccessibleName("Done");
  await expect(page.locator(".todos li [role=img]").last()).toHaveAccessibleName("In progress");
  await page.getByRole("button", { name: /2\d% of context/ }).click();
  await expect(page.getByRole("menu")).toContainText(/25\dk of 1.0M tokens/);
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await ui.button("Pause goal").click();
  await expect(ui.button("Resume goal")).toBeVisible();
  expect((await chat.projections()).goal.goal.phase).toBe("paused");
  await ui.button("Clear goal").click();
  await expect(page.getByRole("group", { name: "Goal" })).toBeHidden();
});

test("a subagent's transcript is read-only", async ({ page, ui, model, chat }) => {
  model.reply([tool("subagent", { description: "Look", prompt: "look around" })]);
  await chat.say("delegate");
  const [child] = (await chat.projections()).subagentCatalog;
  await page.goto(`/margin/s/${child.id}`);
  await expect(page.getByRole("link", { name: "Back to its conversation" })).toHaveAttribute(
    "href",
    new RegExp(chat.id),
  );
  await expect(ui.composer).toBeHidden();
});

test.describe("on a host of its own, since a model choice is host-wide", () => {
  test.use({ ownHost: {} });

  test("the pickers set what the model is asked, and a refusal keeps the draft", async ({ page, ui, model, chat }) => {
    await page.goto(chat.url);
    const choose = async (picker: string, choice: string) => {
      const button = page.getByRole("button", { name: `${picker}:` });
      await button.click();
      await page.getByRole("menuitemradio", { name: choice }).click();
      return button;
    };
    await expect(await choose("Agent preset", "Minimal")).toContainText("Minimal");
    await expect(await choose("Reasoning effort", "Max")).toContainText("Max");
    await expect(await choose("Model", "V4-Pro")).toContainText("V4-Pro");
    const permissions = await choose("Permissions", "Full access");
    await expect(ui.button("Allow full access")).toBeDisabled();
    await page.getByRole("checkbox").check();
    await ui.button("Allow full access").click();
    await expect(permissions).toContainText("Full access");
    await expect(await choose("Permissions", "Read only")).toContainText("Read only");

    await attach(page, png);
    await ui.send("what is this?");
    await expect(page.getByRole("alert")).toContainText("cannot read images");
    await expect(ui.composer).toHaveValue("what is this?");
    await ui.button("Remove dot.png").click();
    await chat.turn(() => ui.composer.press("Enter"));
    expect(model.last.body).toMatchObject({ model: "deepseek-v4-pro", output_config: { effort: "max" } });
    expect(model.last.userTexts.filter((text) => text === "what is this?")).toHaveLength(1);
    expect(await chat.projections()).toMatchObject({
      agentPreset: "minimal",
      permissions: { currentValue: "read-only" },
    });
    await expect(page.getByRole("button", { name: "Agent preset:" })).toBeHidden();
  });
});
