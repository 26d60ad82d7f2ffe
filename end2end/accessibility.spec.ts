import { press, runCommand } from "./keyboard/history.ts";
import { expect, expectAccessible, failure, reasoning, selectText, test, tool } from "./support/index.ts";

const REPLY = `## Findings

Retries are **unbounded**; see [the guide](https://example.com) and \`notes.md:3\`.

| Setting | Value | Why it was chosen for this service and not for the others |
|---|---|---|
| retries | 5 | Enough for a restart |

- [x] Measured
- [ ] Fixed

\`\`\`rust
fn main() { println!("a line that is long enough to need more room than a phone has to give"); }
\`\`\``;

for (const viewport of [
  { width: 1280, height: 800 },
  { width: 390, height: 780 },
]) {
  test(`every screen passes axe at ${viewport.width} px`, async ({ page, ui, chat, model, workspace }) => {
    test.slow();
    await page.setViewportSize(viewport);
    const check = (screen: string) =>
      test.step(screen, async () => {
        await expectAccessible(page);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
      });
    const checkOpened = async (screen: string, command: string, selector: string) => {
      await runCommand(page, command);
      await expect(page.locator(selector)).toBeVisible();
      await check(screen);
      await press(page, "Escape");
    };

    await page.goto(chat.url);
    await expect(page.getByRole("heading", { level: 2 })).toBeVisible();
    await check("an empty conversation");

    model.reply(failure(401, "The key was refused"));
    await chat.say("Hello.");
    const write = tool("write", { file_path: "notes.md", content: "# Notes\n\nFive retries.\n" });
    model.reply([reasoning("Look first."), write, tool("bash", { command: "exit 3", description: "Check" })], REPLY);
    await chat.say("Review the retries.");
    await ui.transcript.locator(".turn-summary").last().click();
    await check("a failed turn, steps and a reply");

    await selectText(ui.replies.last(), "unbounded");
    await ui.button("Add note").click();
    await page.getByRole("textbox", { name: "Note", exact: true }).fill("Cap them.");
    await check("the note card");
    await press(page, "Enter");
    await checkOpened("the notes panel", "pending notes", "[role=dialog]");
    await checkOpened("the editor", "edit your", ".transcript textarea");
    await checkOpened("find", "find in", "[role=search]");
    await checkOpened("the outline", "outline", "[role=listbox]");
    await checkOpened("a picker", "choose model", "[role=menu]");
    await checkOpened("a dialog", "add workspace", ".folder-list");
    await checkOpened("the list of keys", "shortcuts", "dl >> nth=0");
    await press(page, "ControlOrMeta+k");
    await expect(page.getByRole("combobox")).toBeFocused();
    await check("the palette");
    await press(page, "Escape");
    await checkOpened("the sidebar", "filter conversations", ".sidebar input:focus");

    await ui.replies.last().getByText("notes.md:3").click();
    await expect(page.locator(".documents")).toContainText(workspace.read("notes.md").trim().slice(-13));
    await check("a document");
    await press(page, "ControlOrMeta+Shift+B");

    const escalation = { sandbox_permissions: "danger-full-access", justification: "It needs the network." };
    model.reply([tool("bash", { command: "true", description: "Fetch", ...escalation })]);
    await chat.prompt("Fetch it.");
    await expect(ui.button("Allow")).toBeVisible();
    await check("an approval");
  });
}
