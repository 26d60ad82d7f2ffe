import { expect, expectAccessible, failure, gate, test, tool } from "../support/index.ts";
import { step } from "./rows.ts";

test("a subagent's transcript opens, and its end starts a turn that nobody typed", async ({
  page,
  ui,
  model,
  chat,
}) => {
  const child = gate();
  const own = [
    [tool("subagent", { description: "Count the files", prompt: "How many files?" })],
    "Started.",
    "It found none.",
  ];
  model.defaults.turn = (request) =>
    request.sessionId === chat.id ? (own.shift() ?? "") : [child, "There are no files."];
  await chat.say("Delegate");
  await page.goto(chat.url);
  await chat.turn(() => child.release());
  await expect(ui.replies.last()).toContainText("It found none.");
  await expect(ui.messages).toHaveCount(1);
  await expect(ui.transcript.getByRole("button", { name: /^Subagent finished There are no files/ })).toBeVisible();

  await ui.replies.getByRole("button", { name: /1 subagent/ }).click();
  await step(ui.replies, /^Subagent Count the files/)
    .getByRole("link", { name: "Open transcript" })
    .click();
  await expect(ui.replies).toContainText(["There are no files."]);
  await expect(ui.transcript).toContainText("How many files?");
});

test("work left running shows until it ends, and a subagent's report is a row", async ({
  page,
  ui,
  model,
  chat,
  workspace,
}) => {
  const delegate = tool("subagent", { description: "Audit the code", prompt: "Any bugs?" });
  const watch = tool("bash", {
    command: "until [ -e done ]; do sleep 0.1; done",
    description: "Wait",
    run_in_background: true,
  });
  const own = [[delegate, watch]];
  const [report, child] = [gate(), gate()];
  const childs = [[report, tool("send_message", { agent_id: chat.id, message: "Found **3** bugs" })]];
  model.defaults.turn = ({ sessionId }) =>
    sessionId === chat.id ? (own.shift() ?? "Noted.") : (childs.shift() ?? [child]);
  await page.goto(chat.url);
  await chat.turn(() => ui.send("Delegate"));
  await chat.turn(() => report.release());
  await child.reached;
  const running = page.locator("[data-background]");
  await expect(running).toContainText(["Audit the code", "until [ -e done ]"]);
  await expect(ui.sidebar.getByRole("img", { name: "Running" })).toBeVisible();
  await expect(ui.transcript.getByRole("button", { name: /^Message from an agent Found 3 bugs/ })).toBeVisible();
  await expectAccessible(page);

  await running.getByRole("link").click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Audit the code");
  await expect(ui.messages).toHaveText("Any bugs?");
  await ui.button("Stop").click();
  await expect(ui.button("Stop")).toBeHidden();
  await page.goBack();
  await expect(running).toContainText(["until [ -e done ]"]);
  workspace.write("done", "");
  await expect(running).toHaveCount(0);
});

test("a retry counts down, a failure names its cause, and compaction leaves a divider", async ({
  page,
  ui,
  model,
  chat,
}) => {
  const retried = gate();
  model.reply(
    failure(500, "Overloaded"),
    [retried, "A long answer. ".repeat(400)],
    failure(402, "Insufficient Balance"),
  );
  await page.clock.setFixedTime(Date.now());
  await page.goto(chat.url);
  await chat.prompt("One");
  await retried.reached;
  const [{ time, data }] = await chat.events("llm/retry");
  await page.clock.setFixedTime(Math.floor(time + data.delayMs) - 2500);
  await expect(ui.replies).toContainText(/Retrying in 3s · 1 of 5.*Overloaded/);
  await page.clock.setFixedTime(time + 65_000);
  await expect(ui.replies).toContainText("Retrying · 1 of 5");
  await expect(ui.replies.getByRole("timer")).toHaveText(/^1m \d+s$/);
  await chat.turn(() => retried.release());
  await expect(ui.replies.getByRole("button", { name: /1 retry/ })).toBeVisible();

  await chat.say("Two");
  await expect(ui.transcript.getByRole("alert")).toContainText(/out of credit.*Insufficient Balance.*QUOTA/);

  model.defaults.compaction = "We counted to **two**.";
  await chat.idle();
  await chat.command("/compact");
  await expect(ui.transcript).toContainText(/\/compact.*Compacted/);
  await ui.button("Earlier messages were summarised").click();
  await expect(ui.transcript.locator(".step-body")).toHaveText("We counted to two.");
  await expect(ui.messages).toHaveCount(2);
  await expectAccessible(page);
});
