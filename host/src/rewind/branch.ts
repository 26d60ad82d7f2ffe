/** New conversations that start from a point in an old one, which stays as it is. */

import { isDeepStrictEqual } from "node:util";
import type { Agent, Context } from "../dsh.ts";
import { invalid } from "../fields.ts";
import { asStandIn } from "../log.ts";
import { modeOf } from "../projection.ts";
import { buildContent } from "./content.ts";
import { commit, type EditResult, replay } from "./cut.ts";
import type { EditRequest, ForkRequest } from "./request.ts";
import { isArchived, oneAtATime, openAgent } from "./sessions.ts";
import { findTarget } from "./target.ts";

/** An edit in a fork that ends with the target, where it is in the model's context again. */
export function branch(ctx: Context, request: EditRequest): Promise<EditResult> {
  return oneAtATime(request.sessionId, async () => {
    const parent = await openAgent(ctx, request.sessionId);
    const siblings = await forksOf(ctx, parent);
    const earlier = await replayBranch(ctx, siblings, request.requestId);
    if (earlier) return earlier;

    const target = findTarget(parent.session, request.seq, request.messageId);
    const content = await buildContent(ctx, parent, target, request);
    return inFork(ctx, parent, target.seq, siblings, (child) =>
      commit(ctx, child, { request, target, content, parentMode: modeOf(ctx, parent.session) }),
    );
  });
}

/** An idle copy of the conversation as it stood at `atSeq`. */
export function fork(ctx: Context, request: ForkRequest): Promise<{ sessionId: string }> {
  return oneAtATime(request.sessionId, async () => {
    const parent = await openAgent(ctx, request.sessionId);
    if (request.atSeq >= parent.session.seq) throw invalid("atSeq", `below ${parent.session.seq}`);
    return inFork(ctx, parent, request.atSeq, await forksOf(ctx, parent), async (child) => {
      child.inbox.clear();
      await ctx.sessions.flush(child.session);
      return { sessionId: child.id };
    });
  });
}

async function inFork<Result>(
  ctx: Context,
  parent: Agent,
  atSeq: number,
  siblings: string[],
  finish: (child: Agent) => Promise<Result>,
): Promise<Result> {
  const { sessionId } = await ctx.sessionController.fork({ sessionId: parent.id, atSeq });
  try {
    const child = await openAgent(ctx, sessionId);
    inheritModel(ctx, parent, child);
    await nameAfter(ctx, parent, child, siblings.length + 2);
    return await finish(child);
  } catch (error) {
    // DSH cannot delete a conversation.
    await ctx.workspaceRegistry.archiveSession(sessionId, { stopActivity: true });
    throw error;
  }
}

/** A fork gets the model in use at its cut, or the host's default if no request had been made. */
function inheritModel(ctx: Context, parent: Agent, child: Agent): void {
  const { agents } = ctx.sessionController;
  const wanted = agents.selectionFor(parent).current;
  if (!isDeepStrictEqual(agents.selectionFor(child).current, wanted)) {
    agents.selectForNextRequest(child, wanted);
  }
}

async function nameAfter(ctx: Context, parent: Agent, child: Agent, copy: number): Promise<void> {
  const { title } = ctx.sessionProjections.snapshot(parent.session, ["title"]).values;
  if (typeof title !== "string") return;
  await ctx.sessionController.rename({ sessionId: child.id, title: `${title} (${copy})` });
}

async function forksOf(ctx: Context, parent: Agent): Promise<string[]> {
  return (await ctx.sessionQuery.listSessions())
    .filter(({ header }) => header.parentSession === parent.id && header.origin !== "subagent")
    .map(({ header }) => header.id);
}

async function replayBranch(ctx: Context, forks: string[], requestId: string): Promise<EditResult | undefined> {
  // An archived fork is what a failed try leaves behind.
  for (const sessionId of forks.filter((id) => !isArchived(ctx, id))) {
    // A fork that no longer loads must not stand in the way of a new one.
    const log = await ctx.sessionController.inspect(sessionId).catch(() => undefined);
    const began = log?.events.some((event) => {
      const source = asStandIn(event)?.data.source;
      return source?.branch && source.requestId === requestId;
    });
    if (began) return replay(ctx, await openAgent(ctx, sessionId), requestId);
  }
  return undefined;
}
