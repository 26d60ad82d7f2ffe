import type { Agent, Context } from "../dsh.ts";
import { cutsOf } from "../projection.ts";
import { Refusal } from "../refusal.ts";
import { buildContent } from "./content.ts";
import { commit, type EditResult, replay } from "./cut.ts";
import type { EditRequest } from "./request.ts";
import { isArchived, oneAtATime, openAgent } from "./sessions.ts";
import { cutPosition, findTarget } from "./target.ts";

/** Leaves the agent idle, or refuses the edit. */
type MakeWay = (agent: Agent) => void | Promise<void>;

/** Replaces a message and all that follows it, in the same conversation. */
export function edit(ctx: Context, request: EditRequest, makeWay: MakeWay = stop): Promise<EditResult> {
  return oneAtATime(request.sessionId, async () => {
    const agent = await openAgent(ctx, request.sessionId);
    if (isArchived(ctx, agent.id)) {
      throw new Refusal("archived", "The conversation is archived. Restore it to edit it.");
    }
    const earlier = await replay(ctx, agent, request.requestId);
    if (earlier) return earlier;

    // Whatever can refuse the edit does so before a running turn is stopped for it.
    const target = findTarget(agent.session, request.seq, request.messageId);
    cutPosition(agent.session, cutsOf(ctx, agent.session), target);
    const content = await buildContent(ctx, agent, target, request);

    await makeWay(agent);
    const result = await commit(ctx, agent, { request, target, content });
    spendReceipts(ctx, agent, request);
    return result;
  });
}

async function stop(agent: Agent): Promise<void> {
  if (agent.status !== "running") return;
  agent.cancel({ kind: "user" }, { keepInbox: true });
  await agent.whenIdle();
}

function spendReceipts(ctx: Context, agent: Agent, { content = [], requestId }: EditRequest): void {
  const receipts = content.flatMap((part) => (part.type === "file" ? [part.receiptId] : []));
  const staged = receipts.filter((receipt) => ctx.fileUploads.resolve(agent, receipt));
  ctx.fileUploads.bindPrompt(agent, staged, requestId).commit();
}
