/**
 * Reading a session's log, and the only two events this plugin writes to it.
 *
 * DSH checks an event less when it is appended than when the log is loaded, so a wrong one ruins a
 * conversation at the next restart. Both shapes here are known to load, with or without the plugin.
 */

import type { Block, LogEvent, Message, Session, Step } from "./dsh.ts";
import type { Mode } from "./projection.ts";

export const EDIT = "margin-edit";
export const ISOLATION = "margin-qa";
export const BLANK = "margin-cut";
export const FORMAT_VERSION = 1;

export type MessageEvent = LogEvent<Message>;

/** The `source` of an edit's stand-in. */
export type EditSource = {
  kind: typeof EDIT;
  v: number;
  requestId: string;
  targetSeq: number;
  /** The first seq that leaves the transcript. */
  fromSeq: number;
  /** The id under which the edited message is delivered. */
  messageId: string;
  clientTimeZone?: string;
  /** Texts that were waiting in the queue. */
  dropped?: string[];
  /** Set when this edit began a branch: the original lives on in the parent. */
  branch?: true;
  /** The Q&A mode that a branch takes from its parent, which may have changed since the fork's last event. */
  mode?: Mode;
};

export type StandIn = LogEvent<Message & { source: EditSource }>;

export function eventAt(session: Session, seq: number): LogEvent | undefined {
  return session.eventAt(seq);
}

export function* eventsBefore(session: Session, seq: number): Generator<LogEvent> {
  for (let at = seq - 1; at >= 0; at--) yield eventAt(session, at) as LogEvent;
}

export function* eventsAfter(session: Session, seq: number): Generator<LogEvent> {
  for (let at = seq + 1; at < session.seq; at++) yield eventAt(session, at) as LogEvent;
}

export function asMessage(event: LogEvent | undefined): MessageEvent | undefined {
  return event?.type === "user/message" ? (event as MessageEvent) : undefined;
}

/** Who wrote a `user/message`: `user` is the person, any other kind is DSH or a plugin. */
export function kindOf(event: LogEvent | undefined): string | undefined {
  return asMessage(event)?.data.source.kind;
}

export function asStandIn(event: LogEvent | undefined): StandIn | undefined {
  return kindOf(event) === EDIT ? (event as StandIn) : undefined;
}

/** The ordinary prompt that a stand-in stands for. */
export function promptOf({ seq, data }: StandIn): Message {
  const { messageId, requestId, clientTimeZone } = data.source;
  const source = { kind: "user", rpcId: requestId, marginEdit: seq, ...(clientTimeZone && { clientTimeZone }) };
  return { id: messageId, role: "user", content: data.content, source };
}

export function textOf(content: Block[]): string {
  return content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}

/** Puts `message`, which must not be empty, in place of the model's context from `position` on. */
export function replaceTail<Data extends Message>(session: Session, position: number, message: Data): LogEvent<Data> {
  return session.append("user/message", message, replacing(session.surface.nodes.slice(position)));
}

/** Takes the event `seq` out of the model's context. Legal only inside a step the loop opened. */
export function blank({ agent, turn, step }: Step, seq: number): void {
  const source = { kind: BLANK, v: FORMAT_VERSION };
  const message = { id: crypto.randomUUID(), role: "developer", content: [], source };
  agent.session.append("developer/message", { turn, step, message }, replacing([seq]));
}

function replacing(nodes: number[]): object {
  return {
    surfaceOp: { op: "replace", startSeq: nodes[0], endSeq: nodes.at(-1) },
    sourceEventSeqs: nodes,
  };
}
