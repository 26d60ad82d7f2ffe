import { EventEmitter, once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { ModelRequest } from "./request.ts";
import { failure, type Refusal, type Reply, type Script, streamed } from "./script.ts";
import { streamReply } from "./stream.ts";

type Purpose = Exclude<ModelRequest["purpose"], "search">;

/** Stands in for the model provider, the only thing that tests do not run for real. */
export class ScriptedModel {
  /** The requests of turns, oldest first. Titles and compactions are not among them. */
  requests: ModelRequest[] = [];
  /** Requests that held an empty message. */
  refused: ModelRequest[] = [];
  /** What answers once the queue is empty, and what answers DSH's own requests. */
  defaults = this.#defaults();
  /** What the `web_search` tool finds. */
  searchResults: { url: string; title: string }[] = [];
  #queue: Script[] = [];
  readonly #arrivals = new EventEmitter();
  readonly #server = createServer((request, response) => this.#answer(request, response));

  static async start(): Promise<ScriptedModel> {
    const model = new ScriptedModel();
    await once(model.#server.listen(0, "127.0.0.1"), "listening");
    return model;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
  }

  /** Queues the answers to the next requests, one each. */
  reply(...scripts: Script[]): void {
    this.#queue.push(...scripts);
  }

  /** Waits for a request: `request(0)` is the first. */
  async request(index: number): Promise<ModelRequest> {
    for (;;) {
      const request = this.requests[index];
      if (request) return request;
      await once(this.#arrivals, "request");
    }
  }

  get last(): ModelRequest {
    const request = this.requests.at(-1);
    if (!request) throw new Error("The model has had no request yet");
    return request;
  }

  reset(): void {
    this.requests = [];
    this.refused = [];
    this.defaults = this.#defaults();
    this.searchResults = [];
    this.#queue = [];
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  [Symbol.dispose](): void {
    this.stop();
  }

  #defaults(): Record<Purpose, Script> {
    return {
      turn: () => `Reply ${this.requests.length}.`,
      title: "Scripted conversation",
      compaction: "Summary of the earlier turns.",
    };
  }

  async #answer(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await text(incoming).catch(() => "");
    if (!body || !incoming.url?.endsWith("/messages")) return refuse(response, failure(404, "Not scripted"));
    const request = new ModelRequest(JSON.parse(body), incoming.headers);
    if (request.purpose === "search") return this.#search(response);
    const reply = this.#choose(request, request.purpose);
    if (typeof reply !== "string" && "status" in reply) return refuse(response, reply);
    const stream = typeof reply === "string" || Array.isArray(reply) ? streamed(reply) : reply;
    await streamReply(response, stream, Math.ceil((request.everything.length + request.system.length) / 4));
  }

  #search(response: ServerResponse): void {
    const content = this.searchResults.map((result) => ({ type: "web_search_result", ...result }));
    sendJson(response, 200, { content: [{ type: "web_search_tool_result", content }] });
  }

  #choose(request: ModelRequest, purpose: Purpose): Reply {
    if (request.hasEmptyMessage) {
      this.refused.push(request);
      return failure(400, "Messages must not be empty");
    }
    let script = this.defaults[purpose];
    if (purpose === "turn") {
      this.requests.push(request);
      this.#arrivals.emit("request");
      script = this.#queue.shift() ?? script;
    }
    return typeof script === "function" ? script(request) : script;
  }
}

function refuse(response: ServerResponse, { status, message }: Refusal): void {
  sendJson(response, status, { type: "error", error: { type: "api_error", message } });
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}
