import { randomUUID } from "node:crypto";
import { on } from "node:events";
import { WebSocket } from "ws";

// biome-ignore lint/suspicious/noExplicitAny: tests probe the host's untyped JSON, and assert on what they find
export type Json = any;

export class GatewayError extends Error {
  readonly code: string;
  readonly details: Json;

  constructor(method: string, error: { code: string; message: string; details?: Json }) {
    super(`${method}: ${error.code}: ${error.message}`);
    this.code = error.code;
    this.details = error.details;
  }
}

interface Address {
  origin: string;
  cookie: string;
}

/** Talks to the host directly, to set a scene or check what was stored. */
export class Gateway {
  readonly #host: Address;

  constructor(host: Address) {
    this.#host = host;
  }

  /** A logged-in `fetch` of a path on the host. */
  fetch(path: string, init: RequestInit & { headers?: Record<string, string> } = {}): Promise<Response> {
    return fetch(this.#host.origin + path, { ...init, headers: { cookie: this.#host.cookie, ...init.headers } });
  }

  async call(method: string, args: object = {}): Promise<Json> {
    const response = await this.fetch(`/api/${method}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ type: "client-request", rpcId: randomUUID(), method, payload: { args } }),
    });
    if (!response.ok)
      throw new GatewayError(method, { code: `http/${response.status}`, message: await response.text() });
    const { result }: Json = await response.json();
    if (!result.ok) throw new GatewayError(method, result.error);
    return result.value;
  }

  /** A call whose only argument is `request`. */
  request(method: string, request: object): Promise<Json> {
    return this.call(method, { request });
  }

  /** The items of a stream. Leaving the loop closes it. */
  async *stream(endpoint: string, args: object = {}): AsyncGenerator<Json, void> {
    const { origin, cookie } = this.#host;
    const socket = new WebSocket(`${origin.replace("http", "ws")}/api/remote.mux`, { headers: { cookie } });
    socket.on("open", () => socket.send(JSON.stringify({ type: "open", streamId: "1", endpoint, payload: { args } })));
    try {
      for await (const [data] of on(socket, "message", { close: ["close"] })) {
        const frame = JSON.parse(String(data));
        if (frame.type === "error") throw new GatewayError(endpoint, frame.error);
        if (frame.type === "end") return;
        yield frame.value;
      }
    } finally {
      socket.terminate();
    }
  }

  /** The first item of a stream that passes `test`. */
  async first(endpoint: string, args: object = {}, test: (item: Json) => unknown = () => true): Promise<Json> {
    for await (const item of this.stream(endpoint, args)) if (test(item)) return item;
    throw new Error(`${endpoint} ended before the item came`);
  }

  async sessions(): Promise<Json[]> {
    return (await this.call("session/list", { _request: {} })).items;
  }
}
