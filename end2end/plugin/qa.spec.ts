import { Chat, expect, gate, test, tool } from "../support/index.ts";
import { branch, edit, editOf, refused, sent } from "./edits.ts";

test("fresh questions see nothing earlier; steps and follow-ups keep theirs", async ({ chat, workspace, model }) => {
  await chat.say("the code word is plum");
  expect((await chat.command("/qa")).result.text).toContain("follow");
  expect((await chat.command("/qa sideways")).result.kind).toBe("error");
  await chat.command("/qa fresh");

  const hold = gate();
  model.reply([hold, tool("read", { file_path: workspace.write("a.txt", "file body") })]);
  await chat.prompt("what is 6+7?");
  await hold.reached;
  await chat.prompt("in words", "steer");
  await chat.prompt("queued question");
  hold.release();
  await chat.idle();
  expect(model.requests.slice(1).map((request) => request.userTexts)).toEqual([
    ["what is 6+7?"],
    ["what is 6+7?", "in words"],
    ["queued question"],
  ]);
  expect(model.last.assistantTexts).toEqual([]);
  expect(model.last.everything).toMatch(/Current time: /);

  expect((await chat.command("/qa follow")).result.text).toContain("do not come back");
  await chat.say("why?");
  expect(model.last.userTexts).toEqual(["queued question", "why?"]);
  const { margin } = await chat.projections();
  expect(margin.mode).toBe("follow");
  expect(margin.contextFrom).toBeGreaterThan((await sent(chat, "in words")).seq);
  expect(margin.contextFrom).toBeLessThan((await sent(chat, "queued question")).seq);
});

test("an isolated question can be edited, an isolated follow-up only branched", async ({ chat, gateway, model }) => {
  await chat.say("zero");
  await chat.command("/qa fresh");
  await chat.say("one");
  await edit(chat, "one", "1");
  const { contextFrom } = (await chat.projections()).margin;
  await chat.command("/qa follow");
  await chat.say("follow-up");
  await chat.command("/qa fresh");
  await chat.say("two");

  await expect(edit(chat, "follow-up", "x")).rejects.toMatchObject(refused("isolated"));
  await branch(gateway, chat, editOf(await sent(chat, "follow-up"), "follow-on"));
  expect(model.last.userTexts).toEqual(["1", "follow-on"]);

  await edit(chat, "1", "uno");
  expect(model.last.userTexts).toEqual(["uno"]);
  expect((await chat.projections()).margin).toMatchObject({ mode: "fresh", contextFrom });
  await edit(chat, "zero", "0");
  expect(model.last.userTexts).toEqual(["0"]);
  expect((await chat.projections()).margin.contextFrom).toBeNull();
});

test("the Q&A preset starts fresh, with web tools and compaction only", async ({ chat, workspace, gateway, model }) => {
  const created = await gateway.request("session/create", { workspaceId: workspace.id, agentPreset: "margin-qa" });
  const qa = new Chat(gateway, created.sessionId);
  await qa.say("the code word is plum");
  await qa.say("what is 6+7?");
  expect(model.last.everything).not.toContain("plum");
  expect(model.last.system).toMatch(/^You answer questions/);
  expect(model.last.body.tools?.map(({ name }) => name)).toEqual(expect.arrayContaining(["web_fetch", "web_search"]));
  expect(model.last.body.tools?.map(({ name }) => name)).not.toContain("bash");
  expect(await gateway.call("commands/list", { agentId: qa.id })).toContainEqual(
    expect.objectContaining({ name: "compact" }),
  );

  for (const [agentPreset, mode] of [
    ["margin-qa", "fresh"],
    ["standard", "follow"],
  ]) {
    await gateway.call("agentPresets/select", { agentId: chat.id, agentPreset });
    expect((await chat.projections()).margin.mode).toBe(mode);
  }
});

test("a branch is in its parent's present mode", async ({ chat, gateway, model }) => {
  await chat.say("plum");
  await chat.command("/qa fresh");
  const child = await branch(gateway, chat, editOf(await sent(chat, "plum"), "pear"));
  await child.say("fig");
  expect(model.last.userTexts).toEqual(["fig"]);
});
