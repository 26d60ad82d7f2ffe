import type { ModelRequest } from "./request.ts";

/** Holds a reply at one point until the test lets it go. */
export class Gate {
  readonly #reached = Promise.withResolvers<void>();
  readonly #released = Promise.withResolvers<void>();
  /** Settles once everything before the gate has been sent. */
  readonly reached = this.#reached.promise;

  release(): void {
    this.#released.resolve();
  }

  pass(): Promise<void> {
    this.#reached.resolve();
    return this.#released.promise;
  }
}

/** One piece of a reply. Text or reasoning on both sides of a gate stays one block. */
export type Part =
  | string
  | Gate
  | { kind: "reasoning"; text: string }
  | { kind: "tool"; name: string; input: unknown; midway?: Gate }
  | { kind: "speed"; chunk: number; pace: number }
  | { kind: "disconnect" };

export interface Delivery {
  /** Characters in a chunk. */
  chunk?: number;
  /** Milliseconds between chunks. */
  pace?: number;
  stopReason?: "max_tokens";
  inputTokens?: number;
}

export interface Streamed extends Delivery {
  parts: Part[];
}

export interface Refusal {
  status: number;
  message: string;
}

/** The answer to one request. A turn with tool calls takes one for each step. */
export type Reply = string | Part[] | Streamed | Refusal;
export type Script = Reply | ((request: ModelRequest) => Reply);

export const gate = (): Gate => new Gate();
export const reasoning = (text: string): Part => ({ kind: "reasoning", text });
/** A tool call; `midway` holds it when half of its arguments have been sent. */
export const tool = (name: string, input: unknown, midway?: Gate): Part => ({ kind: "tool", name, input, midway });
/** Changes the chunk size and pace from here on. */
export const speed = (chunk: number, pace: number): Part => ({ kind: "speed", chunk, pace });
/** Drops the connection, which DSH retries. */
export const disconnect = (): Part => ({ kind: "disconnect" });
/** An HTTP error. DSH retries 429 and 5xx; 401 and 402 end the turn. */
export const failure = (status: number, message: string): Refusal => ({ status, message });
export const streamed = (parts: string | Part[], delivery: Delivery = {}): Streamed => ({
  parts: typeof parts === "string" ? [parts] : parts,
  ...delivery,
});
