/**
 * What happens around each step of DSH's agent loop.
 *
 * A cut has two phases. A stand-in replaces the tail before the step is prepared, so that DSH sees
 * its instructions and skills are gone and injects them again. Only inside the step may the
 * stand-in be blanked, just before the loop logs the message it stood for.
 */

import type { Agent, Context, Message, Session, Step } from "./dsh.ts";
import { blank, eventAt, ISOLATION, kindOf, promptOf, type StandIn } from "./log.ts";
import { cutsOf } from "./projection.ts";
import { isolateQuestion } from "./qa.ts";
import { missingTimeContext } from "./time.ts";

export function registerStepHooks(ctx: Context): void {
  const standInsDue = new WeakMap<Agent, number[]>();

  ctx.on(
    "agent/pre-step",
    async ({ agent, step, messages }, next) => {
      const standIns = messages.flatMap(standInOf);
      standInsDue.set(agent, standIns);
      const wasCut = standIns.length > 0 || (step === 1 && isolateQuestion(ctx, agent, messages));
      const lost = step === 1 && !wasCut ? lostEdit(ctx, agent.session) : [];
      const decision = await next();
      if (decision.kind === "reject" || (!wasCut && lost.length === 0)) return decision;
      const time = missingTimeContext(ctx, agent.session, decision.messages);
      return { ...decision, messages: [...lost, ...decision.messages, ...time] };
    },
    { prepend: true },
  );

  ctx.on(
    "agent/request",
    async (step, next) => {
      const request = await next();
      if (!step.signal.aborted) blankStandIns(step, standInsDue.get(step.agent) ?? []);
      return request;
    },
    { prepend: true },
  );
}

function standInOf({ source }: Message): number[] {
  return typeof source.marginEdit === "number" ? [source.marginEdit] : [];
}

/** The prompt of an edit that a crash or a Stop caught after its blank: shown, but not in the model's context. */
function lostEdit(ctx: Context, session: Session): Message[] {
  const cut = cutsOf(ctx, session).at(-1);
  if (cut?.deliveredSeq !== null) return [];
  const isBlanked = session.surface.nodes.some((seq) => {
    const event = eventAt(session, seq);
    return event?.type === "developer/message" && event.sourceEventSeqs?.includes(cut.seq);
  });
  return isBlanked ? [promptOf(eventAt(session, cut.seq) as StandIn)] : [];
}

function blankStandIns(step: Step, edits: number[]): void {
  const { session } = step.agent;
  const first = session.surface.nodes[1];
  if (first !== undefined && kindOf(eventAt(session, first)) === ISOLATION) blank(step, first);
  for (const seq of edits) {
    if (session.surface.nodes.includes(seq)) blank(step, seq);
  }
}
