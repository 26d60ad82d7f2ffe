import type { Agent, Context } from "../dsh.ts";
import { Refusal } from "../refusal.ts";

/** The agent of a conversation, resumed if it was not loaded. */
export async function openAgent(ctx: Context, sessionId: string): Promise<Agent> {
  const found = await ctx.sessionController.resolveAgent(sessionId);
  if ("agent" in found) return found.agent;
  switch (found.error.code) {
    case "session/not-found":
      throw new Refusal("not-found", `There is no conversation "${sessionId}".`);
    case "session/agent-busy":
      throw new Refusal("subagent", "A subagent's conversation cannot be edited.");
    default:
      throw found.error;
  }
}

export function isArchived(ctx: Context, sessionId: string): boolean {
  return ctx.workspaceRegistry.archivedSessionIds.includes(sessionId);
}

const lastInLine = new Map<string, Promise<unknown>>();

/** Runs the jobs of one conversation one after another. */
export async function oneAtATime<Result>(sessionId: string, job: () => Promise<Result>): Promise<Result> {
  const run = (lastInLine.get(sessionId) ?? Promise.resolve()).then(job, job);
  lastInLine.set(sessionId, run);
  try {
    return await run;
  } finally {
    if (lastInLine.get(sessionId) === run) lastInLine.delete(sessionId);
  }
}
