/** Endpoints in the gateway's envelope. DSH checks the cookie and the origin before they run. */

import type { Context } from "./dsh.ts";
import { messageOf, Refusal } from "./refusal.ts";

type Handler = (request: unknown) => unknown;

interface Envelope {
  type?: unknown;
  rpcId?: unknown;
  method?: unknown;
  payload?: { args?: { request?: unknown } };
}

export function registerEndpoint(ctx: Context, name: string, handler: Handler): void {
  const method = `margin/${name}`;
  ctx.connection.fetch.register({
    path: `/api/${method}`,
    methods: ["POST"],
    requestBody: "buffered",
    fetch: (request) => answer(request, method, handler),
  });
}

async function answer(request: Request, method: string, handler: Handler): Promise<Response> {
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    return new Response("The content type must be application/json.", { status: 415 });
  }
  const call = (await request.json().catch(() => null)) as Envelope | null;
  if (call?.type !== "client-request" || typeof call.rpcId !== "string" || call.method !== method) {
    return new Response(`The body must be a client-request for ${method}.`, { status: 400 });
  }
  const result = await outcome(() => handler(call.payload?.args?.request));
  return Response.json({ type: "server-response", rpcId: call.rpcId, result });
}

async function outcome(run: () => unknown): Promise<object> {
  try {
    return { ok: true, value: await run() };
  } catch (error) {
    const { code, message, details } = error instanceof Refusal ? error : new Refusal("internal", messageOf(error));
    return { ok: false, error: { code, message, details } };
  }
}
