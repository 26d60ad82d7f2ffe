/** The `margin` projection: a session's Q&A mode and its cuts, however little of it is loaded. */

import type { Context, LogEvent, Session, SessionHeader } from "./dsh.ts";
import { asMessage, asStandIn, ISOLATION } from "./log.ts";

export const QA_PRESET = "margin-qa";

export type Mode = "fresh" | "follow";

export interface Cut {
  seq: number;
  targetSeq: number;
  fromSeq: number;
  messageId: string;
  deliveredSeq: number | null;
  requestId: string;
  branch?: true;
}

interface State {
  presetMode: Mode;
  chosenMode: Mode | null;
  cuts: Cut[];
  /** The seqs of the Q&A isolations that no edit has undone. */
  isolations: number[];
}

const KEY = "margin";
const TRUSTED = { parse: (value: unknown) => value };

export function registerProjection(ctx: Context): void {
  ctx.sessionProjections.register({
    key: KEY,
    stateVersion: 1,
    stateSchema: TRUSTED,
    init: (header: SessionHeader): State => ({
      presetMode: modeOfPreset(header.agentPreset),
      chosenMode: null,
      cuts: [],
      isolations: [],
    }),
    apply,
    wire: { viewSchema: TRUSTED, view },
  });
}

export function cutsOf(ctx: Context, session: Session): readonly Cut[] {
  return stateOf(ctx, session).cuts;
}

export function hides(cut: Cut, seq: number): boolean {
  return cut.fromSeq <= seq && seq < cut.seq;
}

export function modeOf(ctx: Context, session: Session): Mode {
  return modeIn(stateOf(ctx, session));
}

export function parseMode(text: string): Mode | undefined {
  const word = text.trim().toLowerCase();
  return word === "fresh" || word === "follow" ? word : undefined;
}

function stateOf(ctx: Context, session: Session): State {
  return ctx.sessionProjections.stateOf(session, KEY) as State;
}

function modeIn(state: State): Mode {
  return state.chosenMode ?? state.presetMode;
}

function modeOfPreset(preset: string | undefined): Mode {
  return preset === QA_PRESET ? "fresh" : "follow";
}

function apply(state: State, event: LogEvent): State {
  switch (event.type) {
    case "agent-preset/selected":
      return {
        ...state,
        presetMode: modeOfPreset((event.data as { agentPreset: string }).agentPreset),
      };
    case "command/run": {
      const { name, args = "" } = event.data as { name: string; args?: string };
      const chosenMode = name === "qa" ? parseMode(args) : undefined;
      return chosenMode ? { ...state, chosenMode } : state;
    }
    default:
      return applyMessage(state, event);
  }
}

function applyMessage(state: State, event: LogEvent): State {
  const { seq } = event;
  const standIn = asStandIn(event);
  if (standIn) {
    const { targetSeq, fromSeq, messageId, requestId, branch, mode } = standIn.data.source;
    const cut = { seq, targetSeq, fromSeq, messageId, deliveredSeq: null, requestId };
    return {
      ...state,
      chosenMode: mode ?? state.chosenMode,
      cuts: [...state.cuts, branch ? { ...cut, branch } : cut],
      isolations: state.isolations.filter((isolation) => isolation < targetSeq),
    };
  }
  const source = asMessage(event)?.data.source;
  if (source?.kind === ISOLATION) return { ...state, isolations: [...state.isolations, seq] };
  if (source?.marginEdit === undefined) return state;
  const deliver = (cut: Cut) => (cut.seq === source.marginEdit ? { ...cut, deliveredSeq: seq } : cut);
  return { ...state, cuts: state.cuts.map(deliver) };
}

function view(state: State): object {
  return {
    mode: modeIn(state),
    cuts: state.cuts.map(({ requestId: _, ...cut }) => cut),
    contextFrom: state.isolations.at(-1) ?? null,
  };
}
