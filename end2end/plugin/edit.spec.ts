import { Chat, expect, failure, gate, type Json, test, tool } from "../support/index.ts";
import { branch, edit, editOf, LONG_REPLY, occurrences, PNG, refused, sent, upload } from "./edits.ts";

test("an edit cuts at exactly its message: last, middle, edited, first", async ({ chat, model }) => {
  for (const text of ["start", "go on", "go on", "go on"]) await chat.say(text);
  const second = (await chat.userMessages())[2];
  const secondTurn = (await chat.events("turn/start"))[2];

  await edit(chat, "go on", "last");
  expect(model.last.userTexts).toEqual(["start", "go on", "go on", "last"]);

  const result = await chat.request("margin/edit", editOf(second, "middle"));
  await chat.idle();
  expect(model.last.userTexts).toEqual(["start", "go on", "middle"]);
  expect(model.last.assistantTexts).toEqual(["Reply 1.", "Reply 2."]);
  expect(result).toMatchObject({ editedSeq: second.seq, cut: { fromSeq: secondTurn.seq }, delivered: true });
  const delivered = await sent(chat, "middle");
  expect((await chat.projections()).margin.cuts.at(-1)).toEqual({
    seq: result.markerSeq,
    targetSeq: second.seq,
    fromSeq: secondTurn.seq,
    messageId: delivered.data.id,
    deliveredSeq: delivered.seq,
  });

  await edit(chat, "middle", "middle again");
  expect(model.last.userTexts).toEqual(["start", "go on", "middle again"]);
  await edit(chat, "start", "first");
  await chat.say("next");
  expect(model.last.userTexts).toEqual(["first", "next"]);
  expect(model.last.everything).not.toMatch(/margin-(edit|cut)|go on/);
});

test("instructions, skills and the time come back after a cut", async ({ workspace, model }) => {
  workspace.write("AGENTS.md", "Always use tabs.");
  workspace.write(".dsh/skills/haiku/SKILL.md", "---\nname: haiku\ndescription: Writes verse\n---\nCount syllables.");
  const chat = await workspace.newChat();
  await chat.say("hello");

  await edit(chat, "hello", "/haiku on rain", { clientTimeZone: "Asia/Shanghai" });
  for (const text of ["Always use tabs.", "Writes verse", "Count syllables.", "Current runtime context"]) {
    expect(occurrences(model.last, text), text).toBe(1);
  }
  expect(model.last.everything).toMatch(/Current time: .*Asia\/Shanghai/);

  await chat.say("more");
  await edit(chat, "more", "less");
  expect(occurrences(model.last, "Current time: ")).toBe(1);
});

test("regenerate repeats a failed turn, and keeps mentions as mentions", async ({
  chat,
  workspace,
  gateway,
  model,
}) => {
  const other = await workspace.newChat("Plans [old]");
  await other.say("the launch is on Tuesday");
  const candidates = await gateway.call("sessionReferenceResolver/candidates", { agentId: chat.id, query: other.id });
  model.reply(failure(401, "Bad key"));
  await chat.say(`read ${candidates[0].mention}`);

  await edit(chat, "read @Plans [old]");
  expect(occurrences(model.last, "the launch is on Tuesday")).toBe(1);
  await edit(chat, "read @Plans [old]", "请总结@Plans [old]的内容");
  expect(model.last.userTexts[0]).toBe("请总结@Plans [old]的内容");
  expect(occurrences(model.last, "the launch is on Tuesday")).toBe(1);
  await edit(chat, "请总结@Plans [old]的内容", "never mind");
  expect(occurrences(model.last, "the launch is on Tuesday")).toBe(0);
});

test("editing a steer keeps the steps before it", async ({ chat, workspace, model }) => {
  const hold = gate();
  model.reply([hold, tool("read", { file_path: workspace.write("a.txt", "file body") })]);
  await chat.prompt("look");
  await hold.reached;
  await chat.prompt("faster", "steer");
  await chat.turn(() => hold.release());

  const { cut, editedSeq } = await edit(chat, "faster", "slower");
  expect(cut.fromSeq).toBe(editedSeq);
  expect(model.last.userTexts).toEqual(["look", "slower"]);
  expect(model.last.toolResults.join()).toContain("file body");
});

test("an edit stops a stream or a question, and hands the queue back", async ({ chat, gateway, model }) => {
  const hold = gate();
  model.reply(["half an answer", hold], [tool("ask_user_question", { questions: [{ id: "q", question: "Why?" }] })]);
  await chat.prompt("one");
  await hold.reached;
  await chat.prompt("queued");
  await chat.prompt("steered", "steer");

  const fields = editOf(await sent(chat, "one"), "two");
  const result = await chat.request("margin/edit", fields);
  expect(result.dropped).toEqual(["steered", "queued"]);
  await gateway.first("$events", {}, (item) => item.event === "user-questions/request");
  expect(await chat.request("margin/edit", fields), "a repeat, as after a lost answer").toEqual(result);

  await edit(chat, "two", "three");
  expect(model.requests.map((request) => request.userTexts)).toEqual([["one"], ["two"], ["three"]]);
  expect(model.last.assistantTexts).toEqual([]);
});

test("one request id is one edit, and of two edits the earlier target wins", async ({ chat, model }) => {
  await chat.say("one");
  await chat.say("two");
  const [one, two] = await chat.userMessages();
  const hold = gate();
  model.reply([hold]);
  const fields = editOf(two, "2");
  const [first, second] = await Promise.all([1, 2].map(() => chat.request("margin/edit", fields)));
  expect(second).toEqual(first);
  await hold.reached;

  await expect(chat.request("margin/edit", editOf(two, "II"))).rejects.toMatchObject(refused("stale"));
  await chat.request("margin/edit", editOf(one, "1"));
  await chat.idle();
  expect(model.requests.slice(2).map((request) => request.userTexts)).toEqual([["one", "2"], ["1"]]);
});

test("attachments are kept, dropped and added", async ({ chat, gateway, model }) => {
  const image = { type: "image", mediaType: "image/png", data: PNG };
  await chat.say([{ type: "text", text: "compare" }, image, await upload(gateway, chat, "old.csv", "a,b")]);
  const attached = async () =>
    (await chat.userMessages()).at(-1).data.content.map((block: Json) => block.attachment?.name ?? block.type);

  await edit(chat, "compare", "contrast", { keep: [0, 1] });
  expect(await attached()).toEqual(["text", "image", "old.csv"]);
  expect(model.last.images).toHaveLength(1);

  const content = [{ type: "text", text: "swap" }, await upload(gateway, chat, "new.csv", "c,d")];
  await edit(chat, "contrast", undefined, { content, keep: [1] });
  expect(await attached()).toEqual(["text", "old.csv", "new.csv"]);
  expect(model.last.images).toHaveLength(0);

  await edit(chat, "swap", undefined, { content: [image], keep: [] });
  expect(model.last.images).toHaveLength(1);
  expect(model.last.everything).not.toContain(".csv");
});

test("a refused edit names its reason and stops nothing", async ({ chat, gateway, model }) => {
  await chat.say("one");
  const target = await sent(chat, "one");
  const hold = gate();
  model.reply(["still ", hold, "going"]);
  await chat.prompt("two");
  await hold.reached;
  const [reply] = await chat.events("assistant/message");
  const before = (await gateway.sessions()).length;

  const cases: [object, string][] = [
    [{ messageId: "other" }, "stale"],
    [{ seq: reply.seq, messageId: reply.data.message.id }, "stale"],
    [{ seq: 1e9 }, "stale"],
    [{ sessionId: "session-none" }, "not-found"],
    [{ content: [{ type: "text", text: " \n" }] }, "empty"],
    [{ content: [{ type: "file", receiptId: "none" }] }, "attachment-invalid"],
    [{ content: [{ type: "image", mediaType: "image/png", data: "AAAA" }] }, "attachment-invalid"],
    [{ content: [{ type: "image", attachment: { attachmentId: "sha256:0" } }] }, "bad-request"],
    [{ content: [{ type: "text", text: "x".repeat(4_000_001) }] }, "bad-request"],
    [{ content: "text" }, "bad-request"],
    [{ keep: [0] }, "bad-request"],
    [{ seq: -1 }, "bad-request"],
    [{ requestId: "" }, "bad-request"],
    [{ clientTimeZone: "Mars/Olympus" }, "bad-request"],
  ];
  for (const method of ["margin/edit", "margin/branch"]) {
    for (const [change, reason] of cases) {
      await expect(chat.request(method, editOf(target, "1", change))).rejects.toMatchObject(refused(reason));
    }
  }
  expect(await gateway.sessions()).toHaveLength(before);
  await chat.turn(() => hold.release());
  expect((await chat.events("turn/end")).at(-1).data.reason.kind).toBe("completed");

  await chat.request("workspace/archiveSession");
  await expect(edit(chat, "one", "1")).rejects.toMatchObject(refused("archived"));
});

test("a subagent's conversation is refused", async ({ chat, gateway, model }) => {
  model.reply([tool("subagent", { description: "Helper", prompt: "help" })]);
  await chat.say("delegate");
  const [{ data }] = await chat.events("subagent/catalog");
  const request = new Chat(gateway, data.childId).request("margin/edit", editOf({ seq: 0, data: { id: "m" } }, "x"));
  await expect(request).rejects.toMatchObject(refused("subagent"));
  await gateway.request("workspace/archiveSession", { sessionId: chat.id, stopActivity: true });
});

test("a compacted message can only be branched; later ones edit in place", async ({ chat, gateway, model }) => {
  model.reply(LONG_REPLY, LONG_REPLY);
  await chat.say("one");
  await chat.say("two");
  const hold = gate();
  model.defaults.compaction = [hold, "The gist."];
  const compaction = chat.command("/compact");
  await hold.reached;
  await expect(edit(chat, "two", "2")).rejects.toMatchObject(refused("busy"));
  hold.release();
  await compaction;

  await expect(edit(chat, "two", "2")).rejects.toMatchObject(refused("compacted"));
  await branch(gateway, chat, editOf(await sent(chat, "two"), "2"));
  expect(model.last.userTexts).toEqual(["one", "2"]);

  await chat.say("three");
  await edit(chat, "three", "3");
  expect(model.last.everything).toContain("The gist.");
  expect(model.last.lastUserText).toBe("3");
  expect(model.last.userTexts).not.toContain("three");
});

test("a branch starts one turn, inherits no queue and leaves its parent alone", async ({ chat, gateway, model }) => {
  const hold = gate();
  model.reply([hold, "Red it is."]);
  await chat.prompt("red");
  await hold.reached;
  await chat.prompt("green");
  await chat.prompt("last");
  hold.release();
  await chat.idle();
  const log = await chat.events();

  const fields = editOf(await sent(chat, "green"), "blue");
  const [blue, repeat] = await Promise.all([branch(gateway, chat, fields), branch(gateway, chat, fields)]);
  expect(repeat.id).toBe(blue.id);
  const grey = await branch(gateway, blue, editOf(await sent(blue, "blue"), "grey"));
  const pink = await branch(gateway, chat, editOf(await sent(chat, "red"), "pink"));

  expect(model.requests.slice(3).map((request) => request.userTexts)).toEqual([
    ["red", "blue"],
    ["red", "grey"],
    ["pink"],
  ]);
  for (const child of [blue, grey, pink]) {
    expect((await child.projections()).inbox).toEqual({ "next-turn": [], "next-step": [] });
  }
  expect(await chat.events()).toEqual(log);

  const atSeq = (await chat.events("turn/end"))[0].seq;
  const fork = new Chat(gateway, (await chat.request("margin/fork", { atSeq })).sessionId);
  await fork.say("white");
  expect(model.last.userTexts).toEqual(["red", "white"]);
});

test("an older version continues in a fork, where it can be edited", async ({ chat, gateway, model }) => {
  await chat.say("old");
  await chat.say("sequel");
  const { markerSeq } = await edit(chat, "old", "new");

  const fork = new Chat(gateway, (await chat.request("margin/fork", { atSeq: markerSeq - 1 })).sessionId);
  await fork.say("onward");
  expect(model.last.userTexts).toEqual(["old", "sequel", "onward"]);
  await edit(fork, "sequel", "prequel");
  expect(model.last.userTexts).toEqual(["old", "prequel"]);
});

test("an edit works when its turn has to compact first", async ({ chat, model }) => {
  model.reply(LONG_REPLY, LONG_REPLY, "Short.", failure(400, "This model's maximum context length is exceeded"));
  for (const text of ["one", "two", "three"]) await chat.say(text);
  await edit(chat, "three", "3");
  expect(model.last.everything).toContain("Summary of the earlier turns.");
  expect(model.last.userTexts.filter((text) => text === "3")).toHaveLength(1);
  expect(model.last.everything).not.toContain("three");
});
