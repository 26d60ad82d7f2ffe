import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { Gate, type Streamed } from "./script.ts";

const deltaField = { text: "text", thinking: "thinking", input_json: "partial_json" } as const;

/** Writes one reply as the server-sent events of the Messages API. */
export async function streamReply(response: ServerResponse, reply: Streamed, inputTokens: number): Promise<void> {
  let { chunk = 64, pace = 0 } = reply;
  let index = -1;
  let open: string | undefined;
  let sent = 0;
  let due = performance.now();

  const emit = (type: string, fields: object = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);

  function closeBlock() {
    if (open) emit("content_block_stop", { index });
    open = undefined;
  }

  function openBlock(block: { type: string; [field: string]: unknown }) {
    if (open === block.type) return;
    closeBlock();
    open = block.type;
    emit("content_block_start", { index: ++index, content_block: block });
  }

  async function write(kind: keyof typeof deltaField, text: string) {
    const characters = [...text];
    for (let at = 0; at < characters.length && !response.destroyed; at += chunk) {
      const delta = { type: `${kind}_delta`, [deltaField[kind]]: characters.slice(at, at + chunk).join("") };
      emit("content_block_delta", { index, delta });
      // Pacing against a schedule keeps late timers from adding up.
      due += pace;
      const early = due - performance.now();
      if (early > 0) await delay(early);
    }
    sent += characters.length;
  }

  async function hold(gate: Gate) {
    await gate.pass();
    due = performance.now();
  }

  response.writeHead(200, { "content-type": "text/event-stream" });
  const usage = { input_tokens: reply.inputTokens ?? inputTokens, output_tokens: 0 };
  emit("message_start", { message: { id: randomUUID(), role: "assistant", content: [], usage } });

  let stopReason = "end_turn";
  for (const part of reply.parts) {
    if (typeof part === "string") {
      openBlock({ type: "text", text: "" });
      await write("text", part);
    } else if (part instanceof Gate) {
      await hold(part);
    } else if (part.kind === "reasoning") {
      openBlock({ type: "thinking", thinking: "" });
      await write("thinking", part.text);
    } else if (part.kind === "tool") {
      stopReason = "tool_use";
      openBlock({ type: "tool_use", id: `call_${randomUUID().slice(0, 8)}`, name: part.name, input: {} });
      const input = JSON.stringify(part.input);
      const half = part.midway ? input.length >> 1 : 0;
      await write("input_json", input.slice(0, half));
      if (part.midway) await hold(part.midway);
      await write("input_json", input.slice(half));
      closeBlock();
    } else if (part.kind === "speed") {
      ({ chunk, pace } = part);
    } else {
      response.socket?.destroySoon();
      return;
    }
  }
  closeBlock();
  emit("message_delta", {
    delta: { stop_reason: reply.stopReason ?? stopReason },
    usage: { output_tokens: Math.ceil(sent / 4) },
  });
  emit("message_stop");
  response.end();
}
