/** Margin's own features, each at a given size. */

import { execFileSync } from "node:child_process";
import { paneOf, pdfOf } from "../documents/pane.ts";
import { editOf } from "../plugin/edits.ts";
import type { Chat } from "../support/chat.ts";
import { streamed, tool } from "../support/model/script.ts";
import { partsOf, selectText } from "../support/page.ts";
import { margin } from "./clients.ts";
import { Writer } from "./content.ts";
import type { Sight } from "./probe.ts";
import { percentile, type Unit } from "./report.ts";
import { endOf, manyConversations, questionOf } from "./seed.ts";
import { Stage } from "./stage.ts";
import type { Tab } from "./tab.ts";

export interface Sample {
  label: string;
  value: number;
  unit: Unit;
  /** How long the page froze at worst, until it was at rest again. */
  longestFrame?: number;
}

export type Interaction = (stage: Stage, size: number) => Promise<Sample[]>;

export const find: Interaction = async (stage, turns) => {
  await using copy = await stage.copy(turns);
  await using tab = await stage.open(margin, copy);
  const { keyboard } = tab.page;
  const search = (turn: number) => replaceWith(tab, endOf(turn));
  return [
    await timed(tab, "Open find", () => keyboard.press("ControlOrMeta+f"), { selector: "[role=search]" }),
    await timed(tab, "Find a phrase in turn 3, loading the history", search(3), { text: endOf(3) }),
    await timed(tab, "Find another, once it is loaded", search(50), { text: endOf(50) }),
  ];
};

export const recall: Interaction = async (stage, turns) => {
  await using copy = await stage.copy(turns);
  await using tab = await stage.open(margin, copy);
  await margin.composer(tab.page).focus();
  const times: number[] = [];
  const { frames } = await tab.record(async () => {
    for (let turn = turns; turn > turns - 60; turn--) {
      times.push(await tab.time(() => tab.page.keyboard.press("PageUp"), { typed: questionOf(turn) }));
    }
  });
  return [
    {
      label: "Recall 60 prompts, slowest press",
      value: Math.max(...times),
      unit: "ms",
      longestFrame: Math.max(...frames),
    },
  ];
};

export const editing: Interaction = async (stage, turns) => {
  await using copy = await stage.copy(turns);
  await using tab = await stage.open(margin, copy);
  const ui = partsOf(tab.page);
  await tab.time(await margin.toFirstTurn(tab.page), { text: questionOf(1) });
  await ui.messages.first().hover();
  const pencil = ui.messages.first().getByRole("button", { name: "Edit message" });
  const opening = await timed(tab, "Open the editor", () => pencil.click(), { typed: questionOf(1) });
  await tab.page.keyboard.insertText(" Be brief.");
  stage.model.reply("Briefly, then.");
  const send = ui.transcript.getByRole("button", { name: "Send", exact: true });
  const reply = await timed(tab, "Edit the first message, to its new reply", () => send.click(), {
    text: "Briefly, then.",
  });

  await using other = await stage.copy(turns);
  const [, second] = await other.chat.userMessages();
  const began = performance.now();
  await other.chat.request("margin/edit", editOf(second, "Be brief."));
  return [opening, reply, { label: "Edit the second, the host's part", value: performance.now() - began, unit: "ms" }];
};

export const notes: Interaction = async (stage, count) => {
  await using scene = await stage.scratch();
  const writer = new Writer(count);
  const points = Array.from({ length: count }, (_, index) => `Point ${index + 1} is this. ${writer.paragraph()}`);
  await using tab = await openAfter(stage, scene.chat, `${points.join("\n\n")}\n\n`);
  const { page } = tab;
  const ui = partsOf(page);
  const box = page.getByRole("textbox", { name: "Note", exact: true });
  const write = async (point: number) => {
    await selectText(ui.replies.last(), `Point ${point} is this`);
    await page.keyboard.press("ControlOrMeta+Alt+m");
    await box.fill(`Remark ${point}.`);
  };
  const withNone = await scrollAndType(tab, "before the first note");
  for (let point = 1; point < count; point++) {
    await write(point);
    await page.keyboard.press("Enter");
  }
  await write(count);
  const counter = `${count} notes`;
  return [
    ...withNone,
    await timed(tab, "Save one more note", () => page.keyboard.press("Enter"), { text: counter }),
    ...(await scrollAndType(tab, "with all the notes")),
    await timed(tab, "Open the list of notes", () => ui.button(counter).click(), { selector: "[role=dialog] li" }),
    await loaded(tab, "Reload with those notes", () => page.reload({ waitUntil: "commit" }), {
      selector: ".note-badge",
    }),
  ];
};

export const file: Interaction = (stage, lines) =>
  openDocument(stage, "Open a source file", "long.rs", `// top_of_file\n${new Writer(lines).code(lines - 1)}`, {
    text: "top_of_file",
  });

export const pdf: Interaction = (stage, pages) =>
  openDocument(stage, "Open a PDF", "long.pdf", pdfOf(pages, "Clause"), { text: "Clause 1 applies." });

export const diff: Interaction = async (stage, lines) => {
  await using scene = await stage.scratch();
  scene.workspace.write("long.rs", new Writer(lines).code(lines));
  // DSH sees what a command changes only in a repository.
  execFileSync("git", ["init", "--quiet"], { cwd: scene.workspace.path });
  const command = "perl -pi -e 's/usize/u32/' long.rs";
  stage.model.reply([tool("bash", { command, description: "Narrow the limits" })]);
  await using tab = await openAfter(stage, scene.chat, "");
  const row = tab.page.getByRole("group", { name: "Changed files" }).getByRole("button", { name: /^long\.rs/ });
  return [
    await timed(tab, "Open a diff of every eighth line", () => row.click(), { selector: ".document-body [data-side]" }),
  ];
};

export const conversations: Interaction = async ({ browser, model }, count) => {
  await using stage = await new Stage(browser, model, await manyConversations(count)).start();
  await stage.host.gateway.sessions();
  await using tab = await stage.blankTab();
  const { page } = tab;
  const listed = await loaded(tab, "Cold load to the sidebar", () => page.goto("/margin/", { waitUntil: "commit" }), {
    text: `Topic ${count - 10}:`,
  });
  await tab.settle();
  await page.locator(".sidebar-filter input").focus();
  const filter = replaceWith(tab, `Topic 7: ${new Writer(7).sentence().slice(0, 20)}`);
  return [listed, await timed(tab, "Filter it to an old conversation", filter, { text: "Topic 7:" })];
};

export const switching: Interaction = async (stage, switches) => {
  await using short = await stage.copy(20);
  await using long = await stage.copy(1000);
  await using tab = await stage.open(margin, short);
  for (let done = 0; done < switches; done++) {
    const { title, turns } = done % 2 ? short : long;
    await tab.time(() => margin.sidebarRow(tab.page, title).click(), { text: endOf(turns) });
  }
  await tab.settle();
  return [
    { label: "Memory after switching conversations", value: await tab.memory(), unit: "bytes" },
    { label: "DOM nodes after the same", value: await tab.nodes(), unit: "count" },
  ];
};

async function scrollAndType(tab: Tab, when: string): Promise<Sample[]> {
  await tab.settle();
  const scrolling = Math.max(await tab.scroll(-200, 40), await tab.scroll(200, 50));
  await margin.composer(tab.page).focus();
  const { keys } = await tab.record(() => tab.page.keyboard.type("a few words, typed briskly", { delay: 50 }));
  return [
    { label: `Scroll ${when}, frame p95`, value: scrolling, unit: "ms" },
    { label: `Key to paint ${when}, p95`, value: percentile(keys, 0.95), unit: "ms" },
  ];
}

/** The action of pasting over what the focused box holds. */
function replaceWith({ page }: Tab, text: string): () => Promise<void> {
  return async () => {
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(text);
  };
}

async function timed(tab: Tab, label: string, action: () => Promise<unknown>, sight: Sight): Promise<Sample> {
  await tab.settle();
  let value = 0;
  const { frames } = await tab.record(async () => {
    value = await tab.time(action, sight);
    await tab.settle();
  });
  return { label, value, unit: "ms", longestFrame: Math.max(...frames) };
}

async function loaded(tab: Tab, label: string, navigate: () => Promise<unknown>, sight: Sight): Promise<Sample> {
  return { label, value: await tab.timeLoad(navigate, sight), unit: "ms" };
}

/** Gives a blank conversation one turn that ends in `reply`, and opens it. */
async function openAfter(stage: Stage, chat: Chat, reply: string): Promise<Tab> {
  stage.model.reply(streamed(reply + endOf(1), { chunk: 1000 }));
  await chat.say(questionOf(1));
  return stage.open(margin, { chat, turns: 1 });
}

async function openDocument(
  stage: Stage,
  label: string,
  name: string,
  content: string,
  sight: Sight,
): Promise<Sample[]> {
  await using scene = await stage.scratch();
  scene.workspace.write(name, content);
  await using tab = await openAfter(stage, scene.chat, "");
  const pane = paneOf(tab.page);
  await pane.toggle.click();
  await pane.entry(name).waitFor();
  return [await timed(tab, label, () => pane.entry(name).click(), sight)];
}
