import { type Chat, expect, gate, type Json, test, tool } from "../support/index.ts";
import { sent } from "./edits.ts";

async function run(chat: Chat, action: string, input: object): Promise<Json> {
  const { result } = await chat.command(`/message-edit ${action} ${JSON.stringify(input)}`);
  return result.kind === "success" ? JSON.parse(result.text) : result.text;
}

test("/message-edit lists in pages, and edits another idle conversation", async ({ chat, workspace, model }) => {
  const other = await workspace.newChat();
  const sessionId = other.id;
  const long = "🧪".repeat(4001);
  await other.say(long);
  for (let number = 2; number <= 21; number++) await other.prompt(`message ${number}`);
  await other.idle();
  expect(model.last.body.tools?.map(({ name }) => name)).not.toContain("edit_sent_message");

  const page = await run(chat, "list", { sessionId });
  expect(page.messages).toHaveLength(20);
  expect(page.messages.at(-1)).toMatchObject({ text: "message 21", truncated: false });
  const rest = await run(chat, "list", { sessionId, beforeSeq: page.nextBeforeSeq });
  expect(rest).toMatchObject({ messages: [{ text: "🧪".repeat(4000), truncated: true }], nextBeforeSeq: null });

  const edit = { sessionId, seq: rest.messages[0].seq, originalText: long, text: "short" };
  expect(await run(chat, "edit", { ...edit, originalText: rest.messages[0].text })).toContain("full text");
  expect(await run(other, "edit", edit)).toContain("cannot edit itself");
  expect(await run(chat, "edit", { sessionId })).toContain('"seq" must be');
  expect((await chat.command("/message-edit edit {")).result.kind).toBe("error");
  const hold = gate();
  model.reply([hold, "Done."]);
  await other.prompt("busy");
  await hold.reached;
  expect(await run(chat, "edit", edit)).toContain("running");
  hold.release();
  await other.idle();

  const result = await run(chat, "edit", edit);
  await other.idle();
  expect(result).toMatchObject({
    sessionId,
    editedSeq: edit.seq,
    cut: { toSeq: result.markerSeq - 1 },
    delivered: true,
  });
  expect(model.last.userTexts).toEqual(["short"]);
  expect((await run(chat, "list", { sessionId })).messages).toMatchObject([{ text: "short" }]);
});

test.describe("with the tool switched on", () => {
  test.use({ ownHost: { plugin: { editTool: true } } });

  test("edit_sent_message lists freely and asks before each edit", async ({ chat, workspace, gateway, model }) => {
    const other = await workspace.newChat();
    await other.say("draft");
    const { seq } = await sent(other, "draft");
    const edit = tool("edit_sent_message", {
      action: "edit",
      sessionId: other.id,
      seq,
      originalText: "draft",
      text: "final",
    });
    model.reply([tool("edit_sent_message", { action: "list", sessionId: other.id })], [edit], [edit]);
    await chat.prompt("tidy up");

    const answers = ["rejected", "allowed-once"];
    let clientId = "";
    for await (const item of gateway.stream("$events")) {
      clientId ||= item.clientId;
      if (item.event !== "approval/request") continue;
      expect((await other.projections()).margin.cuts).toEqual([]);
      const outcome = { kind: "result", value: answers.shift() };
      await gateway.call("$events/result", { clientId, eventId: item.eventId, outcome });
      if (answers.length === 0) break;
    }
    await chat.idle();
    await other.idle();

    const lastOf = ({ id }: Chat) => model.requests.findLast((request) => request.sessionId === id);
    expect(lastOf(other)?.userTexts).toEqual(["final"]);
    expect(lastOf(chat)?.toolResults).toEqual([
      expect.stringContaining('"text":"draft"'),
      expect.stringContaining("rejected"),
      expect.stringContaining('"delivered":true'),
    ]);
  });
});
