import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Chat, Workspace } from "../support/chat.ts";
import { Host } from "../support/host.ts";
import { reasoning, streamed, tool } from "../support/model/script.ts";
import { ScriptedModel } from "../support/model/server.ts";
import { cache, scratchDirectory } from "../support/paths.ts";
import { Writer } from "./content.ts";

/** Change the number when the seeded content changes. */
const seeds = join(cache, "bench-1");
export const workspacePath = join(seeds, "project");

/** With this row on, every request carries the whole log, and the host becomes the thing measured. */
export const withoutLogUpload = [{ id: "session-log-deepseek", config: { enabled: false } }];

export const titleOf = (turns: number) => `Seeded ${turns} turns`;
export const questionOf = (turn: number) => `Question ${turn}:`;
export const endOf = (turn: number) => `That ends answer ${turn}.`;

/** A scratch copy of a seeded home, and the ids of its conversations by title. */
export interface Seed {
  home: string;
  ids: Record<string, string>;
}

export function longConversations(): Promise<Seed> {
  return seeded("turns", async (workspace, model) => {
    const ids: Seed["ids"] = {};
    workspace.write("src/worker.rs", new Writer(0).code(24));
    for (const turns of [1000, 100, 20]) {
      const chat = await workspace.newChat(titleOf(turns));
      for (let turn = 1; turn <= turns; turn++) {
        await converse(chat, model, turn);
        if (turn % 100 === 0) console.error(`  ${turn} of ${turns} turns`);
      }
      ids[titleOf(turns)] = chat.id;
    }
    return ids;
  });
}

export function manyConversations(count: number): Promise<Seed> {
  return seeded(`conversations-${count}`, async (workspace, model) => {
    const ids: Seed["ids"] = {};
    for (let number = 1; number <= count; number++) {
      const title = `Topic ${number}: ${new Writer(number).sentence()}`.slice(0, 60);
      const chat = await workspace.newChat(title);
      model.reset();
      model.reply(endOf(number));
      await chat.say(questionOf(1));
      ids[title] = chat.id;
    }
    return ids;
  });
}

async function converse(chat: Chat, model: ScriptedModel, turn: number): Promise<void> {
  const writer = new Writer(turn);
  // A low token count keeps DSH from compacting; four characters are about one real token.
  const delivery = { chunk: 4, inputTokens: 1000 };
  model.reset();
  if (turn % 5 === 2) {
    model.reply(streamed([reasoning(writer.sentence()), tool("read", { file_path: "src/worker.rs" })], delivery));
  }
  const thought = turn % 3 === 0 ? [reasoning(writer.paragraph())] : [];
  model.reply(streamed([...thought, writer.markdown(1700) + endOf(turn)], delivery));
  await chat.say(`${questionOf(turn)} ${turn % 4 === 0 ? writer.chinese() : writer.sentence()}`);
}

async function seeded(
  name: string,
  fill: (workspace: Workspace, model: ScriptedModel) => Promise<Seed["ids"]>,
): Promise<Seed> {
  const home = join(seeds, name);
  const index = join(home, "ids.json");
  if (!existsSync(index)) {
    console.error(`Seeding ${name} into ${home}. This takes minutes, once.`);
    rmSync(home, { recursive: true, force: true });
    const model = await ScriptedModel.start();
    const host = new Host(model.url, { home, plugin: false, patch: withoutLogUpload });
    try {
      await host.start();
      const ids = await fill(await Workspace.create(host.gateway, workspacePath), model);
      await host.kill("SIGTERM");
      writeFileSync(index, JSON.stringify(ids));
    } finally {
      await host.kill();
      model.stop();
    }
  }
  const copy = scratchDirectory("bench");
  cpSync(home, copy, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  return { home: copy, ids: JSON.parse(readFileSync(index, "utf8")) };
}
