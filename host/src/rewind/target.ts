/** Whether a message can be edited, and where the cut begins. */

import type { LogEvent, Session } from "../dsh.ts";
import { asMessage, asStandIn, EDIT, eventAt, eventsBefore, ISOLATION, kindOf, type MessageEvent } from "../log.ts";
import { type Cut, hides } from "../projection.ts";
import { Refusal } from "../refusal.ts";

export type Obstacle = "stale" | "compacted" | "isolated";

const OBSTACLES: Record<Obstacle, string> = {
  stale: "That message has been edited or removed since.",
  compacted: "That message has been compacted into a summary. Send the edit as a branch.",
  isolated: "Q&A mode has dropped the context of that message. Send the edit as a branch.",
};

/** The person's message at `seq`: one that was delivered, or the stand-in of an edit. */
export function personsMessage(session: Session, seq: number): MessageEvent | undefined {
  const event = eventAt(session, seq);
  return kindOf(event) === "user" || kindOf(event) === EDIT ? asMessage(event) : undefined;
}

export function findTarget(session: Session, seq: number, messageId: string): MessageEvent {
  const target = personsMessage(session, seq);
  if (target?.data.id !== messageId) {
    throw new Refusal("stale", `Event ${seq} is not your message "${messageId}".`);
  }
  return target;
}

/** The position in the model's context from which an edit of `target` replaces everything. */
export function cutPosition(session: Session, cuts: readonly Cut[], target: MessageEvent): number {
  const position = locator(session, cuts)(target);
  if (typeof position === "number") return position;
  throw new Refusal(position, OBSTACLES[position]);
}

/** Finds, for any number of messages, the position of their cut or what stands in its way. */
export function locator(session: Session, cuts: readonly Cut[]): (target: MessageEvent) => number | Obstacle {
  const positions = new Map(session.surface.nodes.map((seq, position) => [seq, position]));
  let successors: Map<number, LogEvent> | undefined;

  return (target) => {
    const isGone = (cut: Cut) => (cut.seq === target.seq ? cut.deliveredSeq !== null : hides(cut, target.seq));
    if (cuts.some(isGone)) return "stale";
    const position = positions.get(target.seq);
    if (position !== undefined) return position;

    successors ??= successorsIn(session);
    let successor = successors.get(target.seq);
    // An interrupted edit's stand-in may be blanked already: the cut then starts at its blank.
    if (successor?.type === "developer/message") {
      const blank = positions.get(successor.seq);
      if (blank !== undefined) return blank;
      successor = successors.get(successor.seq);
    }
    if (kindOf(successor) !== ISOLATION) return "compacted";
    return opensContext(session, target) ? 1 : "isolated";
  };
}

/** The first seq an edit hides: the start of the target's turn, if the target opened it. */
export function firstHiddenSeq(session: Session, target: MessageEvent): number {
  if (asStandIn(target)) return target.seq;
  const boundary = eventsBefore(session, target.seq).find((event) => event.type === "turn/start" || isSpoken(event));
  return boundary?.type === "turn/start" ? boundary.seq : target.seq;
}

/** For each event that has left the model's context, the message that took its place. */
function successorsIn(session: Session): Map<number, LogEvent> {
  return new Map(
    eventsBefore(session, session.seq)
      .filter((event) => event.type.endsWith("/message"))
      .flatMap((event) => (event.sourceEventSeqs ?? []).map((seq) => [seq, event] as const)),
  );
}

function isSpoken(event: LogEvent): boolean {
  return event.type === "assistant/message" || kindOf(event) === "user" || kindOf(event) === EDIT;
}

/** Whether the model saw no exchange before `target`. All versions of a message share a context. */
function opensContext(session: Session, target: MessageEvent): boolean {
  const before = eventsBefore(session, firstVersion(session, target)).find(
    (event) => isSpoken(event) || kindOf(event) === ISOLATION,
  );
  return before === undefined || kindOf(before) === ISOLATION;
}

function firstVersion(session: Session, target: MessageEvent): number {
  let seq = target.seq;
  for (;;) {
    const source = asMessage(eventAt(session, seq))?.data.source;
    const earlier = source?.marginEdit ?? source?.targetSeq;
    if (typeof earlier !== "number") return seq;
    seq = earlier;
  }
}
