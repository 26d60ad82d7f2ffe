/** The parts of DSH this plugin touches. DSH publishes no types that a plugin can import. */

import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";

export interface LoginRequest {
  method: string | undefined;
  headers: IncomingHttpHeaders;
  url: string;
}

export interface LoginResponse {
  writeHead(status: number, headers?: Record<string, string>): void;
  end(): void;
}

export interface Connection {
  /** False when it has answered the request itself: with a login redirect or a refusal. */
  authorizeIndex(request: LoginRequest, response: LoginResponse): boolean;
  authenticatedUrl(url: string): string;
  fetch: {
    register(route: {
      path: string;
      methods: string[];
      requestBody: "buffered";
      fetch(request: Request): Promise<Response>;
    }): unknown;
  };
}

export interface WebRoute {
  kind: "prefix" | "exact";
  path: string;
  handler(request: IncomingMessage, response: ServerResponse): void | Promise<void>;
}

export interface Block {
  type: string;
  text?: string;
  attachment?: object;
}

export interface Message {
  id: string;
  role: "user";
  content: Block[];
  source: { kind: string; [field: string]: unknown };
}

export interface LogEvent<Data = unknown> {
  seq: number;
  type: string;
  data: Data;
  sourceEventSeqs?: number[];
}

export interface SessionHeader {
  id: string;
  cwd?: string;
  origin?: string;
  parentSession?: string;
  agentPreset?: string;
}

export interface Session {
  header: SessionHeader;
  /** The seq that the next event gets. */
  seq: number;
  /** The events the model sees, in its order. The first is the system prompt. */
  surface: { nodes: readonly number[] };
  eventAt(seq: number): LogEvent | undefined;
  append<Data>(type: string, data: Data, placement: object): LogEvent<Data>;
}

export interface Agent {
  id: string;
  session: Session;
  status: "idle" | "running";
  inbox: { nextTurn: readonly Message[]; nextStep: readonly Message[]; clear(): void };
  followup(message: Message): void;
  cancel(cause: { kind: "user" }, options: { keepInbox: boolean }): void;
  whenIdle(): Promise<void>;
  /** Throws at once unless the agent is idle. No turn starts until the job ends. */
  runMaintenance<Result>(job: () => Promise<Result>): Promise<Result>;
}

export interface ModelSelection {
  provider: string;
  model: string;
  reasoningEffort?: string;
}

export interface Step {
  agent: Agent;
  turn: number;
  step: number;
  signal: AbortSignal;
}

export type StepDecision = { kind: "enter"; messages: Message[] } | { kind: "reject" };

export interface ToolCall {
  name: string;
  callId: string;
  arguments: unknown;
  agent?: Agent;
}

export type ToolGate =
  { kind: "allow" | "deny" } | { kind: "ask"; reason: string; displayReason: { en: string; zh: string } };

type Waterfall<Input, Output> = (input: Input, next: () => Promise<Output>) => Promise<Output>;

interface Hooks {
  "agent/pre-step": Waterfall<Step & { messages: Message[] }, StepDecision>;
  "agent/request": Waterfall<Step, unknown>;
  "tools/pre-execute": Waterfall<ToolCall, ToolGate>;
}

export interface Command {
  name: string;
  description: string;
  input: { hint: string };
  handler(call: { agent: Agent; rawInput: string }): Promise<{ kind: "success" | "error"; text: string }>;
}

interface ChangeSummary {
  files: { path: string }[];
}

export interface Context {
  agentPresets: { register(preset: object): Promise<() => void> };
  attachments: { admitPromptContent(parts: object[]): Promise<Block[]> };
  commands: { register(command: Command): unknown };
  connection: Connection;
  fileUploads: {
    resolve(agent: Agent, receiptId: string): object | undefined;
    bindPrompt(agent: Agent, receiptIds: string[], requestId: string): { commit(): void };
  };
  llm: {
    resolveModelInfo(provider: string, model: string): Promise<{ inputModalities?: string[] }>;
  };
  sessionController: {
    resolveAgent(sessionId: string): Promise<{ agent: Agent } | { error: Error & { code: string } }>;
    inspect(sessionId: string): Promise<{ events: LogEvent[] }>;
    fork(request: { sessionId: string; atSeq: number }): Promise<{ sessionId: string }>;
    rename(request: { sessionId: string; title: string }): Promise<unknown>;
    /** Not public, but the public `selectModel` also changes the default of the whole host. */
    agents: {
      selectionFor(agent: Agent): { current: ModelSelection };
      selectForNextRequest(agent: Agent, selection: ModelSelection): void;
    };
  };
  sessionProjections: {
    register(definition: object): unknown;
    stateOf(session: Session, key: string): unknown;
    snapshot(session: Session, keys: string[]): { values: Record<string, unknown> };
  };
  sessionQuery: { listSessions(): Promise<{ header: SessionHeader }[]> };
  sessions: { flush(session: Session): Promise<unknown> };
  tools: { register(tool: object): unknown };
  webServer: { register(route: WebRoute): () => void };
  workspaceRegistry: {
    archivedSessionIds: readonly string[];
    archiveSession(sessionId: string, options: { stopActivity: boolean }): Promise<void>;
  };
  effect(start: () => (() => void) | Promise<() => void>): void;
  get(name: "loader"): { await(): Promise<void> } | undefined;
  get(name: "webApp"): { getAdvertisedUrl(): string } | undefined;
  get(name: "workspaceChanges"): { summary(sessionId: string, seq: number): ChangeSummary | undefined } | undefined;
  on<Name extends keyof Hooks>(name: Name, hook: Hooks[Name], options?: { prepend: true }): void;
}
