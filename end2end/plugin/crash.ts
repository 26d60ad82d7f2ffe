/** A DSH plugin that kills its host, or makes a call fail, in the middle of an edit whose text says so. */

import type { Json } from "../support/index.ts";

export const inject = ["agents", "llm", "sessions"];

const failed = new Set<string>();

function failOnce(owner: Json, method: string): void {
  if (failed.has(method)) return;
  failed.add(method);
  const original = owner[method];
  owner[method] = () => {
    owner[method] = original;
    throw new Error(`${method} failed`);
  };
}

export function apply(ctx: Json): void {
  let last: { session: Json; text: string } | undefined;
  ctx.on("session/event", (session: Json, { data }: Json) => {
    if (data.source?.kind !== "margin-edit") return;
    last = { session, text: data.content[0].text };
    if (last.text === "fail to deliver") failOnce(ctx.agents.get(session.id), "followup");
    if (last.text === "fail to save") failOnce(ctx.sessions, "flush");
  });

  const flush = ctx.sessions.flush.bind(ctx.sessions);
  async function crashIf(point: string): Promise<void> {
    if (last?.text !== `crash when ${point}`) return;
    await flush(last.session);
    process.kill(process.pid, "SIGKILL");
  }

  // The edit's own flush comes after its message is queued and before the turn starts.
  ctx.sessions.flush = async (session: Json) => {
    await crashIf("queued");
    return flush(session);
  };
  ctx.on("agent/pre-step", async (_: Json, next: () => Json) => {
    await crashIf("claimed");
    return next();
  });
  // The loop looks the model up between the blank and the message.
  const prepareCall = ctx.llm.prepareCall.bind(ctx.llm);
  ctx.llm.prepareCall = async (...args: unknown[]) => {
    await crashIf("blanked");
    return prepareCall(...args);
  };
}
