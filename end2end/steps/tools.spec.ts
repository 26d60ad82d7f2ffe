import { PNG } from "../plugin/edits.ts";
import { expect, expectAccessible, gate, reasoning, streamed, test, tool } from "../support/index.ts";
import { bash, open, step } from "./rows.ts";

test("a finished turn folds to its answer, and each tool opens to its own view", async ({
  page,
  ui,
  model,
  chat,
  workspace,
}) => {
  workspace.write("src/net.rs", "fn main() {\n    let retries = 3;\n}\n");
  model.searchResults = [{ url: "https://example.com/backoff", title: "Backing off" }];
  model.reply(
    [
      reasoning("Start with the tests."),
      "Looking first.",
      bash("printf '\\033[31mred\\033[0m <b>plain</b>\\n'; echo 'error: 2 tests failed' >&2; exit 3"),
      bash("seq 1 500"),
      tool("read", { file_path: "src/net.rs" }),
      tool("read", { file_path: "missing.txt" }),
    ],
    [
      tool("edit", { file_path: "src/net.rs", old_string: "= 3", new_string: "= 5" }),
      tool("write", { file_path: "说明 1.md", content: "# Retries\nFive.\n" }),
      tool("grep", { pattern: "let retries" }),
      tool("glob", { pattern: "**/*.rs" }),
      tool("web_search", { queries: ["retry backoff"] }),
      tool("todo_write", {
        todos: [
          { content: "Cap retries", status: "completed" },
          { content: "Add jitter", status: "in_progress" },
        ],
      }),
      tool("job_list", {}),
      tool("present", { files: [{ path: "说明 1.md", description: "What changed" }] }),
    ],
    "Retries are capped at **five**.",
  );
  await chat.say("Cap the retries");
  await page.goto(chat.url);

  const reply = ui.replies;
  const summary = reply.getByRole("button", { name: /^Worked for/ });
  await expect(summary).toContainText("2 commands · 2 edits · 2 reads · 3 searches · 2 more");
  await expect(summary).toContainText("2 failed");
  await expect(reply).toContainText("Retries are capped at five.");
  await expect(reply).not.toContainText("Looking first.");
  await expect(ui.transcript).not.toContainText("runtime context");
  await reply.getByRole("button", { name: "Copy", exact: true }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("Retries are capped at **five**.");

  await summary.click();
  await expect(reply).toContainText("Looking first.");
  const failing = step(reply, /^Run printf/);
  await expect(failing).toContainText("Exit code 3");
  await expect(failing.locator(".step-cause")).toHaveText("error: 2 tests failed");
  await expect(step(reply, /^Read missing.txt/)).toContainText("not found");
  await expect(failing.locator("[data-passage]")).toHaveCount(0);

  const output = await open(failing);
  await expect(output.locator("[data-color=red]")).toHaveText("red");
  await expect(output).toContainText("red <b>plain</b>");
  await expect(await open(step(reply, /^Read src/))).toContainText("let retries = 3;");
  const diff = await open(step(reply, /^Edit src/));
  await expect(diff.locator("del")).toContainText("3");
  await expect(diff.locator("[data-line='2'] ins")).toContainText("5");
  await expect(await open(step(reply, /^Write 说明/))).toContainText("Five.");
  await expect(await open(step(reply, /^Search let retries/))).toContainText("let retries = 5;");
  await expect(await open(step(reply, /^Find files/))).toHaveText("src/net.rs");
  const sources = await open(step(reply, /^Search the web/));
  await expect(sources.getByRole("link", { name: "Backing off" })).toHaveAttribute(
    "href",
    "https://example.com/backoff",
  );
  await expect((await open(step(reply, /^To-dos Add jitter 1\/2/))).getByRole("img", { name: "Done" })).toHaveCount(1);
  await expect(await open(step(reply, /^job_list/))).toContainText("no background jobs");
  await expect(await open(step(reply, /^Thought/))).toHaveText("Start with the tests.");

  const long = await open(step(reply, /^Run seq/));
  const height = async () => (await long.boundingBox())?.height;
  expect(await height()).toBeLessThan(500);
  await expectAccessible(page);
  await long.getByRole("button", { name: "Show all 500 lines" }).click();
  await expect.poll(height).toBeGreaterThan(5000);

  await summary.click();
  await reply.getByRole("button", { name: /What changed/ }).click();
  await expect(page.locator('[data-passage="file:说明 1.md"]')).toContainText("Five.");
});

test("a running turn shows its thinking and live output, and a chunk redraws only its own row", async ({
  page,
  ui,
  model,
  chat,
  workspace,
}) => {
  const [thinking, writing] = [gate(), gate()];
  model.reply(
    [
      reasoning("First read it. Then build"),
      thinking,
      bash("printf '10%%\\r\\033[32mcompiling\\033[0m\\n'; until [ -e go ]; do sleep 0.05; done; echo linked"),
    ],
    ["It builds", writing, " and it runs.", gate()],
  );
  await page.goto(chat.url);
  await chat.prompt("Build it");
  const reply = ui.replies;
  await expect(reply.getByRole("button", { name: "Thinking" })).toHaveText("ThinkingThen build");
  await expect(reply).toHaveAttribute("aria-busy", "true");
  thinking.release();
  await expect(reply.locator(".step-glimpse")).toHaveText("compiling");
  const output = await open(step(reply, /Run printf/));
  await expect(output.locator("[data-color=green]")).toHaveText("compiling");
  workspace.write("go", "");
  await expect(output.locator("[data-kind=output]")).toHaveText("compiling linked");

  await expect(reply).toContainText("It builds");
  const touched = await page.evaluateHandle(() => {
    const places = new Set<string>();
    const observer = new MutationObserver((changes) => {
      for (const { target } of changes) {
        const element = target instanceof Element ? target : target.parentElement;
        if (!element?.closest(".reply-prose, [role=timer]")) places.add(element?.outerHTML ?? "");
      }
    });
    for (const root of document.querySelectorAll(".turn, [data-announcer]"))
      observer.observe(root, { subtree: true, childList: true, characterData: true });
    return places;
  });
  writing.release();
  await expect(reply).toContainText("and it runs.");
  expect(await touched.evaluate((places) => [...places])).toEqual([]);

  await chat.request("session/cancel");
  await expect(reply).toContainText("Stopped");
  await expect(output).toBeVisible();
  await expect(reply).not.toHaveAttribute("aria-busy");
  await expect(page.locator("[data-announcer]")).toHaveText("The reply is finished.");
});

test("a step being read stays open as its turn ends, and find reaches into clipped output", async ({
  page,
  ui,
  model,
  chat,
}) => {
  const answering = gate();
  model.reply([bash("echo top$((6 * 7)); seq 1 200")], [answering, "Counted."]);
  await page.goto(chat.url);
  await chat.prompt("Count");
  await answering.reached;
  const output = await open(step(ui.replies, /^Run echo/));
  answering.release();
  await expect(ui.replies.getByRole("button", { name: /^Worked for/ })).toHaveAttribute("aria-expanded", "true");
  await expect(output.locator("[data-clipped]")).toHaveCount(1);

  await ui.replies.getByRole("button", { name: /^Worked for/ }).click();
  await expect(output).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+f");
  await page.getByRole("searchbox", { name: "Find in conversation" }).fill("top42");
  await expect(output.getByRole("button", { name: "Show less" })).toBeInViewport();
});

test("a script's calls show under it, and their failures count", async ({ page, ui, model, chat, gateway }) => {
  await gateway.call("agentPresets/select", { agentId: chat.id, agentPreset: "ptc" });
  const code = 'await tools.bash({ description: "Check", command: "echo broken; exit 2" }); return 6 * 7;';
  model.reply([tool("run_code", { description: "Check the build", code })], "Checked.");
  await chat.say("Check");
  await page.goto(chat.url);
  await ui.replies.getByRole("button", { name: /1 failed/ }).click();
  await expect(ui.replies.locator("[data-nested]")).toContainText("Exit code 2");
  await expect(await open(step(ui.replies, /^Script Check the build/))).toContainText(`${code} 42`);
});

test("a 5 MB tool call shows progress, and costs few nodes even when opened", async ({ page, ui, model, chat }) => {
  const midway = gate();
  const content = Array.from({ length: 100_000 }, (_, line) => `${line}`.padEnd(49, " x")).join("\n");
  model.reply(streamed([tool("write", { file_path: "big.txt", content }, midway)], { chunk: 100_000 }), "Written.");
  await page.goto(chat.url);
  await chat.prompt("Write a lot");
  await expect(ui.replies).toContainText(/Write2\d{3} KB so far/);
  midway.release();
  await ui.replies.getByRole("button", { name: /1 edit/ }).click();
  const nodes = () => ui.replies.evaluate((reply) => reply.querySelectorAll("*").length);
  expect(await nodes()).toBeLessThan(100);
  const written = await open(step(ui.replies, /^Write big.txt/));
  await expect(written.locator(".step-more")).toHaveText("Show all 100000 lines");
  expect(await nodes()).toBeLessThan(4000);
});

test("a picture that the agent read is shown in its step", async ({ page, ui, model, chat, workspace }) => {
  workspace.write("dot.png", Buffer.from(PNG, "base64"));
  model.reply([tool("read_image", { file_path: "dot.png" })], "One pixel.");
  await chat.say("Look at it");
  await page.goto(chat.url);
  await ui.replies.getByRole("button", { name: /^Worked for/ }).click();
  const body = await open(step(ui.replies, /dot\.png/).first());
  await expect(body.locator("img")).toHaveJSProperty("naturalWidth", 1);
});
