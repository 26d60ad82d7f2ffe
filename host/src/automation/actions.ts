/** What `/message-edit` and the `edit_sent_message` tool do. */

import type { Agent, Context } from "../dsh.ts";
import { Fields, invalid } from "../fields.ts";
import { eventsBefore, type MessageEvent, textOf } from "../log.ts";
import { cutsOf } from "../projection.ts";
import { Refusal } from "../refusal.ts";
import { queuedByPerson } from "../rewind/cut.ts";
import { edit } from "../rewind/edit.ts";
import { openAgent } from "../rewind/sessions.ts";
import { locator, personsMessage } from "../rewind/target.ts";

const PAGE_SIZE = 20;
const PREVIEW_LENGTH = 4000;

export function runAction(ctx: Context, caller: Agent, input: unknown, requestId: string): Promise<object> {
  const fields = new Fields(input, "input");
  switch (fields.string("action")) {
    case "list":
      return listEditable(ctx, caller, fields);
    case "edit":
      return editElsewhere(ctx, caller, fields, requestId);
    default:
      throw invalid("action", "list or edit");
  }
}

async function listEditable(ctx: Context, caller: Agent, fields: Fields): Promise<object> {
  const agent = fields.has("sessionId") ? await openAgent(ctx, fields.id("sessionId")) : caller;
  const { session } = agent;
  const locate = locator(session, cutsOf(ctx, session));
  const end = fields.has("beforeSeq") ? fields.index("beforeSeq") : session.seq;
  const newestFirst = eventsBefore(session, Math.min(end, session.seq))
    .map((event) => personsMessage(session, event.seq))
    .filter((message) => message !== undefined)
    .filter((message) => typeof locate(message) === "number")
    .take(PAGE_SIZE + 1)
    .toArray();
  const page = newestFirst.slice(0, PAGE_SIZE).reverse();
  return {
    sessionId: agent.id,
    messages: page.map(preview),
    nextBeforeSeq: newestFirst.length > PAGE_SIZE ? page[0]?.seq : null,
  };
}

function preview({ seq, data }: MessageEvent): object {
  const text = textOf(data.content);
  const shown = Iterator.from(text).take(PREVIEW_LENGTH).toArray().join("");
  return { seq, messageId: data.id, text: shown, truncated: shown.length < text.length };
}

async function editElsewhere(ctx: Context, caller: Agent, fields: Fields, requestId: string): Promise<object> {
  const sessionId = fields.id("sessionId");
  const seq = fields.index("seq");
  const originalText = fields.string("originalText");
  const text = fields.text("text");
  if (sessionId === caller.id) {
    throw new Refusal("same-conversation", "A conversation cannot edit itself. Name another one.");
  }
  const target = personsMessage((await openAgent(ctx, sessionId)).session, seq);
  if (!target || textOf(target.data.content) !== originalText) {
    throw new Refusal("stale", `"originalText" is not the full text of a message at seq ${seq}.`);
  }
  const content = [{ type: "text" as const, text }];
  return edit(ctx, { requestId, sessionId, seq, messageId: target.data.id, content }, requireIdle);
}

function requireIdle(agent: Agent): void {
  if (agent.status === "running" || queuedByPerson(agent).length > 0) {
    throw new Refusal("busy", "That conversation is running or has queued messages.");
  }
}
