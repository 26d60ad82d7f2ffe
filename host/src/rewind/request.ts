import { Fields, invalid, readIndex } from "../fields.ts";

const MAX_PARTS = 200;

/** New content, as `session/prompt` takes it. Attachment references never come from a client. */
export type Part =
  | { type: "text"; text: string }
  | { type: "image"; mediaType: string; data: string; name?: string }
  | { type: "file"; receiptId: string };

export interface Target {
  sessionId: string;
  seq: number;
  messageId: string;
}

export interface EditRequest extends Target {
  requestId: string;
  /** Absent to regenerate: the message is then sent again as it was. */
  content?: Part[];
  /** Which of the original's attachments stay, counted from 0. Absent keeps them all. */
  keep?: number[];
  clientTimeZone?: string;
}

export interface ForkRequest {
  sessionId: string;
  atSeq: number;
}

export function readTarget(value: unknown): Target {
  const fields = new Fields(value, "request");
  return { sessionId: fields.id("sessionId"), seq: fields.index("seq"), messageId: fields.id("messageId") };
}

export function readEditRequest(value: unknown): EditRequest {
  const fields = new Fields(value, "request");
  return {
    requestId: fields.id("requestId"),
    ...readTarget(value),
    ...(fields.has("content") && { content: fields.list("content", MAX_PARTS, readPart) }),
    ...(fields.has("keep") && { keep: fields.list("keep", MAX_PARTS, readIndex) }),
    ...(fields.has("clientTimeZone") && { clientTimeZone: readZone(fields.id("clientTimeZone")) }),
  };
}

export function readForkRequest(value: unknown): ForkRequest {
  const fields = new Fields(value, "request");
  return { sessionId: fields.id("sessionId"), atSeq: fields.index("atSeq") };
}

function readPart(value: unknown, name: string): Part {
  const fields = new Fields(value, name);
  const type = fields.string("type");
  switch (type) {
    case "text":
      return { type, text: fields.text("text") };
    case "file":
      return { type, receiptId: fields.id("receiptId") };
    case "image":
      return {
        type,
        mediaType: fields.id("mediaType"),
        data: fields.string("data"),
        ...(fields.has("name") && { name: fields.text("name") }),
      };
    default:
      throw invalid(`${name}.type`, "text, image or file");
  }
}

/** DSH fails a turn whose zone is not in canonical form, and an offset is no zone to it. */
function readZone(timeZone: string): string {
  try {
    const canonical = new Intl.DateTimeFormat("en-US", { timeZone }).resolvedOptions().timeZone;
    if (canonical === "UTC" || canonical.includes("/")) return canonical;
  } catch {
    // Refused below.
  }
  throw invalid("clientTimeZone", "UTC or an IANA zone such as Asia/Shanghai");
}
