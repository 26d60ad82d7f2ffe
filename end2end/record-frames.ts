/**
 * Records `src/model/fixtures/follow.jsonl` from the real host: every `session/follow` item of one eventful
 * conversation, then a line with its final projections. Run it with `node end2end/record-frames.ts`.
 */

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { edit } from "./plugin/edits.ts";
import { type Chat, Workspace } from "./support/chat.ts";
import type { Json } from "./support/gateway.ts";
import { Host } from "./support/host.ts";
import { disconnect, failure, gate, type Part, reasoning, streamed, tool } from "./support/model/script.ts";
import { ScriptedModel } from "./support/model/server.ts";
import { root } from "./support/paths.ts";

const fixture = join(root, "src/model/fixtures/follow.jsonl");
const inChunks = (...parts: Part[]) => streamed(parts, { chunk: 16 });

async function play(chat: Chat, model: ScriptedModel): Promise<void> {
  model.reply(inChunks(reasoning("A greeting, so keep it short."), "Hello. **你好** 🧪, what shall we do?"));
  await chat.say("Hello");

  model.reply(
    inChunks(
      "I will look first.",
      tool("read", { file_path: "notes.txt" }),
      tool("bash", { command: "echo checked; exit 3", description: "Run the check" }),
    ),
    inChunks(tool("edit", { file_path: "notes.txt", old_string: "three", new_string: "five" })),
    inChunks("It now says:\n\n```text\nRetry five times.\n```"),
  );
  await chat.say("Raise the retries");

  const beforeSteer = gate();
  model.reply(inChunks("Listing the", beforeSteer, " files.", tool("glob", { pattern: "*.txt" })), "One text file.");
  await chat.turn(async () => {
    await chat.prompt("List the files");
    await beforeSteer.reached;
    await chat.prompt("Only count them", "steer");
    beforeSteer.release();
  });

  model.reply(inChunks("This answer is stopped halfway", gate()));
  await chat.turn(async () => {
    await chat.prompt("Tell a long story");
    await chat.streamed("halfway");
    await chat.request("session/cancel");
  });

  model.reply(failure(500, "Overloaded"), inChunks("Lost on the", disconnect()), inChunks("Third time lucky."));
  await chat.say("Try again");

  model.reply(failure(401, "The key is wrong"));
  await chat.say("This one fails");

  await chat.idle();
  await chat.command("/compact");

  model.reply("Red it is.", "Green it is.", "Blue it is.", "Blue, once more.", "Goodbye.");
  await chat.say("Pick red");
  await chat.say("Pick green");
  await edit(chat, "Pick green", "Pick blue");
  await edit(chat, "Pick blue");
  await chat.say("Thank you");
  await chat.idle();
}

/** Leaves out DSH's own prompts and tool schemas, which are large and not ours. */
function scrub(_key: string, value: Json): Json {
  if (value?.type === "request/header") return { ...value, data: { reason: value.data.reason } };
  if (/^session(-log-deepseek)?\/(?!title$|end-seed)/.test(value?.type)) return { ...value, data: {} };
  const source = value?.source?.kind;
  const isOurs = !source || ["user", "model", "tool", "margin-edit"].includes(source);
  if (isOurs || !value.content?.length) return value;
  const { sections: _, ...rest } = value.source;
  return { ...value, source: rest, content: [{ type: "text", text: `(${source})` }] };
}

const model = await ScriptedModel.start();
const host = new Host(model.url);
try {
  await host.start();
  const workspace = await Workspace.create(host.gateway, join(host.home, "project"));
  workspace.write("notes.txt", "Retry three times.\n");
  const chat = await workspace.newChat();

  // The stream buffers its items until they are read.
  const stream = host.gateway.stream("session/follow", chat.follow({ assistantStream: true }));
  const items = [(await stream.next()).value];
  await play(chat, model);
  const { cursor, projections } = await host.gateway.first("session/follow", chat.follow());
  for await (const item of stream) {
    items.push(item);
    if (item.event?.seq === cursor) break;
  }
  items.push({ type: "projections", projections });

  const lines = items.map((item) => `${JSON.stringify(item, scrub)}\n`).join("");
  mkdirSync(dirname(fixture), { recursive: true });
  writeFileSync(fixture, lines.replaceAll(host.home, "/home/me").replaceAll(model.url, "http://model"));
} finally {
  await host.kill();
  model.stop();
}
