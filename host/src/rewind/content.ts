/** The content of an edited message: its new parts, and what it keeps of the original. */

import type { Agent, Block, Context, Message, Session } from "../dsh.ts";
import { invalid } from "../fields.ts";
import { eventsBefore, type MessageEvent, textOf } from "../log.ts";
import { messageOf, Refusal } from "../refusal.ts";
import { restoreMentions } from "./mentions.ts";
import type { EditRequest, Part } from "./request.ts";

export async function buildContent(
  ctx: Context,
  agent: Agent,
  target: MessageEvent,
  { content, keep }: EditRequest,
): Promise<Block[]> {
  const original = asSubmitted(agent.session, target);
  const added = content ? await admit(ctx, agent, content) : [];
  const attachments = [...kept(original.filter(isAttachment), keep), ...added.filter(isAttachment)];
  const text = content ? restoreMentions(textOf(added), textOf(original)) : textOf(original);
  const words = text.trim() === "" ? [] : [{ type: "text", text }];
  if (words.length + attachments.length === 0) {
    throw new Refusal("empty", "A message needs text or an attachment.");
  }
  return original[0]?.type === "text" ? [...words, ...attachments] : [...attachments, ...words];
}

function isAttachment(block: Block): boolean {
  return block.type !== "text";
}

/** The log keeps only the label of a mentioned conversation. The queue's copy has the mention. */
function asSubmitted(session: Session, target: MessageEvent): Block[] {
  for (const event of eventsBefore(session, target.seq)) {
    if (event.type !== "agent/inbox/spliced") continue;
    const { inserted } = event.data as { inserted: Message[] };
    const queued = inserted.find((message) => message.id === target.data.id);
    if (queued) return queued.content;
  }
  return target.data.content;
}

function kept(attachments: Block[], keep: number[] | undefined): Block[] {
  if (keep?.some((index) => index >= attachments.length)) {
    throw invalid("keep", `a list of indexes below ${attachments.length}`);
  }
  return attachments.filter((_, index) => keep?.includes(index) ?? true);
}

async function admit(ctx: Context, agent: Agent, parts: Part[]): Promise<Block[]> {
  if (parts.some((part) => part.type === "image")) await requireVision(ctx, agent);
  const resolved = parts.map((part) => {
    if (part.type !== "file") return part;
    const attachment = ctx.fileUploads.resolve(agent, part.receiptId);
    if (attachment) return { type: "file", attachment };
    throw refuseAttachment("FILE_NOT_STAGED", "A file's upload has expired. Attach it again.");
  });
  return ctx.attachments.admitPromptContent(resolved).catch((error) => {
    throw refuseAttachment(error?.code, messageOf(error));
  });
}

async function requireVision(ctx: Context, agent: Agent): Promise<void> {
  const { provider, model } = ctx.sessionController.agents.selectionFor(agent).current;
  const { inputModalities } = await ctx.llm.resolveModelInfo(provider, model);
  if (inputModalities && !inputModalities.includes("image")) {
    throw refuseAttachment("MODEL_DOES_NOT_SUPPORT_IMAGES", `${model} cannot read images.`);
  }
}

function refuseAttachment(reason: unknown, message: string): Refusal {
  return new Refusal("attachment-invalid", message, { reason });
}
