/** What both UIs are put through. */

import { setTimeout as delay } from "node:timers/promises";
import type { Request } from "@playwright/test";
import { type Gate, gate, type Part, speed, streamed } from "../support/model/script.ts";
import type { Client } from "./clients.ts";
import { Writer } from "./content.ts";
import { percentile } from "./report.ts";
import { endOf, questionOf } from "./seed.ts";
import type { Stage } from "./stage.ts";
import type { Tab } from "./tab.ts";

/** Figures by the name of their measure. */
export type Figures = Record<string, number>;
/** `wants` lets a scenario stop before the slow measures that nobody asked for. */
export type Scenario = (stage: Stage, client: Client, wants: (measure: string) => boolean) => Promise<Figures>;

const usualSpeed = speed(16, 4);

export const load: Scenario = async (stage, client) => {
  await using short = await stage.copy(20);
  await using tab = await stage.blankTab();
  const { page } = tab;
  const lastReply = { text: endOf(20) };
  const address = await client.addressOf(page, short.chat);

  const requests: Request[] = [];
  page.context().on("requestfinished", (request) => requests.push(request));
  const cold = await tab.timeLoad(() => page.goto(address, { waitUntil: "commit" }), lastReply);
  const paintedAt = cold + (await page.evaluate(() => performance.timeOrigin));
  await page.waitForLoadState("networkidle");
  await tab.settle();
  const files = requests.filter((request) => /^http:\/\/[^/]+\/(?!api\/)/.test(request.url()));
  const bytes = await bytesOf(files.filter((request) => request.timing().startTime <= paintedAt));
  const allBytes = await bytesOf(files);

  const warm = await tab.timeLoad(() => page.reload({ waitUntil: "commit" }), lastReply);
  return { cold, bytes, "all-bytes": allBytes, warm };
};

export const long: Scenario = async (stage, client, wants) => {
  await using short = await stage.copy(20);
  await using whole = await stage.copy(1000);
  await using tab = await stage.open(client, short);
  const { page } = tab;
  const figures: Figures = {};

  figures.switch = await tab.time(() => client.sidebarRow(page, whole.title).click(), { text: endOf(1000) });
  if (!["first-turn", "memory", "nodes", "scroll", "stream-long"].some(wants)) return figures;
  await tab.settle();
  figures["first-turn"] = await tab.time(await client.toFirstTurn(page), { text: questionOf(1) });
  await tab.settle();
  if (wants("memory")) figures.memory = await tab.memory();
  if (wants("nodes")) figures.nodes = await tab.nodes();
  if (wants("scroll")) figures.scroll = await tab.scroll(200, 240);
  if (wants("stream-long")) figures["stream-long"] = (await tab.record(await prose(stage, client, tab))).cpu;
  return figures;
};

export const stream: Scenario = async (stage, client) => {
  await using short = await stage.copy(20);
  await using tab = await stage.open(client, short);
  const { cpu, frames, longTasks } = await tab.record(await prose(stage, client, tab));
  return { stream: cpu, "stream-frames": percentile(frames, 0.95), "long-tasks": longTasks };
};

export const typing: Scenario = async (stage, client) => {
  await using short = await stage.copy(20);
  await using tab = await stage.open(client, short);
  const streamReply = await prose(stage, client, tab);
  await client.composer(tab.page).focus();
  const { keys } = await tab.record(async () => {
    let isStreaming = true;
    const streaming = streamReply().finally(() => {
      isStreaming = false;
    });
    // Presses are not awaited one by one: a typist does not wait for the page either.
    const presses: Promise<void>[] = [];
    for (; isStreaming; await delay(110)) presses.push(tab.page.keyboard.press(presses.length % 6 ? "a" : "Space"));
    await Promise.all([streaming, ...presses]);
  });
  return { typing: percentile(keys, 0.95) };
};

/** The first and last 10 KB of the fence come at the usual speed and are measured; the rest is hurried. */
export const fence: Scenario = async (stage, client) => {
  await using short = await stage.copy(20);
  await using tab = await stage.open(client, short);
  const code = (bytes: number) =>
    new Writer(bytes)
      .code(bytes / 20)
      .slice(0, bytes)
      .replace(/.*$/, "");
  const [opening, middle, ending] = [
    passage(usualSpeed, `\`\`\`rust\n${code(10_000)}`, "// checkpoint_one"),
    passage(speed(256, 4), code(180_000), "// checkpoint_two"),
    passage(usualSpeed, code(10_000), "// checkpoint_three"),
  ];
  await begin(stage, client, tab, [...opening.parts, ...middle.parts, ...ending.parts, gate()]);
  const perFrame = async ({ play }: Passage) => {
    const { cpu, frames } = await tab.record(() => play(tab));
    return cpu / (frames.length + 1);
  };
  const atStart = await perFrame(opening);
  await middle.play(tab);
  await tab.settle();
  const atEnd = await perFrame(ending);
  return { fence: atEnd, "fence-growth": atEnd / atStart };
};

interface Passage {
  parts: Part[];
  /** Lets the passage stream, and waits until its last line is painted. */
  play(tab: Tab): Promise<void>;
}

function passage(pace: Part, text: string, lastLine: string): Passage {
  const [start, end]: Gate[] = [gate(), gate()];
  return {
    parts: [start, pace, `${text}${lastLine}\n`, end],
    async play(tab) {
      start.release();
      // Watching only from here keeps the probe's work out of the figures.
      await end.reached;
      end.release();
      await tab.see({ text: lastLine });
    },
  };
}

/** Sends a message from the page and waits at the start of its reply. */
async function begin(stage: Stage, client: Client, tab: Tab, parts: Part[]): Promise<void> {
  stage.model.reply(streamed(["Here it comes.\n\n", ...parts], { inputTokens: 1000 }));
  await client.composer(tab.page).focus();
  await tab.page.keyboard.insertText("Write at length");
  await tab.page.keyboard.press("Enter");
  await tab.see({ text: "Here it comes." });
  await tab.settle();
}

/** Gets 40 KB of markdown ready, and returns the action that streams it. */
async function prose(stage: Stage, client: Client, tab: Tab): Promise<() => Promise<void>> {
  const reply = passage(usualSpeed, new Writer(40_000).markdown(40_000), "That was all of it.");
  await begin(stage, client, tab, reply.parts);
  return () => reply.play(tab);
}

async function bytesOf(requests: Request[]): Promise<number> {
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  return sizes.reduce((sum, size) => sum + size.responseBodySize, 0);
}
