import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Workspace } from "../../support/chat.ts";
import type { DshProcess } from "../../support/dsh.ts";
import { Host } from "../../support/host.ts";
import { streamed } from "../../support/model/script.ts";
import { ScriptedModel } from "../../support/model/server.ts";
import { data } from "../../support/paths.ts";
import { answer, title } from "./actor.ts";
import { inChinese, inEnglish, type Translate } from "./scene.ts";

const home = join(data, "demo");
/** Holds the ids of the sample conversations, once they are complete. */
const index = join(home, "conversations.json");

/** Starts the real DSH on a scripted model, and returns the path that opens the sample conversation. */
export async function startDemo(port: number, supervise: (dsh: DshProcess) => void): Promise<string> {
  console.log("Demo: a real DSH with a scripted model, so every reply is canned.");
  console.log("For a real model, install dsh or set DEEPSEEK_API_KEY, and leave out --demo.");
  console.log(`Its conversations are kept in ${home}. Delete that folder to start over.`);

  const model = await ScriptedModel.start();
  let pace = 0;
  model.defaults.title = title;
  model.defaults.turn = (request) => {
    model.requests = [];
    const reply = answer(request);
    return Array.isArray(reply) ? streamed(reply, { chunk: pace ? 6 : 200, pace }) : reply;
  };

  const isNew = !existsSync(index);
  if (isNew) rmSync(join(home, ".dsh"), { recursive: true, force: true });
  // Inside someone's repository, DSH would list its own files among a turn's changes.
  const host = new Host(model.url, { home, port, env: { GIT_CEILING_DIRECTORIES: home } });
  const started = host.start();
  if (host.process) supervise(host.process);
  await started;

  if (isNew) {
    const chinese = await playTour(host, "courier-zh", inChinese);
    const english = await playTour(host, "courier", inEnglish);
    writeFileSync(index, JSON.stringify({ chinese, english }));
  }
  pace = 14;
  const { chinese, english } = JSON.parse(readFileSync(index, "utf8"));
  const locale = process.env.LC_ALL || process.env.LANG || "";
  return `/margin/s/${locale.startsWith("zh") ? chinese : english}?token=${host.token}`;
}

async function playTour(host: Host, folder: string, t: Translate): Promise<string> {
  const path = join(home, folder);
  cpSync(join(import.meta.dirname, "workspace"), path, { recursive: true });
  const workspace = await Workspace.create(host.gateway, path);
  const chat = await workspace.newChat(t("Uploads that never finish", "上传为什么一直不结束"));
  await chat.say(t("Why do some uploads never finish?", "为什么有些上传一直不结束？"));
  await chat.say(t("Cap the retries and add jitter.", "给重试加上上限和抖动。"));
  return chat.id;
}
