/** Whether a message can be edited, and where the cut begins. */

import type { LogEvent, Session } from "../dsh.ts";
import {
  asMessage,
  asStandIn,
  EDIT,
  eventAt,
  eventsAfter,
  eventsBefore,
  ISOLATION,
  kindOf,
  type MessageEvent,
} from "../log.ts";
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
  const position = locate(session, cuts, target);
  if (typeof position === "number") return position;
  throw new Refusal(position, OBSTACLES[position]);
}

export function locate(session: Session, cuts: readonly Cut[], target: MessageEvent): number | Obstacle {
  const isGone = (cut: Cut) => (cut.seq === target.seq ? cut.deliveredSeq !== null : hides(cut, target.seq));
  if (cuts.some(isGone)) return "stale";

  let seq = target.seq;
  while (!session.surface.nodes.includes(seq)) {
    const successor = eventsAfter(session, seq).find((event) => replaces(event, seq));
    if (kindOf(successor) === ISOLATION) return opensContext(session, target) ? 1 : "isolated";
    // An interrupted edit's stand-in may be blanked already: the cut then starts at its blank.
    if (successor?.type !== "developer/message") return "compacted";
    seq = successor.seq;
  }
  return session.surface.nodes.indexOf(seq);
}

/** The first seq an edit hides: the start of the target's turn, if the target opened it. */
export function firstHiddenSeq(session: Session, target: MessageEvent): number {
  if (asStandIn(target)) return target.seq;
  const boundary = eventsBefore(session, target.seq).find((event) => event.type === "turn/start" || isSpoken(event));
  return boundary?.type === "turn/start" ? boundary.seq : target.seq;
}

function replaces(event: LogEvent, seq: number): boolean {
  return event.type.endsWith("/message") && event.sourceEventSeqs?.includes(seq) === true;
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
