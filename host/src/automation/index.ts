/** Editing from scripts and by agents: one operation behind a command and a tool. */

import type { Config } from "../config.ts";
import type { Context, ToolCall } from "../dsh.ts";
import { invalid } from "../fields.ts";
import { messageOf } from "../refusal.ts";
import { runAction } from "./actions.ts";

const TOOL = "edit_sent_message";

const PARAMETERS = {
  type: "object",
  required: ["action"],
  properties: {
    action: { type: "string", enum: ["list", "edit"] },
    sessionId: { type: "string", description: "The conversation. For list, defaults to this one." },
    beforeSeq: { type: "integer", description: "list: the nextBeforeSeq of the previous page." },
    seq: { type: "integer", description: "edit: the message's seq, from list." },
    originalText: { type: "string", description: "edit: the message's whole present text." },
    text: { type: "string", description: "edit: the new text. Attachments are kept." },
  },
};

export function registerAutomation(ctx: Context, config: Config): void {
  registerCommand(ctx);
  if (config.editTool) registerTool(ctx);
}

function registerCommand(ctx: Context): void {
  ctx.commands.register({
    name: "message-edit",
    description: "List editable messages, or edit one in another conversation",
    input: { hint: 'list | edit {"sessionId", "seq", "originalText", "text"}' },
    async handler({ agent, rawInput }) {
      try {
        const result = await runAction(ctx, agent, parseLine(rawInput), crypto.randomUUID());
        return { kind: "success", text: JSON.stringify(result, null, 2) };
      } catch (error) {
        return { kind: "error", text: messageOf(error) };
      }
    },
  });
}

/** An action, a JSON object of the tool's arguments, or one after the other. */
function parseLine(line: string): object {
  const [, action, json] = /^(\w*)\s*(.*)$/s.exec(line.trim()) ?? [];
  try {
    return { action: action || "list", ...(json && JSON.parse(json)) };
  } catch {
    throw invalid("input", "list or edit, followed by a JSON object");
  }
}

function registerTool(ctx: Context): void {
  ctx.tools.register({
    name: TOOL,
    description:
      "List the user's editable messages in a conversation, or replace one in another, idle " +
      "conversation. An edit removes everything after that message and starts a new reply. " +
      "Files are not restored. If `delivered` is false, the cut landed but no reply was started.",
    parameters: PARAMETERS,
    output: {
      schema: { type: "object" },
      render: (_input: unknown, result: object) => [{ type: "text", text: JSON.stringify(result) }],
    },
    async execute(input: unknown, { agent, callId }: ToolCall) {
      if (!agent) throw new Error(`${TOOL} works only inside a conversation.`);
      // Some providers number their calls afresh in each reply, so the log's length is added.
      return runAction(ctx, agent, input, `${agent.id}:${agent.session.seq}:${callId}`);
    },
  });

  // An edit drives another conversation, whose permissions may be wider than the caller's.
  ctx.on("tools/pre-execute", async (call, next) => {
    const gate = await next();
    const action = (call.arguments as { action?: unknown } | null)?.action;
    if (call.name !== TOOL || action === "list" || gate.kind !== "allow") return gate;
    const en = "Replace a message in another conversation and remove everything after it";
    const zh = "替换另一个对话中的一条消息，并移除其后的全部内容";
    return { kind: "ask", reason: en, displayReason: { en, zh } };
  });
}
