import type { IncomingHttpHeaders } from "node:http";

export interface Block {
  type: string;
  text?: string;
  content?: string | Block[];
  [field: string]: unknown;
}

export interface Message {
  role: string;
  content: string | Block[];
}

export interface Body {
  model: string;
  system?: string | Block[];
  messages: Message[];
  tools?: { name: string; type?: string }[];
  [field: string]: unknown;
}

/** How the context blocks begin that DSH adds to the user's own text. */
const injected =
  /^(<system-reminder>|Current runtime context|Time sampled|Current time: |Image (".*" \()?sha256:|The user switched this session)/;

const blocksOf = (content: string | Block[] = []): Block[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;
const textsOf = (blocks: Block[]): string[] => blocks.flatMap((block) => block.text ?? []);

/** One request, as the model received it. */
export class ModelRequest {
  readonly body: Body;
  readonly sessionId: string;
  readonly purpose: "turn" | "title" | "compaction" | "search";

  constructor(body: Body, headers: IncomingHttpHeaders) {
    this.body = body;
    this.sessionId = String(headers["x-deepseek-harness-session-id"]);
    if (headers["x-deepseek-harness-compact"]) this.purpose = "compaction";
    else if (body.tools?.[0]?.type?.startsWith("web_search")) this.purpose = "search";
    else this.purpose = body.tools?.length ? "turn" : "title";
  }

  /** The content blocks of one role, or of all, oldest first. */
  blocks(role?: "user" | "assistant"): Block[] {
    return this.body.messages.flatMap((message) => (!role || message.role === role ? blocksOf(message.content) : []));
  }

  /** The user's text blocks, without DSH's context. */
  get userTexts(): string[] {
    return textsOf(this.blocks("user")).filter((text) => !injected.test(text));
  }

  get lastUserText(): string {
    return this.userTexts.at(-1) ?? "";
  }

  get assistantTexts(): string[] {
    return textsOf(this.blocks("assistant"));
  }

  get toolResults(): string[] {
    const results = this.blocks("user").filter((block) => block.type === "tool_result");
    return results.map((block) => textsOf(blocksOf(block.content)).join("\n"));
  }

  get images(): Block[] {
    return this.blocks("user").filter((block) => block.type === "image");
  }

  get system(): string {
    return textsOf(blocksOf(this.body.system)).join("\n");
  }

  /** All of `messages` as JSON, to show that something is nowhere in them. */
  get everything(): string {
    return JSON.stringify(this.body.messages);
  }

  /** Strict providers refuse these, and then every later request of the conversation. */
  get hasEmptyMessage(): boolean {
    const isBlank = (block: Block) => block.type === "text" && !block.text?.trim();
    return this.body.messages.some((message) => blocksOf(message.content).every(isBlank));
  }
}
