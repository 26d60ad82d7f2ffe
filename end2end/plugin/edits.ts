import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import type { Gateway } from "../support/gateway.ts";
import { Chat, type Json } from "../support/index.ts";
import type { ModelRequest } from "../support/model/request.ts";

export const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

/** Long enough that a summary of it is worth making. */
export const LONG_REPLY = "A long and thorough answer. ".repeat(80);

export const textOf = (content: Json[]): string => content.map((block) => block.text ?? "").join("");

/** The latest message of the person that reads `text`. */
export async function sent(chat: Chat, text: string): Promise<Json> {
  const message = (await chat.userMessages()).findLast((event) => textOf(event.data.content) === text);
  if (!message) throw new Error(`No message reads "${text}"`);
  return message;
}

/** The fields of an edit of `target`; without `text`, of a regenerate. */
export function editOf(target: Json, text?: string, more: object = {}): object {
  const content = text === undefined ? undefined : [{ type: "text", text }];
  return { requestId: randomUUID(), seq: target.seq, messageId: target.data.id, content, ...more };
}

/** Edits the message that reads `from`, and waits for the reply. */
export async function edit(chat: Chat, from: string, to?: string, more: object = {}): Promise<Json> {
  const result = await chat.request("margin/edit", editOf(await sent(chat, from), to, more));
  await chat.idle();
  return result;
}

export async function branch(gateway: Gateway, chat: Chat, fields: object): Promise<Chat> {
  const child = new Chat(gateway, (await chat.request("margin/branch", fields)).sessionId);
  await child.idle();
  return child;
}

export async function upload(gateway: Gateway, chat: Chat, name: string, body: string): Promise<object> {
  const response = await gateway.fetch(`/api/session/uploadFileBinary?sessionId=${chat.id}&name=${name}`, {
    method: "POST",
    headers: { "content-type": "application/octet-stream" },
    body,
  });
  const { value }: Json = await response.json();
  return { type: "file", receiptId: value.receiptId };
}

export const occurrences = (request: ModelRequest, text: string): number => request.everything.split(text).length - 1;

export const refused = (reason: string) => ({ code: `margin/${reason}` });

/** The patch row with which an edit to `crash when queued`, `claimed` or `blanked` kills the host there.
 * One to `fail to deliver` or `fail to save` fails in that way the first time.
 */
export const crashPlugin = { insert: [{ id: "crash", name: fileURLToPath(new URL("crash.ts", import.meta.url)) }] };
