import { numbered, paneOf, pdfOf } from "../documents/pane.ts";
import { expect, reasoning, selectText, test, tool } from "../support/index.ts";
import { entry, message, notesOf } from "./notes.ts";

test("messages, reasoning and tool output are named as such", async ({ page, ui, model, chat }) => {
  const list = tool("bash", { command: "printf 'one\\n  two\\nthree\\n' | tr a-z A-Z", description: "List" });
  model.reply([reasoning("Perhaps a listing helps."), list], "Done.");
  await chat.say("show the files");
  await page.goto(chat.url);
  const notes = notesOf(page);
  await notes.add(ui.messages, "the files", "I meant folders");
  await ui.transcript.locator("button.turn-summary").click();
  const folded = ui.transcript.locator("[aria-expanded=false]:not([aria-haspopup])");
  await folded.first().click();
  await folded.first().click();
  await notes.add(ui.transcript.locator("[data-passage^=t]"), "a listing", "It does");
  await notes.add(ui.transcript.locator("[data-passage^=c]"), "ONE", "Why capitals?", { through: "TWO" });

  await page.reload();
  await notes.counter.click();
  await notes.entries.getByText("Why capitals?").click();
  await expect(notes.badge(3)).toBeInViewport();
  await chat.turn(() => ui.send("see"));
  expect(model.last.lastUserText).toBe(
    message(
      "see",
      entry("my message in turn 1", "the files", "I meant folders"),
      entry("reasoning in turn 1", "a listing", "It does"),
      entry("tool output in turn 1", "ONE\n  TWO", "Why capitals?"),
    ),
  );
});

test("notes on a plan become its feedback, and other notes wait", async ({ page, ui, model, chat }) => {
  model.reply("Hello there.", [tool("exit_plan_mode", { plan: "# Plan\n\n1. Drop the table\n2. Hope" })], "Revised.");
  await chat.say("hi");
  await chat.command("/plan");
  await page.goto(chat.url);
  const notes = notesOf(page);
  await notes.add(ui.replies, "Hello", "For later");
  await chat.prompt("plan it");
  await notes.add(page.locator('[data-passage^="plan:"]'), "Drop the table", "Back it up first");
  await chat.turn(() => page.getByRole("button", { name: "Keep planning" }).click());
  const feedback = JSON.stringify(message("", entry("plan in turn 2", "Drop the table", "Back it up first")));
  expect(model.last.everything).toContain(feedback.slice(1, -1));
  expect(model.last.everything).not.toContain("For later");
  await expect(notes.counter).toHaveText("1 note");
});

test("file notes give source lines and follow their text, open or closed", async ({
  page,
  ui,
  model,
  chat,
  workspace,
}) => {
  const guide = "# Setup\n\nFirst line of it,\nsecond **line** of it,\nthird line.\n\n```sh\nmake\nmake install\n```\n";
  const code = numbered(20_000, (line) => `    let value_${line} = ${line};`);
  workspace.write("guide.md", `\ufeff${guide.replaceAll("\n", "\r\n")}`);
  workspace.write("big.rs", code);
  workspace.write("caches.txt", "Cache A expires hourly.\nCache B expires hourly.\n");
  model.reply("See `./big.rs:15000`.");
  await chat.say("where?");
  await page.goto(chat.url);
  const [notes, pane] = [notesOf(page), paneOf(page)];
  await ui.replies.getByText("big.rs").click();
  await expect(pane.row(15_000).locator(".syntax-keyword")).toBeVisible();
  await notes.add(pane.body, "let value_15000", "Rename", { through: "= 15001;" });
  await pane.open("guide.md");
  await notes.add(pane.body, "second line", "Reword", { through: "third" });
  await notes.add(pane.body, "make install", "Needs sudo");
  await pane.open("caches.txt");
  await notes.add(pane.body, "expires hourly.", "Too often");

  workspace.write("caches.txt", "Cache B expires hourly.\n");
  workspace.write("guide.md", `Preface.\n\n${guide}`);
  workspace.write("big.rs", `// one\n// two\n// three\n${code}`);
  await expect(pane.row(1)).toHaveText("Cache B expires hourly.");
  await notes.counter.click();
  await expect(notes.entries).toContainText(["lines 15003–15004", "lines 6–7", "line 11", "no longer has this text"]);
  await notes.expectMarked([]);
  await notes.entries.getByText("Rename").click();
  await expect(notes.badge(1)).toBeInViewport();
  await notes.counter.click();
  await notes.entries.getByText("Needs sudo").click();
  await expect(notes.badge(3)).toBeInViewport();

  await chat.turn(() => ui.send("fix"));
  expect(model.last.lastUserText).toBe(
    message(
      "fix",
      entry("file big.rs, lines 15003–15004", "    let value_15000 = 15000;\n    let value_15001 = 15001;", "Rename"),
      entry("file guide.md, lines 6–7", "second line of it,\nthird", "Reword"),
      entry("file guide.md, line 11", "make install", "Needs sudo"),
      entry("file caches.txt", "expires hourly.", "Too often"),
    ),
  );
});

test("a diff gives its side and lines, and a PDF its page", async ({ page, ui, model, chat, workspace }) => {
  workspace.write("a.txt", "keep\nretry forever\nend\n");
  workspace.write("terms.pdf", pdfOf(3, "Clause"));
  const change = { file_path: "a.txt", old_string: "retry forever", new_string: "wait\nretry twice" };
  model.reply([tool("read", { file_path: "a.txt" })], [tool("edit", change)], "Done.");
  await chat.say("change it");
  await page.goto(chat.url);
  const [notes, pane] = [notesOf(page), paneOf(page)];
  await page.getByRole("group", { name: "Changed files" }).getByRole("button").click();
  await notes.add(pane.body, "retry twice", "Good");
  await notes.add(pane.body, "forever", "Both sides", { through: "wait" });
  await pane.button("Side by side").click();
  await expect(notes.badge(1)).toBeVisible();
  await notes.add(pane.body, "keep", "Left column", { through: "forever" });

  await pane.open("terms.pdf");
  await notes.add(pane.body.locator('[data-page="2"]'), "双方同意", "Who?");
  await page.reload();
  await notes.counter.click();
  await notes.entries.getByText("Who?").click();
  await expect(notes.badge(4)).toBeInViewport();
  await expect(pane.body.locator('[data-page="2"]').getByText("双方同意")).toBeInViewport();

  workspace.write("terms.pdf", pdfOf(3, "Article"));
  await expect(pane.body).toContainText("Article 2");
  await notes.expectMarked(["双方同意"]);
  await chat.turn(() => ui.send("see"));
  expect(model.last.lastUserText).toBe(
    message(
      "see",
      entry("diff of a.txt, new line 3", "retry twice", "Good"),
      entry("diff of a.txt, old line 2, new line 2", "forever\nwait", "Both sides"),
      entry("diff of a.txt, old lines 1–2", "keep\nretry forever", "Left column"),
      entry("file terms.pdf, page 2", "双方同意", "Who?"),
    ),
  );
});

test("source lines stay true after inline markup that wraps or breaks", async ({ page, chat, workspace }) => {
  const table = "| k | v |\n|---|---|\n| a | one<br>two |\n| b | three |";
  workspace.write("run.md", `Run \`cargo build\n--release\` first,\nthen deploy it.\n\n${table}\n`);
  await chat.say("go");
  await page.goto(chat.url);
  const [notes, pane] = [notesOf(page), paneOf(page)];
  await pane.open("run.md");
  for (const word of ["first", "deploy", "two"]) await notes.add(pane.body, word, "Here");
  await notes.counter.click();
  await expect(notes.entries).toContainText(["line 2", "line 3", "line 7"]);
});

test("a copied formula is its TeX", async ({ page, ui, model, chat }) => {
  model.reply("Energy is $E=mc^2$ at rest.");
  await chat.say("go");
  await page.goto(chat.url);
  await expect(ui.replies.locator("math")).toBeVisible();
  await selectText(ui.replies, "Energy", { through: "rest." });
  await page.keyboard.press("ControlOrMeta+c");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("Energy is $E=mc^2$ at rest.");
});

test("a quote across a diff's fold shows that lines are left out", async ({ page, ui, model, chat, workspace }) => {
  const lines = numbered(40, (line) => `row ${line}.`);
  workspace.write("a.txt", lines);
  const content = lines.replace("row 2.", "second").replace("row 39.", "last but one");
  model.reply([tool("read", { file_path: "a.txt" })], [tool("write", { file_path: "a.txt", content })], "Done.");
  await chat.say("change it");
  await page.goto(chat.url);
  await page.getByRole("group", { name: "Changed files" }).getByRole("button").click();
  await notesOf(page).add(paneOf(page).body, "row 5.", "Gap", { through: "row 36." });
  await chat.turn(() => ui.send("see"));
  expect(model.last.lastUserText).toContain("  > row 5.\n  > …\n  > row 36.\n");
});
