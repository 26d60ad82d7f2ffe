import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Gateway, Json } from "./gateway.ts";

/** A folder that the host knows as a workspace. */
export class Workspace {
  readonly path: string;
  /** Missing on a host without workspace endpoints. */
  readonly id?: string;
  readonly #gateway: Gateway;

  constructor(gateway: Gateway, path: string, id?: string) {
    this.#gateway = gateway;
    this.path = path;
    this.id = id;
  }

  static async create(gateway: Gateway, path: string): Promise<Workspace> {
    mkdirSync(path, { recursive: true });
    const { workspace } = await gateway.request("workspace/create", { path });
    return new Workspace(gateway, path, workspace.workspaceId);
  }

  write(name: string, content: string | Uint8Array): string {
    const file = join(this.path, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  }

  read(name: string): string {
    return readFileSync(join(this.path, name), "utf8");
  }

  async newChat(title?: string): Promise<Chat> {
    const place = this.id ? { workspaceId: this.id } : { cwd: this.path };
    const { sessionId } = await this.#gateway.request("session/create", place);
    if (title) await this.#gateway.request("session/rename", { sessionId, title });
    return new Chat(this.#gateway, sessionId);
  }
}

/** One conversation, driven through the gateway instead of the page. */
export class Chat {
  readonly id: string;
  readonly #gateway: Gateway;

  constructor(gateway: Gateway, id: string) {
    this.#gateway = gateway;
    this.id = id;
  }

  /** Its page, relative to the host. */
  get url(): string {
    return `/margin/s/${this.id}`;
  }

  /** The arguments of `session/follow`. */
  follow(options: object = {}): object {
    return { request: { address: { kind: "session", sessionId: this.id }, ...options } };
  }

  /** A call that takes this conversation's `sessionId`. */
  request(method: string, fields: object = {}): Promise<Json> {
    return this.#gateway.request(method, { sessionId: this.id, ...fields });
  }

  /** Sends a message without waiting for the reply. */
  async prompt(content: string | object[], mode: "queue" | "steer" = "queue"): Promise<void> {
    const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
    await this.request("session/prompt", { requestId: randomUUID(), mode, content: blocks });
  }

  /** Sends a message to an idle conversation and waits for its turn to end. */
  say(content: string | object[]): Promise<void> {
    return this.turn(() => this.prompt(content));
  }

  /** Does something, then waits for the next end of a turn. */
  async turn(action: () => unknown): Promise<void> {
    for await (const item of this.#gateway.stream("session/follow", this.follow({ maxMessages: 1 }))) {
      if (item.type === "snapshot") await action();
      else if (item.event?.type === "turn/end") return;
    }
    throw new Error("The host went away before the turn ended");
  }

  /** Waits until the host has a chunk holding `text`. A gate only tells that the model sent it. */
  async streamed(text: string): Promise<void> {
    const args = this.follow({ assistantStream: true, maxMessages: 1 });
    await this.#gateway.first("session/follow", args, (item) =>
      JSON.stringify(item.frame ?? item.assistantStream ?? "").includes(text),
    );
  }

  /** Waits until no turn is running. */
  async idle(): Promise<void> {
    for await (const item of this.#gateway.stream("$events")) {
      if (item.type === "ready") {
        const row = (await this.#gateway.sessions()).find(({ sessionId }) => sessionId === this.id);
        if (!row?.running) return;
      } else if (item.event === "api-session/status" && item.args[0] === this.id && !item.args[1]) return;
    }
    throw new Error("The host went away before the conversation was idle");
  }

  /** Runs a slash command such as `/compact`. */
  command(line: string): Promise<Json> {
    return this.#gateway.call("commands/execute", { agentId: this.id, line, submittedAttachments: [] });
  }

  /** The whole log, or its events of one type. */
  async events(type?: string): Promise<Json[]> {
    const { records } = await this.#gateway.first("session/follow", this.follow({ maxMessages: 100_000 }));
    return records.map((record: Json) => record.event).filter((event: Json) => !type || event.type === type);
  }

  /** The events of messages that the person sent. */
  async userMessages(): Promise<Json[]> {
    return (await this.events("user/message")).filter((event) => event.data.source.kind === "user");
  }

  async projections(): Promise<Json> {
    return (await this.request("session/projections")).values;
  }
}
