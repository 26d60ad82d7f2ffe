import type { Browser } from "@playwright/test";
import { Chat, Workspace } from "../support/chat.ts";
import { Host } from "../support/host.ts";
import type { ScriptedModel } from "../support/model/server.ts";
import { scratchDirectory } from "../support/paths.ts";
import type { Client } from "./clients.ts";
import { endOf, type Seed, titleOf, withoutLogUpload } from "./seed.ts";
import { Tab } from "./tab.ts";

/** A fork of a seeded conversation, which a measure may change. */
export interface Copy extends AsyncDisposable {
  chat: Chat;
  title: string;
  turns: number;
}

/** What measures run on: one browser, and one host on a copy of a seeded home. */
export class Stage implements AsyncDisposable {
  readonly browser: Browser;
  readonly model: ScriptedModel;
  readonly host: Host;
  readonly ids: Seed["ids"];
  #copies = 0;

  constructor(browser: Browser, model: ScriptedModel, { home, ids }: Seed) {
    this.browser = browser;
    this.model = model;
    this.host = new Host(model.url, { home, patch: withoutLogUpload });
    this.ids = ids;
  }

  async start(): Promise<this> {
    await this.host.start();
    return this;
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.host.kill();
  }

  async copy(turns: number): Promise<Copy> {
    const { gateway } = this.host;
    const { sessionId } = await gateway.request("session/fork", { sessionId: this.ids[titleOf(turns)] });
    const chat = new Chat(gateway, sessionId);
    const title = `Copy ${++this.#copies} of ${turns} turns`;
    await chat.request("session/rename", { title });
    const archive = () => chat.request("workspace/archiveSession", { stopActivity: true });
    return { chat, title, turns, [Symbol.asyncDispose]: archive };
  }

  /** A blank conversation in a scratch workspace, for measures that bring their own content. */
  async scratch(): Promise<{ workspace: Workspace; chat: Chat } & AsyncDisposable> {
    const workspace = await Workspace.create(this.host.gateway, scratchDirectory("work"));
    const chat = await workspace.newChat();
    const remove = async () => {
      await chat.request("workspace/archiveSession", { stopActivity: true });
      await this.host.gateway.request("workspace/delete", { workspaceId: workspace.id });
    };
    return { workspace, chat, [Symbol.asyncDispose]: remove };
  }

  blankTab(): Promise<Tab> {
    this.model.reset();
    return Tab.open(this.browser, this.host);
  }

  /** A tab at rest on the last reply of a conversation. */
  async open(client: Client, { chat, turns }: Pick<Copy, "chat" | "turns">): Promise<Tab> {
    const tab = await this.blankTab();
    await tab.page.goto(await client.addressOf(tab.page, chat));
    await tab.see({ text: endOf(turns) });
    await tab.settle();
    return tab;
  }
}
