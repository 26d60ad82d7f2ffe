/** Writing an edit into the log, and getting its message to the agent. */

import type { Agent, Block, Context, Message } from "../dsh.ts";
import {
  EDIT,
  type EditSource,
  eventAt,
  eventsAfter,
  FORMAT_VERSION,
  ISOLATION,
  kindOf,
  type MessageEvent,
  promptOf,
  replaceTail,
  type StandIn,
  textOf,
} from "../log.ts";
import { cutsOf, type Mode } from "../projection.ts";
import { messageOf, Refusal } from "../refusal.ts";
import type { EditRequest } from "./request.ts";
import { cutPosition, firstHiddenSeq } from "./target.ts";

export interface EditResult {
  sessionId: string;
  editedSeq: number;
  markerSeq: number;
  /** The events that left the transcript, both ends included. */
  cut: { fromSeq: number; toSeq: number };
  /** The texts of queued messages that will no longer run. */
  dropped: string[];
  /** False when the cut landed but the message was not handed to the agent. */
  delivered: boolean;
  deliveryError?: string;
}

export interface Edit {
  request: EditRequest;
  target: MessageEvent;
  content: Block[];
  /** Given when the edit begins a branch. */
  parentMode?: Mode;
}

/** Cuts the conversation of an idle agent and starts the new turn. */
export function commit(ctx: Context, agent: Agent, edit: Edit): Promise<EditResult> {
  return exclusively(agent, async () => {
    // Nothing is awaited before the flush, so no other writer sees half an edit.
    const standIn = writeStandIn(ctx, agent, edit);
    const result = deliver(agent, standIn, []);
    await ctx.sessions.flush(agent.session);
    return result;
  });
}

/** The answer to a request seen before. An edit that a crash left unanswered is completed. */
export async function replay(ctx: Context, agent: Agent, requestId: string): Promise<EditResult | undefined> {
  const cut = cutsOf(ctx, agent.session).find((cut) => cut.requestId === requestId);
  if (!cut) return undefined;
  const standIn = eventAt(agent.session, cut.seq) as StandIn;
  const overtaken = eventsAfter(agent.session, cut.seq).some((event) =>
    ["user", EDIT, ISOLATION].includes(kindOf(event) ?? ""),
  );
  if (overtaken || agent.status === "running") return resultOf(agent, standIn);
  const result = deliver(agent, standIn, queuedByPerson(agent));
  await ctx.sessions.flush(agent.session);
  return result;
}

/** What the person has queued, leaving out the message of an earlier edit. */
export function queuedByPerson({ inbox }: Agent): Message[] {
  return [...inbox.nextStep, ...inbox.nextTurn].filter(
    ({ source }) => source.kind === "user" && source.marginEdit === undefined,
  );
}

function exclusively<Result>(agent: Agent, job: () => Promise<Result>): Promise<Result> {
  try {
    return agent.runMaintenance(job);
  } catch {
    throw new Refusal("busy", "The conversation is being compacted or has just started a turn.");
  }
}

function writeStandIn(ctx: Context, agent: Agent, edit: Edit): StandIn {
  const { session } = agent;
  const { request, target, content, parentMode } = edit;
  const position = cutPosition(session, cutsOf(ctx, session), target);
  const queued = parentMode ? [] : queuedByPerson(agent);
  const dropped = queued.map((message) => textOf(message.content)).filter((text) => text !== "");
  const source: EditSource = {
    kind: EDIT,
    v: FORMAT_VERSION,
    requestId: request.requestId,
    targetSeq: target.seq,
    fromSeq: firstHiddenSeq(session, target),
    messageId: crypto.randomUUID(),
    ...(request.clientTimeZone && { clientTimeZone: request.clientTimeZone }),
    ...(dropped.length > 0 && { dropped }),
    ...(parentMode && { branch: true, mode: parentMode }),
  };
  // Cleared first, so that a fork of the old version has no queue to run.
  agent.inbox.clear();
  return replaceTail(session, position, { id: crypto.randomUUID(), role: "user", content, source });
}

/** Makes the stand-in's message the next to run, with `behind` queued after it. */
function deliver(agent: Agent, standIn: StandIn, behind: Message[]): EditResult {
  try {
    agent.inbox.clear();
    for (const next of [promptOf(standIn), ...behind]) agent.followup(next);
    return resultOf(agent, standIn);
  } catch (error) {
    return { ...resultOf(agent, standIn), delivered: false, deliveryError: messageOf(error) };
  }
}

function resultOf(agent: Agent, standIn: StandIn): EditResult {
  const { targetSeq, fromSeq, dropped = [] } = standIn.data.source;
  return {
    sessionId: agent.id,
    editedSeq: targetSeq,
    markerSeq: standIn.seq,
    cut: { fromSeq, toSeq: standIn.seq - 1 },
    dropped,
    delivered: true,
  };
}
