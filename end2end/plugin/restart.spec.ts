import { expect, gate, type Json, test } from "../support/index.ts";
import { branch, crashPlugin, edit, editOf, LONG_REPLY, occurrences, PNG, refused, sent, upload } from "./edits.ts";

test.use({ ownHost: { patch: [crashPlugin] } });

test("edits, branches and the mode survive a crash, and the plugin's removal", async ({
  chat,
  workspace,
  gateway,
  host,
  model,
}) => {
  const hold = gate();
  model.reply(LONG_REPLY, ["Half", hold], LONG_REPLY);
  await chat.say("one");
  await chat.prompt("two");
  await hold.reached;
  await chat.turn(() => chat.request("session/cancel"));
  const edited = editOf(await sent(chat, "two"), "2");
  const result = await chat.request("margin/edit", edited);
  await chat.idle();
  const branched = editOf(await sent(chat, "one"), "uno");
  const child = await branch(gateway, chat, branched);
  const qa = await workspace.newChat();
  await qa.say("plum");
  await qa.command("/qa fresh");

  await host.restart();
  const requests = model.requests.length;
  expect(await chat.request("margin/edit", edited)).toEqual(result);
  expect((await branch(gateway, chat, branched)).id).toBe(child.id);
  await chat.idle();
  expect(model.requests).toHaveLength(requests);
  await qa.say("pear");
  expect(model.last.userTexts).toEqual(["pear"]);

  await host.restart({ plugin: false });
  await expect(gateway.call("margin/info")).rejects.toMatchObject({ code: "http/404" });
  for (const [conversation, history] of [
    [chat, ["one", "2"]],
    [child, ["uno"]],
    [qa, ["pear"]],
  ] as const) {
    await conversation.say("on");
    expect(model.last.userTexts).toEqual([...history, "on"]);
  }
  expect((await chat.command("/compact")).result.kind).toBe("success");
  await chat.say("after");
  expect(model.last.everything).toContain("Summary of the earlier turns.");
});

test("an edit cut short by a failure or a crash is completed by a retry or a new edit", async ({
  chat,
  gateway,
  host,
  model,
}) => {
  await chat.say("kept");
  await chat.say("original");

  const unsaved = editOf(await sent(chat, "original"), "fail to save");
  await expect(chat.request("margin/branch", unsaved)).rejects.toMatchObject(refused("internal"));
  const { archivedSessionIds } = (await gateway.first("workspace/follow")).value;
  const listed = (await gateway.sessions()).filter(({ sessionId }) => !archivedSessionIds.includes(sessionId));
  expect(listed, "no stray conversation").toMatchObject([{ sessionId: chat.id }]);
  expect(archivedSessionIds).not.toContain((await branch(gateway, chat, unsaved)).id);

  const undelivered = editOf(await sent(chat, "original"), "fail to deliver");
  expect(await chat.request("margin/edit", undelivered)).toMatchObject({
    delivered: false,
    deliveryError: "followup failed",
  });
  await chat.turn(() => chat.request("margin/edit", undelivered));
  expect(model.last.userTexts).toEqual(["kept", "fail to deliver"]);

  const recoveries = [
    ["queued", "retry"],
    ["claimed", "new edit"],
    ["blanked", "retry"],
    ["blanked", "new edit"],
  ];
  for (const [point, recovery] of recoveries) {
    const text = `crash when ${point}`;
    const fields = editOf((await chat.userMessages()).at(-1), text);
    const requests = model.requests.length;
    await expect(chat.turn(() => chat.request("margin/edit", fields))).rejects.toThrow();
    await host.restart();
    const cut = (await chat.projections()).margin.cuts.at(-1);
    expect(cut.deliveredSeq, text).toBeNull();

    const standIn = (await chat.events()).find((event) => event.seq === cut.seq);
    await chat.request("margin/edit", recovery === "retry" ? fields : editOf(standIn, "rewritten"));
    await chat.idle();
    const history = model.requests.slice(requests).map((request) => request.userTexts);
    expect(history, `${text}, ${recovery}`).toEqual([["kept", recovery === "retry" ? text : "rewritten"]]);
  }
  await host.restart({ plugin: false });
  await chat.say("on");
  expect(model.last.userTexts).toEqual(["kept", "rewritten", "on"]);
});

test("an edit that a crash left unanswered reaches the model once, before the next message", async ({
  chat,
  host,
  model,
}) => {
  await chat.say("kept");
  const history = ["kept"];
  for (const point of ["claimed", "blanked"]) {
    await chat.say("original");
    const fields = editOf((await chat.userMessages()).at(-1), `crash when ${point}`);
    await expect(chat.turn(() => chat.request("margin/edit", fields))).rejects.toThrow();
    await host.restart();
    await chat.say(`after ${point}`);
    history.push(`crash when ${point}`, `after ${point}`);
    expect(model.last.userTexts).toEqual(history);
  }
  await host.restart({ plugin: false });
  await chat.say("on");
  expect(model.last.userTexts).toEqual([...history, "on"]);
});

test("an edit and a branch use the conversation's model, effort and attachments", async ({
  chat,
  workspace,
  gateway,
  model,
}) => {
  const image = { type: "image", mediaType: "image/png", data: PNG };
  const catalog = await gateway.call("session/modelCatalog");
  const { id: provider, models } = catalog.groups[0];
  const { reasoning } = models.find(({ id }: Json) => id === catalog.default.model);
  const reasoningEffort = reasoning.efforts.findLast(({ id }: Json) => id !== reasoning.defaultEffort).id;
  await chat.say([{ type: "text", text: "compare these" }, image, await upload(gateway, chat, "data.csv", "a,b")]);
  const original = model.last;

  await chat.request("session/selectModel", { ...catalog.default, reasoningEffort });
  const other = await workspace.newChat();
  await other.request("session/selectModel", { provider, model: "deepseek-v4-pro" });
  await edit(chat, "compare these", "compare those");
  const chosen = model.last.body.output_config;
  expect(chosen).not.toEqual(original.body.output_config);
  await branch(gateway, chat, editOf((await chat.userMessages())[0], "compare both"));
  for (const request of model.requests.slice(1)) {
    expect(request.body).toMatchObject({ model: catalog.default.model, output_config: chosen });
    expect(request.images).toHaveLength(1);
    expect(occurrences(request, "data.csv")).toBe(occurrences(original, "data.csv"));
  }
  expect((await gateway.call("session/modelCatalog")).default.model).toBe("deepseek-v4-pro");

  await other.say("text only");
  await expect(edit(other, "text only", undefined, { content: [image] })).rejects.toMatchObject(
    refused("attachment-invalid"),
  );
});
